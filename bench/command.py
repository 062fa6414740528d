"""The whole `treetutor solve` process, beside importing pandas. Run it with `python -m bench.command`."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

from bench.figures import Figure, in_turns, print_table


def wall_ms(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def figures() -> Iterator[Figure]:
    solve = partial(wall_ms, "-m", "dtapp", "solve", "mitchell_playtennis")
    times = in_turns(solve, partial(wall_ms, "-c", "import pandas"), rounds=9)
    yield Figure("treetutor solve, PlayTennis; peer: import pandas", *times, "ms", must=1.5, aim=1.2)


if __name__ == "__main__":
    sys.exit(not print_table(figures()))
