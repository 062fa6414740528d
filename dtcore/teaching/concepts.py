"""The ideas behind a tree, each as a small document that follows a control. The engine gives the numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtcore.criteria import CRITERIA
from dtcore.explain.candidate import CandidateWorking
from dtcore.explain.comparison import Comparison, capital
from dtcore.explain.document import Bar, Block, Chart, Formula, Frac, Grid, Name, Para, Picture, Row, joined
from dtcore.explain.formulas import DEFINITIONS
from dtcore.explain.style import Style, trimmed
from dtcore.fitting import solve
from dtcore.table import Column, Table

OUTCOMES = "ABCD"
CHANCES = {"certain": (100, 0, 0, 0), "coin": (50, 50, 0, 0), "four": (25, 25, 25, 25)}  # in percent

# A class of students: p passed and f failed.
SIGNS = {"p": "✓", "f": "✗"}
RESULTS = "ppppppffffff"
LEFT = {"start": {0, 1, 2, 3, 6}, "perfect": {0, 1, 2, 3, 4, 5}, "useless": {0, 1, 2, 6, 7, 8}}
SEATED = "pfppfppffpfffppf"
GROUP_STARTS = (0, 8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15)
HOURS, BY_HOURS = (2, 4, 6, 10, 12, 14, 18, 20), "ffpfpppp"
KNOWN = 8


def dragged(percents: Sequence[int], outcome: int, to: int) -> tuple[int, ...]:
    """One probability set, and the others scaled to make up the rest.

    >>> dragged((50, 30, 20, 0), 0, 75), dragged((100, 0, 0, 0), 0, 60)
    ((75, 15, 10, 0), (60, 40, 0, 0))
    """
    others = np.array(percents, dtype=float)
    others[outcome] = 0
    others[0 if outcome else 1] += not others.any()
    scaled = np.diff(np.round(np.cumsum(others) / others.sum() * (100 - to)), prepend=0)
    scaled[outcome] = to
    return tuple(scaled.astype(int).tolist())


@dataclass(frozen=True)
class Concepts:
    style: Style

    def say(self, key: str, **blanks: object) -> str:
        return self.style.say(f"concepts.{key}", **blanks)

    def term(self, measure: str, criterion: str = "entropy") -> str:
        return capital(self.style.term(criterion, measure))

    def words(self, name: str, keys: Sequence[str | None]) -> Column:
        return Column.of_texts(self.say(name), (key and self.say(key) for key in keys))

    def root(self, results: str, *features: Column, method: str = "id3", **settings: Any) -> Comparison:
        """The first split of a table of exam results."""
        failed = np.array([result == "f" for result in results], dtype=float)
        target = Column(self.say("result"), "nominal", failed, (self.say("pass"), self.say("fail")))
        table = Table((*features, target), target.name)
        return Comparison(solve(table, method, max_depth=1, **settings).grown[0], self.style)

    def strip(self, feature: Column, results: str, *more: Row) -> Grid:
        """A table on its side, a student to a column."""
        values = [feature.text(row) or "?" for row in range(len(results))]
        return Grid([feature.name, *values], [Row([self.say("result"), *(SIGNS[r] for r in results)]), *more])

    def entropy(self, percents: Sequence[int]) -> Iterator[Block]:
        """The three impurities here, and as the first outcome's probability runs from 0 to 1."""
        weights, across = np.array(percents, dtype=float), np.linspace(0, 1, 101)
        rest = weights[1:] if weights[1:].any() else np.array([1.0, 0, 0])
        swept = np.vstack([across, np.outer(rest / rest.sum(), 1 - across)])
        names = {
            self.term("impurity", name): CRITERIA[name].impurity for name in ("entropy", "gini", "error")
        }
        values = {name: self.style.number(float(impurity(weights))) for name, impurity in names.items()}
        shares = [trimmed(self.style.number(percent / 100, 2)) for percent in percents if percent]
        symbol = self.root("pf", self.words("pen", ["yes", "no"])).formulas.symbol("impurity")
        filled = ("−", joined(" − ", [f"{p} log₂ {p}" for p in shares]))
        yield Formula([symbol, DEFINITIONS["entropy"], filled, values[self.term("impurity")]])
        yield Grid(list(values), [Row(list(values.values()), "best")])
        lines = {name: impurity(swept).tolist() for name, impurity in names.items()}
        yield Chart(
            self.say("probability", outcome="A"),
            self.say("impurity"),
            across.tolist(),
            lines,
            weights[0] / 100,
        )

    def gain(self, left: set[int]) -> Iterator[Block]:
        sides = ["left" if row in left else "right" for row in range(len(RESULTS))]
        rows = sorted(range(len(RESULTS)), key=sides.__getitem__)
        root = self.root("".join(RESULTS[row] for row in rows), self.words("branch", sorted(sides)))
        split, before = root.candidates[0], root.node.impurity
        bars = {
            self.say("before", measure=root.formulas.term("impurity")): before,
            self.say("after", measure=root.formulas.term("conditional")): root.value(split, "conditional")
            or 0,
            self.term("gain"): root.value(split, "gain") or 0,
        }
        yield Grid(list(bars), [Row([Bar(self.style.number(x), x / before) for x in bars.values()])], 2)
        if root.scored:
            working = CandidateWorking(root, split)
            yield from (working.branches(), working.conditional(), next(working.gain()))

    def contest(self, results: str, features: Sequence[Column], *methods: str) -> Iterator[Block]:
        """The same features' scores, and which of them each method takes."""
        roots = [self.root(results, *features, method=method) for method in methods]
        grid = roots[0].grid(settled=False)
        yield Grid(grid.header[:-1], [Row(row.cells[:-1]) for row in grid.rows])
        for method, root in zip(methods, roots, strict=True):
            name = self.style.say(f"terms.method_{method}")
            yield Para(self.say("picks", method=name, verdict=root.verdict()), "verdict")

    def revision(self, results: str, of_passes: Sequence[int]) -> Column:
        """So many passes revised much, some and none; the fails the other way round."""
        levels = np.repeat(["much", "some", "none"], of_passes).tolist()
        remaining = {"p": iter(levels), "f": ({"much": "none", "none": "much"}.get(x, x) for x in levels)}
        return self.words("revision", [next(remaining[result]) for result in results])

    def seat(self, values: int) -> Column:
        """Each further value cuts one group of neighbours in two, until every row has its own."""
        starts = np.isin(range(len(SEATED)), GROUP_STARTS[:values])
        return Column.of_texts(self.say("seat"), map(str, np.cumsum(starts)))

    def many_values(self, values: int) -> Iterator[Block]:
        return self.contest(SEATED, [self.revision(SEATED, (5, 3, 0)), self.seat(values)], "id3", "c45")

    def seats(self, values: int) -> Iterator[Block]:
        """The rows under their seats, and the seat's scores for any number of values."""
        yield self.strip(self.seat(values), SEATED)
        every = range(2, len(SEATED) + 1)
        seats = [Column(str(n), "nominal", (seat := self.seat(n)).cells, seat.values) for n in every]
        scored = self.root(SEATED, *seats).scored
        lines = {self.term(m): [getattr(c, m) for c in scored] for m in ("gain", "gain_ratio")}
        yield Chart(self.say("values"), self.say("score"), every, dict(lines), values)

    def lopsided(self, students: int) -> tuple[list[Block], Iterator[Block]]:
        """Each feature's branches, and the contest. `students` is a multiple of 16."""
        copies = students // len(SEATED)
        revision = self.revision(SEATED * copies, (4 * copies, 3 * copies, copies))
        pen = self.words("pen", ["yes"] + ["no"] * (students - 1))
        root = self.root(SEATED * copies, revision, pen)
        branches: list[Block] = [CandidateWorking(root, candidate).branches() for candidate in root.scored]
        return branches, self.contest(SEATED * copies, [revision, pen], "id3", "c45", "c45-zhou")

    def threshold(self, cut: float) -> tuple[list[Block], list[Block]]:
        """The rows and the gain at every threshold, and the working at this one."""
        hours = Column(self.say("hours"), "numeric", np.array(HOURS, dtype=float))
        best = self.root(BY_HOURS, hours)
        root = self.root(BY_HOURS, hours, choices=[{"path": [], "feature": hours.name, "threshold": cut}])
        gains = best.working.sweep(0).gain.tolist()
        sides = ["≤" if value <= cut else ">" for value in HOURS]
        rows = self.strip(hours, BY_HOURS, Row([self.say("branch"), *sides], "best"))
        chart = Chart(
            hours.name, self.term("gain"), HOURS, {self.term("gain"): [*gains, gains[-1]]}, cut, True
        )
        working, winner = CandidateWorking(root, root.scored[0]), best.scored[0]
        verdict = self.say("best_cut", cut=best.name(winner), gain=best.text(winner, "gain"))
        return [rows, chart], [
            *(working.branches(), working.conditional(), next(working.gain())),
            Para(verdict, "verdict"),
        ]

    def missing(self, left: int, missing: int) -> tuple[list[Block], list[Block]]:
        """The tree with its fractions of rows, and where they come from."""
        values = ["none"] * left + ["much"] * (KNOWN - left) + [None] * missing
        results, revision = "f" * left + "p" * (KNOWN - left + missing), self.words("revision", values)
        root = self.root(results, revision)
        working = CandidateWorking(root, root.scored[0])
        weights: list[Block] = [
            Formula(
                [
                    (Name(self.say("weight")), "(", Name(self.style.condition(child)), ")"),
                    Frac(self.style.weight(size), self.style.weight(working.known)),
                    self.style.number((child.weight - size) / missing),
                ]
            )
            for child, size in zip(root.node.children, working.sizes, strict=True)
        ]
        formulas = [block for block in working.missing_cells() if isinstance(block, Formula)]
        return [self.strip(revision, results), Picture(root.node.tree)], [
            *weights,
            *formulas,
            working.conditional(),
            next(working.gain()),
        ]

    def merits(self, method: str) -> list[Block]:
        return [Para(self.say(side, text=self.say(f"{side}_{method}"))) for side in ("strengths", "limits")]
