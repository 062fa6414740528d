"""The whole `treetutor solve` process, beside importing pandas. Run it with `python -m bench.command`."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from bench.figures import Figure, elapsed_ms, in_turns, print_table


def python_ms(*arguments: str) -> float:
    return elapsed_ms(partial(subprocess.check_call, [sys.executable, *arguments], stdout=subprocess.DEVNULL))


def figures() -> Iterator[Figure]:
    solve = partial(python_ms, "-m", "dtapp", "solve", "mitchell_playtennis")
    times = in_turns(solve, partial(python_ms, "-c", "import pandas"), rounds=9)
    yield Figure("treetutor solve, PlayTennis; peer: import pandas", *times, "ms", must=1.5, aim=1.2)


if __name__ == "__main__":
    sys.exit(not print_table(figures()))
