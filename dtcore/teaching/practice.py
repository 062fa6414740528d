"""An exercise: the student builds a tree, question by question. Each move returns a new Exercise."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from dtcore.explain.document import Block, Grid, Heading, Para, Picture, Row
from dtcore.explain.steps import pruned
from dtcore.explain.style import Style
from dtcore.fitting import Fit, fit
from dtcore.settings import Choice
from dtcore.teaching.marking import Mark
from dtcore.teaching.questions import Asked, Question, questions_at
from dtcore.tree import Tree

HINT, WORKING = 1, 2


@dataclass(frozen=True, eq=False, repr=False)
class LabelledTree(Tree):
    """A tree whose tied leaves answer as the student chose."""

    labels: Mapping[int, str] = field(default_factory=dict)

    @cached_property
    def outcome(self) -> NDArray[Any]:
        outcome = self.decide(self.answers).copy()
        for node, name in self.labels.items():
            outcome[node] = self.sample.classes.index(name)
        return outcome


@dataclass(frozen=True)
class Attempt:
    """A question, and what the student has done about it."""

    question: Question
    tries: tuple[tuple[str, Mark], ...] = ()
    help: int = 0

    @property
    def solved(self) -> bool:
        return bool(self.tries) and self.tries[-1][1].accepted

    @property
    def is_label(self) -> bool:
        node = self.question.node
        return self.question.kind in ("next", "leaf") and node.is_leaf and bool(node.counts)

    @property
    def result(self) -> str:
        if self.help == WORKING:
            return "shown"
        return "later" if self.help or any(mark.result == "wrong" for _, mark in self.tries) else "first"

    def answer(self, asked: Asked) -> str:
        if asked.quantity:
            return asked.quantity.text
        return asked.label(self.tries[-1][0] if self.solved else asked.right[0])

    def feedback(self, style: Style) -> str:
        """On the last try or, once the working is asked for, the answer."""
        asked = Asked(self.question, style)
        if self.solved or self.help == WORKING:
            tied = self.solved and not asked.quantity and len(asked.right) > 1
            key = "tied" if tied else self.tries[-1][1].result if self.solved else "shown"
            answer = self.answer(asked)
            told = answer if asked.kind == "next" else asked.say("told", topic=asked.topic, answer=answer)
            return asked.say(key, told=told)
        given, mark = self.tries[-1]
        if mark.result == "coarse":
            return asked.say("coarse")
        why = style.say(f"mistakes.{mark.mistake}" if mark.mistake else "practice.try_again")
        return asked.say("wrong" if asked.quantity else "wrong_choice", typed=asked.label(given), why=why)


@dataclass(frozen=True)
class Exercise:
    fit: Fit
    current: Attempt | None  # None when the tree is finished
    done: tuple[Attempt, ...] = ()

    @classmethod
    def start(cls, solved: Fit) -> Self:
        """Splits that were picked by hand elsewhere are for the student to choose afresh."""
        tree = solved.grown
        if tree.settings.choices:
            solved = fit(tree.sample.source, replace(tree.settings, choices=()))
        return cls(solved, Attempt(next(questions_at(solved.grown[0]))))

    @property
    def settled(self) -> int:
        """How many nodes are decided."""
        return self.current.question.node.id if self.current else len(self.fit.grown)

    @cached_property
    def tree(self) -> Tree:
        """The tree so far, with the student's own labels. Not even its layout tells what is still to come."""
        tree = self.fit.grown
        branches = tree.tests.branches * (np.arange(len(tree)) < self.settled)
        kept = np.arange(1 + branches.sum())
        tests = replace(
            tree.tests, branches=branches[kept], first_child=(1 + np.cumsum(branches) - branches)[kept]
        )
        chosen = {a.question.node.id: a.tries[-1][0] for a in self.done if a.solved and a.is_label}
        labels = {node: answer[1:] for node, answer in chosen.items() if node < len(kept)}
        parts = tree.summary[kept], tree.reason[kept], tree.line[kept], tree.scores, tree.picked
        return LabelledTree(tree.sample, tree.settings, tests, *parts, labels)

    @property
    def found(self) -> set[str]:
        """The features whose scores have been dealt with at the present node."""
        return {a.question.feature for a in self.done if a.question.node.id == self.settled}

    def answered(self, answer: str) -> "Exercise":
        """Raises InputError if a number is needed and none can be read."""
        if not self.current or self.current.help == WORKING:
            return self
        if self.current.tries and answer == self.current.tries[-1][0]:  # a key pressed twice is one try
            return self
        mark = Asked(self.current.question, Style()).mark(answer)
        attempt = replace(self.current, tries=(*self.current.tries, (answer, mark)))
        return replace(self, current=attempt).moved_on() if mark.accepted else replace(self, current=attempt)

    def helped(self) -> "Exercise":
        """First the hint, then the working, then the next question."""
        if not self.current or self.current.help == WORKING:
            return self.moved_on()
        return replace(self, current=replace(self.current, help=self.current.help + 1))

    def moved_on(self) -> "Exercise":
        if not self.current:
            return self
        solved, done = self.following(self.current), (*self.done, self.current)
        tree, here = solved.grown, solved.grown.find(self.current.question.node.path)
        local = [attempt for attempt in done if attempt.question.node.id == self.settled]
        asked = {(a.question.kind, a.question.feature) for a in local}
        # The working of a feature's score, or of the split, has told its threshold.
        told = [a.question for a in local if a.help == WORKING and a.question.kind in ("score", "split")]
        asked |= {("threshold", question.feature or str(here.feature)) for question in told}
        question = next((q for q in questions_at(here) if (q.kind, q.feature) not in asked), None)
        if question is None and here.id + 1 < len(tree):
            question = next(questions_at(tree[here.id + 1]))
        return Exercise(solved, Attempt(question) if question else None, done)

    def following(self, attempt: Attempt) -> Fit:
        """The tree regrown from the student's choice, if that tied with the method's own."""
        node, kind, tree = attempt.question.node, attempt.question.kind, self.fit.grown
        if not attempt.solved or kind not in ("split", "threshold"):
            return self.fit
        given = attempt.tries[-1][0]
        if given == (node.feature if kind == "split" else repr(node.threshold)):
            return self.fit
        choice = (
            Choice(node.path, given)
            if kind == "split"
            else Choice(node.path, str(node.feature), float(given))
        )
        others = [other for other in tree.settings.choices if other.path != node.path]
        return fit(tree.sample.source, replace(tree.settings, choices=(*others, choice)))

    def outcome(self, style: Style) -> Iterator[Block]:
        """How it has gone, in short."""
        results = Counter(attempt.result for attempt in self.done)
        counts = {result: results[result] for result in ("first", "later", "shown")}
        yield Para(style.say("practice.unfinished" if self.current else "practice.finished"), "verdict")
        yield Para(style.say("practice.tally", all=len(self.done), **counts))
        made = Counter(mark.mistake for attempt in self.done for _, mark in attempt.tries if mark.mistake)
        if made:
            yield Heading(style.say("practice.watch"), 3)
        for mistake, n in made.most_common():
            yield Para(style.say("practice.times", mistake=style.say(f"mistakes.{mistake}"), n=n))
        if not self.current:
            yield from pruned(self.fit, style)

    def summary(self, style: Style, title: str) -> Iterator[Block]:
        """To hand in. It holds no answer to a question that is still open."""
        say, rows = style.say, []
        for attempt in self.done:
            asked = Asked(attempt.question, style)
            tries = " ; ".join(asked.label(given) for given, _ in attempt.tries)
            result = say(f"practice.result_{attempt.result}")
            rows.append(
                Row([style.place(asked.node), asked.topic, tries or "–", attempt.answer(asked), result])
            )
        method = say(f"terms.method_{self.fit.grown.settings.method}")
        yield Heading(say("practice.summary", title=title, method=method), 1)
        yield from self.outcome(style)
        yield Heading(say("practice.answers"))
        yield Grid(
            [say(f"practice.column_{c}") for c in ("node", "question", "tries", "answer", "result")], rows
        )
        if not self.current:
            yield Heading(say("steps.the_tree"))
            yield Picture(self.tree)
