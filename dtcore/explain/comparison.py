"""The candidates at a node side by side, and the sentence that says why one won or why there is no split."""

from collections.abc import Collection
from functools import cached_property

from dtcore.explain.document import Bar, Block, Cell, Grid, Para, Role, Row
from dtcore.explain.formulas import Formulas
from dtcore.explain.style import Style, trimmed
from dtcore.scoring import Verdict
from dtcore.settings import row_count
from dtcore.tree import Candidate, Node
from dtcore.working import Working

MOST_ROWS = 40


class Comparison:
    def __init__(self, node: Node, style: Style) -> None:
        self.node, self.style, self.say, self.settings = node, style, style.say, node.tree.settings
        self.formulas, self.working = Formulas(node, style), Working(node)
        # A feature that a multiway split above has used up is not worth a line.
        spent = {above.feature for above in node.lineage[:-1] if above.threshold is None}
        self.candidates = [
            c for c in node.candidates if c.verdict != Verdict.ONE_VALUE or c.feature not in spent
        ]
        self.scored = [c for c in self.candidates if c.verdict > Verdict.TOO_SMALL]
        self.best = next((c for c in self.scored if c.verdict == Verdict.BEST), None)
        self.chosen = next((c for c in self.scored if c.feature == node.feature), None)
        ratios = self.settings.criterion == "entropy" or self.settings.choose_by == "gain_ratio"
        self.measures = ("conditional", "gain", *(("split_info", "gain_ratio") if ratios else ()))

    @cached_property
    def decides(self) -> str:
        """The measure to compare. Except for entropy, the books take the least impurity that remains."""
        plain = (
            self.settings.criterion in ("gini", "error", "squared_error")
            and self.settings.choose_by == "gain"
        )
        whole = not (self.node.tree.sample.has_missing or self.settings.mdl_correction)
        return "conditional" if plain and whole else self.settings.choose_by

    def value(self, candidate: Candidate, measure: str) -> float | None:
        """A measure on the scale that the books use."""
        if candidate.verdict == Verdict.ONE_VALUE and measure != "gain_ratio":
            return 0.0 if measure != "conditional" else self.node.impurity * self.scale(self.node.weight)
        value: float | None = getattr(candidate, measure)
        if value is None or not self.formulas.summed:
            return value
        if measure == "conditional" and self.node.tree.sample.has_missing:
            return value * float(self.working.parting(candidate).split.known)
        return value * self.node.weight

    def scale(self, weight: float) -> float:
        return weight if self.formulas.summed else 1.0

    @cached_property
    def decimals(self) -> dict[str, int]:
        """For each measure, enough digits that a difference which decides can be seen."""
        decimals = dict.fromkeys(self.measures, self.formulas.decimals)
        unit = self.node.impurity * self.scale(self.node.weight) if self.formulas.regression else 1.0
        tolerance = self.settings.tolerance * unit
        if self.best:
            scores = [self.value(c, self.decides) or 0.0 for c in self.scored] + [0.0]
            scores += [self.settings.epsilon] if self.node.leaf_reason == "epsilon" else []
            best = self.value(self.best, self.decides) or 0.0
            decimals[self.decides] = self.style.apart(best, scores, tolerance, decimals[self.decides])
        below = [c.gain or 0.0 for c in self.scored if c.verdict == Verdict.BELOW_AVERAGE]
        if below and self.best:
            decimals["gain"] = self.style.apart(self.working.average_gain, below, tolerance, decimals["gain"])
        return decimals

    def text(self, candidate: Candidate, measure: str) -> str:
        text = self.style.number(self.value(candidate, measure), self.decimals[measure])
        return trimmed(text) if self.formulas.summed else text

    def name(self, candidate: Candidate) -> str:
        """The feature, with its threshold or its first group of values."""
        tree, column = self.node.tree, candidate.column
        if candidate.threshold is not None:
            return f"{candidate.feature} {self.style.outcome(tree, column, candidate.threshold, '<=')}"
        if self.settings.nominal_split == "multiway" or candidate.gain is None:
            return candidate.feature
        split = int(tree.line[self.node.id]) * len(tree.sample.features) + column
        group = [tree.sample.features[column].values[code] for code in tree.tests.groups.members(split)[0]]
        shown = group if len(group) <= 4 else [*group[:3], "…"]
        sign = "=" if len(group) == 1 else "∈"
        return f"{candidate.feature} {sign} {self.style.outcome(tree, column, None, shown)}"

    def remark(self, candidate: Candidate) -> str:
        if candidate is self.chosen:
            return self.say("steps.mark_picked" if self.node.pick else "steps.mark_chosen")
        if candidate.verdict == Verdict.BEATEN:
            return ""
        return self.say(f"steps.mark_{candidate.verdict.name.lower()}")

    def grid(self, settled: bool = True, only: Collection[str] | None = None) -> Grid:
        """The winner is marked once the node is `settled`. With `only`, other features' scores are hidden."""
        listed = self.candidates
        if len(listed) > MOST_ROWS and only is None:
            ranked = sorted(listed, key=lambda c: (c is self.chosen, c.verdict, c.gain or 0), reverse=True)
            listed = sorted(ranked[:MOST_ROWS], key=lambda c: c.column)
        shown = [c for c in listed if only is None or c.feature in only]
        largest = {m: max((self.value(c, m) or 0 for c in shown), default=0) or 1 for m in self.measures}
        rows = []
        for c in listed[:MOST_ROWS]:
            cells: list[Cell] = [c.feature, *["?"] * len(self.measures)]
            if c in shown:
                bars = (
                    Bar(self.text(c, m), max(self.value(c, m) or 0, 0) / largest[m]) for m in self.measures
                )
                blank = c.gain is None and c.verdict != Verdict.ONE_VALUE
                cells = [self.name(c), *(["–"] * len(self.measures) if blank else bars)]
            won, out = settled and c is self.chosen, settled and c.verdict <= Verdict.BELOW_AVERAGE
            role: Role = "best" if won else "faint" if out else "plain"
            rows.append(Row([*cells, self.remark(c) if settled else ""], role, c.feature))
        header = [self.say("steps.feature"), *(capital(self.formulas.term(m)) for m in self.measures), ""]
        return Grid(header, rows, 1 + self.measures.index(self.decides))

    def verdict(self) -> str:
        """One sentence: why this split, or why a leaf."""
        if self.chosen is None:
            return self.why_leaf()
        chosen, pick = self.chosen, self.node.pick
        blanks = {
            "feature": self.name(chosen),
            "measure": self.formulas.term(self.decides),
            "score": self.text(chosen, self.decides),
            "extreme": self.say("steps.lowest" if self.decides == "conditional" else "steps.highest"),
        }
        if pick:
            if pick.best is None:
                return self.say("steps.picked_over_leaf", **blanks)
            own, best = (self.value(c, self.decides) or 0.0 for c in (chosen, pick.best))
            decimals = self.style.apart(best, [own], 1e-9 * abs(best), self.decimals[self.decides])
            cost = (own - best) if self.decides == "conditional" else (best - own)
            key = (
                "picked_tie"
                if abs(cost) <= 1e-9 * abs(best)
                else "picked"
                if cost > 0
                else "picked_over_rule"
            )
            numbers = {"score": own, "best_score": best, "cost": cost}
            blanks |= {name: self.style.number(number, decimals) for name, number in numbers.items()}
            return self.say(f"steps.{key}", **blanks, best=self.name(pick.best))
        if not chosen.gain:
            return self.say("steps.zero_gain", **blanks)
        if tied := [c.feature for c in self.scored if c.verdict == Verdict.TIED]:
            return self.say("steps.tie", **blanks, tied=tied if len(tied) <= 6 else [*tied[:5], "…"])
        if any(c.verdict == Verdict.BELOW_AVERAGE for c in self.scored):
            return self.say("steps.best_above_average", **blanks, average=self.average)
        running = sum(c.verdict >= Verdict.BEATEN for c in self.scored)
        if any(c.verdict < Verdict.BEATEN and c.gain is not None for c in self.candidates) and running > 1:
            return self.say("steps.best_allowed", **blanks)
        return self.say("steps.best" if running > 1 else "steps.only", **blanks)

    @property
    def average(self) -> str:
        return self.style.number(self.working.average_gain, self.decimals["gain"])

    def why_leaf(self) -> str:
        node, settings, sample = self.node, self.settings, self.node.tree.sample
        reason = node.leaf_reason or ""
        limit = getattr(settings, reason, None)
        if reason in ("min_samples_split", "min_samples_leaf"):
            limit = row_count(getattr(settings, reason), sample.weight)
        score = self.best and self.style.number(
            getattr(self.best, settings.choose_by), self.decimals[self.decides]
        )
        term = self.formulas.term(settings.choose_by)
        why = self.say(f"steps.leaf_{reason}", limit=limit, score=score, measure=term)
        most = max(node.counts.values(), default=0)
        if reason in ("pure", "empty"):
            kind = reason
        elif sum(count >= most * (1 - 1e-9) for count in node.counts.values()) > 1:
            kind = "tied"
        else:
            kind = "majority" if sample.classes else "mean"
        return self.say(f"steps.answer_{kind}", why=why, answer=self.style.prediction(node))

    def notes(self) -> list[Block]:
        """What else bears on the choice."""
        notes, node = [], self.node
        if len(self.candidates) > MOST_ROWS:
            notes.append(self.say("steps.best_listed", shown=MOST_ROWS, all=len(self.candidates)))
        if self.settings.average_gain_filter and self.settings.weka_rules and self.scored:
            if left_out := self.working.left_out_of_average:
                notes.append(self.say("steps.many_valued", features=left_out))
            if self.best:
                notes.append(self.say("steps.weka_average", average=self.average))
        children = node.children
        if children and node.counts and all(c.is_leaf and c.prediction == node.prediction for c in children):
            notes.append(self.say("steps.same_answers", answer=node.prediction))
        return [Para(note, "note") for note in notes]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
