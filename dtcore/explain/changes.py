"""What an edit of the table changed, and which edits would change the split at a node."""

from dtcore.explain.comparison import Comparison, capital
from dtcore.explain.document import Block, Grid, Para, Row
from dtcore.explain.style import Style
from dtcore.flips import MOST_ROWS, Edit, Flips
from dtcore.table import Table
from dtcore.tree import Node, Tree


def twin(node: Node, other: Tree) -> Node | None:
    """The node at the same path in another tree."""
    found = other.find(node.path)
    return found if found.depth == node.depth else None


def has_changed(node: Node, before: Tree) -> bool:
    """Whether the node is new, asks another question or gives another answer."""
    old = twin(node, before)
    if old is None or (old.feature, old.threshold) != (node.feature, node.threshold):
        return True
    return node.is_leaf and old.prediction != node.prediction


def scores(node: Node, style: Style) -> dict[str, tuple[float | None, str]]:
    """By feature: the measure that decides, and the split that it belongs to."""
    comparison = Comparison(node, style)
    return {
        c.feature: (comparison.value(c, comparison.decides), comparison.name(c))
        for c in comparison.candidates
    }


def what_changed(node: Node, before: Tree, style: Style) -> list[Block]:
    """Each candidate's score before and after, here or else at the nearest node above that moved."""
    say = style.say
    if before.settings.criterion != node.tree.settings.criterion:
        return [Para(say("changes.other_task"))]
    for new in reversed(node.lineage[-30:]):
        old = twin(new, before)
        if old and (
            has_changed(new, before) or (old.counts, scores(old, style)) != (new.counts, scores(new, style))
        ):
            where = [] if new == node else [Para(say("changes.above", place=style.place(new)), "note")]
            return [*where, Para(outcome(old, new, style), "verdict"), *before_and_after(old, new, style)]
    return [Para(say("changes.nothing"))]


def outcome(old: Node, new: Node, style: Style) -> str:
    def does(node: Node) -> str:
        comparison = Comparison(node, style)
        if comparison.chosen:
            return comparison.name(comparison.chosen)
        return style.say("changes.leaf", answer=style.prediction(node))

    if does(old) != does(new):
        return style.say("changes.flipped", before=does(old), after=does(new))
    return style.say("changes.still_leaf" if new.is_leaf else "changes.still_wins", what=does(new))


def before_and_after(old: Node, new: Node, style: Style) -> list[Block]:
    was, now = Comparison(old, style), Comparison(new, style)
    measure = now.decides
    decimals = max(was.decimals[measure], now.decimals[measure])

    def row(name: str, before: float | None, after: float | None, best: bool = False) -> Row:
        texts = ["–" if value is None else style.number(value, decimals) for value in (before, after)]
        move = ""
        if before is not None and after is not None and abs(after - before) > 1e-12 * abs(before):
            size = style.number(abs(after - before), style.apart(0, [abs(after - before)], 0, decimals))
            move = f"▲ +{size}" if after > before else f"▼ −{size}"
        return Row([name, texts[0], "→", texts[1], move], "best" if best else "plain")

    impurities = (c.node.impurity * c.scale(c.node.weight) for c in (was, now))
    rows = [row(capital(now.formulas.term("impurity")), next(impurities), next(impurities))]
    earlier, later = ({c.feature: side.value(c, measure) for c in side.candidates} for side in (was, now))
    listed = dict.fromkeys(str(line.key) for side in (now, was) for line in side.grid().rows)
    rows = [row(name, earlier.get(name), later.get(name), name == new.feature) for name in listed] + rows
    header = [
        capital(now.formulas.term(measure)),
        style.say("changes.before"),
        "",
        style.say("changes.after"),
        "",
    ]
    return [Grid(header, rows)]


def why_no_flips(node: Node, rows: int, style: Style) -> str | None:
    """The reason, if there is one, that flips are not looked for at a node with this many rows."""
    key = "leaf" if node.is_leaf else "picked" if node.pick else "large" if rows > MOST_ROWS else None
    return key and style.say(f"changes.no_search_{key}", most=MOST_ROWS)


def edit_text(edit: Edit, table: Table, style: Style) -> str:
    if edit.column is None:
        return style.say("changes.take_out", row=edit.row + 1)
    old = table[edit.column].text(edit.row) or "?"
    return style.say("changes.set", row=edit.row + 1, column=edit.column, before=old, after=edit.text)


def flip_list(node: Node, flips: Flips, style: Style) -> list[Block]:
    """A row's key gives its place in the list."""
    say, sample = style.say, node.tree.sample
    numbers = sample.numeric.any() or not sample.classes
    notes: list[Block] = [Para(say("changes.numbers_tried"), "note")] if numbers else []
    if not flips.found:
        return [
            Para(say("changes.no_flip" if flips.complete else "changes.no_flip_found", feature=node.feature)),
            *notes,
        ]
    rows = [
        Row([edit_text(edit, sample.source, style), winner], key=f"flip:{i}")
        for i, (edit, winner) in enumerate(flips.found.items())
    ]
    intro = say(
        "changes.flips" if flips.complete else "changes.some_flips", n=len(rows), feature=node.feature
    )
    return [Para(intro), Grid([say("changes.change"), say("changes.then_wins")], rows), *notes]
