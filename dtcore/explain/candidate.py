"""One candidate's full working: its branches, their impurities, the weighted sum and what follows from it."""

from collections.abc import Iterator

import numpy as np

from dtcore.explain.comparison import Comparison, capital
from dtcore.explain.document import (
    Bar,
    Block,
    Cell,
    Chart,
    Formula,
    Frac,
    Grid,
    Math,
    Para,
    Role,
    Row,
    Sub,
    joined,
)
from dtcore.explain.style import fixed
from dtcore.nominal import MOST_VALUES_TRIED_IN_FULL
from dtcore.scoring import Verdict
from dtcore.tree import Candidate

MOST_BRANCHES, MOST_CLASSES, MOST_THRESHOLDS = 40, 8, 40
BRANCH = ("D", Sub("v"))


def candidate_working(comparison: Comparison, candidate: Candidate) -> list[Block]:
    say = comparison.say
    if candidate.verdict == Verdict.ONE_VALUE:
        return [Para(say("steps.one_value", feature=candidate.feature))]
    if candidate.gain is None:
        return [Para(say("steps.too_small", feature=candidate.feature))]
    return list(CandidateWorking(comparison, candidate).blocks())


class CandidateWorking:
    def __init__(self, comparison: Comparison, candidate: Candidate) -> None:
        self.comparison, self.candidate, self.feature = comparison, candidate, candidate.feature
        self.node, self.tree, self.settings = comparison.node, comparison.node.tree, comparison.settings
        self.style, self.say, self.formulas = comparison.style, comparison.say, comparison.formulas
        self.parting = comparison.working.parting(candidate)
        self.sizes: list[float] = self.parting.summary.weight.tolist()
        self.filled = [b for b, size in enumerate(self.sizes) if size]
        self.known, self.missing = sum(self.sizes), float(self.parting.missing.weight.sum())
        self.rows = "D̃" if self.missing else "D"  # Zhou's sign for the rows whose value is known
        numeric = candidate.threshold is not None
        self.sweep = comparison.working.sweep(candidate.column) if numeric else None

    def blocks(self) -> Iterator[Block]:
        if self.candidate.verdict == Verdict.TOO_SMALL:
            yield Para(self.say("steps.too_small", feature=self.feature), "note")
        if self.missing:
            yield from self.missing_cells()
        yield self.branches()
        yield self.conditional()
        yield from self.gain()
        if "gain_ratio" in self.comparison.measures:
            yield from self.ratio()
        if self.sweep:
            yield from self.thresholds()
        elif self.settings.nominal_split != "multiway":
            yield from self.groupings()

    def label(self, branch: int) -> str:
        candidate = self.candidate
        return self.style.outcome(
            self.tree, candidate.column, candidate.threshold, self.parting.branches[branch]
        )

    def symbol(self, measure: str, rows: Math = "D") -> Math:
        return self.formulas.symbol(measure, self.feature, rows)

    def borrowed(self, what: str) -> Iterator[Block]:
        if self.settings.method == "id3":
            yield Para(self.say(f"steps.borrows_{what}"), "note")

    def missing_cells(self) -> Iterator[Block]:
        numbers = (self.tree.sample.source_rows[self.parting.missing.row[:13]] + 1).tolist()
        known = self.style.weight(self.known)
        shares = [f"{self.label(b)} {self.style.weight(self.sizes[b])}/{known}" for b in self.filled[:12]]
        rows = numbers if len(numbers) <= 12 else [*numbers[:12], "…"]
        yield Para(self.say("steps.missing", feature=self.feature, rows=rows, shares=shares))
        yield from self.borrowed("missing")
        rho = self.style.number(float(self.parting.split.rho))
        yield Formula(["ρ", Frac("|D̃|", "|D|"), self.formulas.share(self.known, self.node.weight), rho])
        filled = [] if self.formulas.summed else [self.formulas.filled_in(self.parting.known.tally[:, 0])]
        yield Formula([self.symbol("impurity", self.rows), *filled, self.before])

    @property
    def before(self) -> str:
        impurity = self.comparison.working.criterion.impurity(self.parting.known.tally)[0]
        return self.formulas.value(impurity, self.known)

    def branches(self) -> Grid:
        summary, classes, formulas = self.parting.summary, self.tree.sample.classes, self.formulas
        present = [k for k, count in enumerate(self.node.counts.values()) if count or len(classes) <= 4]
        present = present if len(present) <= MOST_CLASSES else []
        listed = range(len(self.sizes)) if len(self.sizes) <= MOST_BRANCHES else self.filled[:MOST_BRANCHES]
        rows = []
        for b in listed:
            size, tally = self.sizes[b], summary.tally[:, b]
            cells: list[Cell] = [self.label(b), *(self.style.weight(tally[k]) for k in present)]
            cells += [self.style.weight(size)]
            cells += [] if classes else [self.style.mean(self.tree, summary.mean[b]) if size else "–"]
            value = formulas.value(self.parting.impurity[b], size)
            cells += [Formula([formulas.filled_in(tally), value]) if size and not formulas.summed else value]
            rows.append(Row(cells, "plain" if size else "faint"))
        if len(self.filled) > MOST_BRANCHES:
            rows.append(Row(["…"] * len(rows[0].cells), "faint"))
        header = [self.feature, *(classes[k] for k in present), self.say("steps.total")]
        return Grid(
            [*header, *([] if classes else [self.say("steps.mean")]), capital(formulas.term("impurity"))],
            rows,
        )

    def conditional(self) -> Formula:
        formulas, terms = self.formulas, list[Math]()
        for b in self.filled if len(self.filled) <= 13 else [*self.filled[:12], self.filled[-1]]:
            value = formulas.value(self.parting.impurity[b], self.sizes[b])
            terms.append(
                value if formulas.summed else (formulas.share(self.sizes[b], self.known), " × " + value)
            )
        share = "" if formulas.summed else (Frac(("|", BRANCH, "|"), f"|{self.rows}|"), " ")
        definition = ("Σ ", share, self.symbol("impurity", BRANCH))
        value = self.comparison.text(self.candidate, "conditional")
        return Formula([self.symbol("conditional", self.rows), definition, joined(" + ", terms), value])

    def gain(self) -> Iterator[Block]:
        after, value = (self.comparison.text(self.candidate, measure) for measure in ("conditional", "gain"))
        definition: Math = (self.symbol("impurity", self.rows), " − ", self.symbol("conditional", self.rows))
        filled: Math = f"{self.before} − {after}"
        scaled = self.missing and not self.formulas.summed
        if scaled:
            definition = ("ρ × (", definition, ")")
            filled = (self.formulas.share(self.known, self.node.weight), f" × ({filled})")
        corrected = self.sweep and self.settings.mdl_correction
        if self.sweep and corrected:
            cuts, weight = int(self.sweep.eligible.sum()), self.style.weight(self.node.weight)
            definition = (definition, " − ", Frac("log₂ T", "|D|"))
            filled = (filled, " − ", Frac(f"log₂ {cuts}", weight))
            yield Para(
                self.say("steps.mdl", cuts=cuts, cost=self.style.number(self.candidate.correction)), "note"
            )
        yield Formula([self.symbol("gain"), definition, filled, value])
        by_hand = fixed(float(self.before) - float(after), self.comparison.decimals["gain"])
        if not (scaled or corrected) and float(by_hand) != float(value):
            yield Para(self.say("steps.rounding", by_hand=by_hand), "note")

    def ratio(self) -> Iterator[Block]:
        outcome = bool(self.missing and self.settings.missing_outcome)
        gain, split_info, ratio = (
            self.comparison.text(self.candidate, m) for m in self.comparison.measures[1:]
        )
        share = Frac(("|", BRANCH, "|"), "|D|" if outcome else f"|{self.rows}|")
        filled = self.formulas.entropy_terms(self.sizes + [self.missing] * outcome)
        yield Formula([self.symbol("split_info"), ("−Σ ", share, " log₂ ", share), filled, split_info])
        if self.missing:
            yield Para(self.say("steps.missing_outcome" if outcome else "steps.missing_spread"), "note")
        definition = Frac(self.symbol("gain"), self.symbol("split_info"))
        yield Formula([self.symbol("gain_ratio"), definition, Frac(gain, split_info), ratio])

    def thresholds(self) -> Iterator[Block]:
        sweep, settings, formulas = self.sweep, self.settings, self.formulas
        assert sweep and self.candidate.threshold is not None
        measure = "conditional" if self.comparison.decides == "conditional" else settings.cut_by
        scale = self.comparison.scale(self.node.weight)
        scores, term = getattr(sweep, measure) * scale, formulas.term(measure)
        at = int(np.argmin(np.abs(sweep.thresholds - self.candidate.threshold)))
        picked = (
            self.node.pick
            and self.node.pick.choice.threshold is not None
            and self.node.feature == self.feature
        )
        how = "picked" if picked else "random" if settings.splitter == "random" else "best"
        yield Para(self.say(f"steps.cuts_{how}", feature=self.feature, cuts=len(scores), measure=term))
        yield from self.borrowed("numbers")
        if not sweep.eligible.all():
            key = "steps.least_side" if sweep.least_side else "steps.cuts_too_small"
            yield Para(
                self.say(key, side=self.style.weight(sweep.least_side), n=(~sweep.eligible).sum()), "note"
            )
        if settings.threshold == "data-value":
            yield Para(self.say("steps.data_value"), "note")
        if len(scores) > 1:
            cuts = sweep.thresholds.tolist()
            yield Chart(self.feature, capital(term), cuts, {term: scores}, cuts[at])

        merit = np.where(sweep.eligible, -scores if measure == "conditional" else scores, -np.inf)
        listed = sorted({*np.argsort(-merit, kind="stable")[: MOST_THRESHOLDS - 1].tolist(), at})
        tolerance = settings.tolerance * (self.node.impurity * scale if formulas.regression else 1)
        decimals = self.style.apart(scores[at], scores[listed].tolist(), tolerance, formulas.decimals)
        rows = []
        for i in listed:
            text = self.style.outcome(self.tree, self.candidate.column, sweep.thresholds[i], "<=")
            bar = Bar(self.style.number(scores[i], decimals), scores[i] / (scores[listed].max() or 1))
            tied = sweep.eligible[i] and abs(scores[i] - scores[at]) <= tolerance
            mark = "chosen" if i == at else "tied" if tied else "" if sweep.eligible[i] else "too_small"
            role: Role = "best" if i == at else "plain" if sweep.eligible[i] else "faint"
            rows.append(Row([text, bar, mark and self.say(f"steps.mark_{mark}")], role))
        yield Grid([self.feature, capital(term), ""], rows, 1)
        if len(listed) < len(scores):
            yield Para(self.say("steps.best_listed", shown=len(listed), all=len(scores)), "note")

    def groupings(self) -> Iterator[Block]:
        values = sum(map(len, self.parting.branches))
        if values <= 2:
            return
        classes = int((self.parting.known.tally > 0).sum())
        exact = self.settings.criterion == "squared_error" or (not self.formulas.regression and classes <= 2)
        exact = exact and self.settings.cut_by == "gain" and not self.comparison.working.level.limits_branches
        if self.settings.splitter == "random":
            how = "random"
        elif self.settings.nominal_split == "one-vs-rest":
            how = "alone"
        else:
            how = "all" if values <= MOST_VALUES_TRIED_IN_FULL else "ordered" if exact else "guessed"
        yield Para(
            self.say(f"steps.groups_{how}", values=values, ways=2 ** (min(values, 30) - 1) - 1), "note"
        )
        if how in ("all", "alone") and values <= (4 if how == "all" else MOST_THRESHOLDS):
            yield self.every_grouping()

    def every_grouping(self) -> Grid:
        groups, scores = self.comparison.working.groupings(self.candidate.column)
        scores = scores * self.comparison.scale(self.known)
        at = groups.index(list(self.parting.branches[0]))
        decimals = self.style.apart(scores[at], scores.tolist(), 1e-9 * scores.max(), self.formulas.decimals)
        rows = [
            Row(
                [
                    self.say("steps.against_rest", group=self.style.outcome(self.tree, 0, None, group)),
                    Bar(self.style.number(score, decimals), score / (scores.max() or 1)),
                    self.say("steps.mark_chosen") if i == at else "",
                ],
                "best" if i == at else "plain",
            )
            for i, (group, score) in enumerate(zip(groups, scores.tolist(), strict=True))
        ]
        return Grid([self.feature, capital(self.formulas.term("conditional")), ""], rows, 1)
