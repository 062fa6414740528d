"""What the benchmarks share: a figure beside its peer's, and the table that shows them."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tests.reference import SHARED

ADULT, STOCK_PAGE = SHARED / "weka/data/adult.arff.gz", SHARED / "baseline_app.py"


@dataclass(frozen=True)
class Figure:
    """One measurement, where less is better. `must` and `aim` bound the ratio ours / peer."""

    what: str
    ours: float
    peer: float
    unit: str
    must: float = math.inf
    aim: float = math.inf

    @property
    def ratio(self) -> float:
        return self.ours / self.peer

    @property
    def verdict(self) -> str:
        if self.must == math.inf:
            return ""
        return "aim met" if self.ratio <= self.aim else "met" if self.ratio <= self.must else "MISSED"


def rounded(amount: float) -> str:
    return f"{amount:,.0f}" if amount >= 100 else f"{amount:.3g}"


def print_table(figures: Iterable[Figure]) -> bool:
    """Print a Markdown table, each line as soon as it is measured. Returns whether every `must` was met."""
    print("| what | ours | peer | ratio | must | aim | |\n|---|--:|--:|--:|--:|--:|---|", flush=True)
    met = True
    for figure in figures:
        amounts = (f"{rounded(amount)} {figure.unit}" for amount in (figure.ours, figure.peer))
        ratios = (
            f"{figure.ratio:#.3g}".rstrip("."),
            *(f"{x:g}".replace("inf", "") for x in (figure.must, figure.aim)),
        )
        print("|", " | ".join([figure.what, *amounts, *ratios, figure.verdict]), "|", flush=True)
        met = met and figure.ratio <= figure.must
    return met


def elapsed_ms(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return 1000 * (clock() - start)


def cpu_ms(work: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine disturb less than they do the clock."""
    return elapsed_ms(work, time.process_time)


def in_turns(*timers: Callable[[], float], rounds: int = 3) -> list[float]:
    """The best result of each timer. They take turns, so that a busy spell slows all of them alike."""
    results = [[timer() for timer in timers] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]
