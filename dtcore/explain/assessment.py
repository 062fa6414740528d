"""How good a tree is, written out: size and accuracy, the overfitting curves, confusion, cross-validation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtcore.cases import Cases
from dtcore.evaluation import by_alpha, by_depth, confusion, cross_validate, performance
from dtcore.explain.comparison import capital
from dtcore.explain.document import Bar, Block, Chart, Grid, Heading, Para, Row
from dtcore.explain.style import Style
from dtcore.fitting import Fit, fit, validation_cases, with_validation_rows
from dtcore.pruning.weakest_link import whole_sequence
from dtcore.settings import Settings
from dtcore.table import Table
from dtcore.tree import Tree

MOST_CLASSES = 30


def score_name(tree: Tree, style: Style, rows: str) -> str:
    """`rows` is "training", "validation" or "test"."""
    return style.say(f"pruning.{rows}_{'accuracy' if tree.sample.classes else 'error'}")


def score_text(tree: Tree, score: float, style: Style) -> str:
    return style.percent(score) if tree.sample.classes else style.amount(score)


def labelled_rows(tree: Tree) -> dict[str, Cases]:
    """The training rows and, if some are held out, the validation rows."""
    both = {"training": Cases.training(tree.sample), "validation": Cases.validation(tree.sample)}
    return {name: cases for name, cases in both.items() if cases.counts.sum()}


def summary_grid(trees: Mapping[str, Tree], style: Style) -> Grid:
    """A line for each tree: its size, and how well it does."""
    first = next(iter(trees.values()))
    rows = [labelled_rows(tree) for tree in trees.values()]
    kinds = max(rows, key=len)
    lines = []
    for (name, tree), own in zip(trees.items(), rows, strict=True):
        scores = [score_text(tree, performance(tree, own[k]), style) if k in own else "–" for k in kinds]
        lines.append(Row([name, str(tree.leaves), str(tree.depth[-1]), *scores]))
    measures = [capital(score_name(first, style, kind)) for kind in kinds]
    return Grid(["", style.say("pruning.leaves"), style.say("pruning.depth"), *measures], lines)


def curves(tree: Tree, style: Style, against: str) -> list[Block]:
    """Training and validation accuracy as a full tree is cut back, `against` "depth" or "alpha"."""
    say, rows = style.say, {"training": Cases.training(tree.sample), "validation": validation_cases(tree)}
    if against == "depth":
        scores = {name: by_depth(tree, cases) for name, cases in rows.items()}
        x: Sequence[float] = range(len(tree.levels))
    else:
        sequence = whole_sequence(tree)
        found = {name: by_alpha(sequence, cases) for name, cases in rows.items()}
        scores, x = {name: list(line.values()) for name, line in found.items()}, list(found["training"])
    simplest_first = range(len(x)) if against == "depth" else range(len(x) - 1, -1, -1)
    sign, unit = (1, 100) if tree.sample.classes else (-1, 1)
    best = max(simplest_first, key=lambda i: sign * float(f"{scores['validation'][i]:.11e}"))
    full = simplest_first[-1]
    overfits = (
        sign * (scores["validation"][best] - scores["validation"][full]) > 1e-9 * scores["validation"][full]
    )
    sentence = say(
        f"pruning.{'overfits' if overfits else 'no_overfitting'}"
        if against == "depth"
        else "pruning.best_alpha",
        measure=score_name(tree, style, "validation"),
        where=say(f"pruning.at_{against}", x=style.amount(x[best])),
        best=score_text(tree, scores["validation"][best], style),
        full=score_text(tree, scores["validation"][full], style),
        training=score_text(tree, scores["training"][full], style),
    )
    lines: dict[str, Sequence[float]] = {
        say(f"pruning.{name}"): [unit * score for score in line] for name, line in scores.items()
    }
    y_label = say("pruning.accuracy_axis") if tree.sample.classes else capital(say("pruning.mse"))
    x_label = say("pruning.depth") if against == "depth" else "α"
    chart = Chart(x_label, y_label, x, lines, x[best], against == "alpha")
    return [chart, Para(sentence, "verdict")]


def overfitting(result: Fit, style: Style) -> list[Block]:
    """Both curves of the unpruned tree. If it held no rows out, it is grown again without some."""
    tree, notes = result.grown, []
    if not len(Cases.validation(tree.sample)):
        plain = replace(tree.settings, prune="none", ccp_alpha=0.0, collapse=False)
        tree = fit(with_validation_rows(tree.sample.source, plain), plain).grown
        notes.append(Para(style.say("pruning.drawn_for_curves", n=len(tree.sample.source.held)), "note"))
    return [*curves(tree, style, "depth"), *curves(tree, style, "alpha"), *notes]


def confusions(tree: Tree, style: Style) -> list[Block]:
    rows = labelled_rows(tree)
    blocks = [block for name in reversed(rows) for block in confusion_blocks(tree, rows[name], name, style)]
    return blocks if len(rows) > 1 else [*blocks, Para(style.say("pruning.training_only"), "note")]


def confusion_blocks(tree: Tree, cases: Cases, rows: str, style: Style) -> list[Block]:
    """The confusion matrix on the "training" or the "validation" rows."""
    say, classes, score = style.say, tree.sample.classes, score_text(tree, performance(tree, cases), style)
    heading = Heading(say("pruning.scored", measure=capital(score_name(tree, style, rows)), score=score), 3)
    if not 0 < len(classes) <= MOST_CLASSES:
        return [heading, Para(say("pruning.many_classes" if classes else "pruning.no_classes"), "note")]
    matrix, lines = confusion(tree, cases), []
    for k, (name, counts) in enumerate(zip([*classes, say("pruning.unseen_class")], matrix, strict=True)):
        if k < len(classes) or counts.any():
            cells = [Bar(style.weight(n) + " ✓" * (j == k), n / matrix.max()) for j, n in enumerate(counts)]
            lines.append(Row([name, *cells, style.weight(counts.sum())]))
    return [heading, Grid([say("pruning.corner"), *classes, say("steps.total")], lines)]


@dataclass(frozen=True)
class Fold:
    rows: float
    leaves: int
    score: float


def folds(table: Table, settings: Settings, k: int) -> Iterator[Fold]:
    """Cross-validation a fold at a time, so that a page can show its progress."""
    for tree, cases in cross_validate(table, settings, k):
        yield Fold(float(cases.counts.sum()), tree.leaves, performance(tree, cases))


def folds_blocks(tree: Tree, done: Sequence[Fold], style: Style) -> list[Block]:
    scores, say = np.array([fold.score for fold in done]), style.say
    overall = np.average(scores, weights=[fold.rows for fold in done])
    sentence = say(
        "pruning.cross_validated",
        k=len(done),
        measure=score_name(tree, style, "test"),
        score=score_text(tree, float(overall), style),
        low=score_text(tree, scores.min(), style),
        high=score_text(tree, scores.max(), style),
    )
    top = 1.0 if tree.sample.classes else scores.max() or 1.0
    lines = [
        Row(
            [
                str(n),
                style.weight(f.rows),
                str(f.leaves),
                Bar(score_text(tree, f.score, style), f.score / top),
            ]
        )
        for n, f in enumerate(done, 1)
    ]
    header = [
        say("pruning.fold"),
        say("pruning.rows"),
        say("pruning.leaves"),
        capital(score_name(tree, style, "test")),
    ]
    return [Para(sentence, "verdict"), Grid(header, lines, 3)]
