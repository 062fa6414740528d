"""Tables for homework, a different one for each student: made up, or changed from the teacher's."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from dtcore.fitting import fit
from dtcore.messages import InputError, Words
from dtcore.scoring import Verdict
from dtcore.settings import Settings
from dtcore.table import Column, Table
from dtcore.tree import Node
from dtcore.working import Working

THEMES = ("cycling", "lunch", "film", "flat", "plant", "phone")
LEAD = 0.02  # a winner this far ahead still wins when the working is rounded to two decimals
MOST_SPLITS = 4  # so that no student has much more to do than another
MOST_ROWS, SAMPLED_ROWS = 50, 16  # of a longer table, each student gets a sample
TRIES = 1500


def leads_at(node: Node) -> list[float]:
    """The chosen split's lead over no split, over other features, and over its own feature's next best."""
    settings, working = node.tree.settings, Working(node)
    chosen = next(c for c in node.candidates if c.feature == node.feature)
    others = [c for c in node.candidates if c.verdict > Verdict.TOO_SMALL and c != chosen]
    scores = [0.0, *(getattr(c, settings.choose_by) or 0.0 for c in others)]
    leads = [getattr(chosen, settings.choose_by) - score for score in scores]
    if settings.average_gain_filter and others:
        leads.append(2 * ((chosen.gain or 0.0) - working.average_gain))  # as the gain's lead over one rival
    if min(leads) < LEAD:
        return leads
    if chosen.threshold is not None:
        sweep = working.sweep(chosen.column)
        own = np.sort(getattr(sweep, settings.cut_by)[sweep.eligible])
    elif settings.nominal_split != "multiway" and sum(len(c.branch or "") for c in node.children) > 2:
        own = np.sort(-working.groupings(chosen.column)[1])
    else:
        return leads
    return [*leads, *np.diff(own[-2:]).tolist()]


def is_clear(table: Table, settings: Settings) -> bool:
    """Whether the tree has two or three levels, and leaves nothing to a tie or a convention."""
    result = fit(table, settings)
    tree = result.grown
    if not 2 <= result.tree.depth[-1] <= tree.depth[-1] <= 3 or len(tree) - tree.leaves > MOST_SPLITS:
        return False
    heaviest = np.sort(tree.summary.tally[:, tree.tests.branches == 0], axis=0)
    if (heaviest[-1] == heaviest[-2]).any():  # an empty leaf, or one whose classes tie
        return False
    return all(min(leads_at(node)) >= LEAD for node in tree if not node.is_leaf)


def made_up(theme: str, numeric: bool, say: Words, dice: random.Random) -> Table:
    """Random rows, labelled by a rule of two tests so that there is a tree to find."""
    described = (column.split(": ") for column in say(f"themes.{theme}_columns").split("; "))
    *features, (target, classes) = [(name, values.split(", ")) for name, values in described]
    every = np.array(np.meshgrid(*(range(len(values)) for _, values in features))).reshape(len(features), -1)
    codes = every[:, dice.sample(range(every.shape[1]), dice.randint(10, 16))]
    columns = [
        Column.of_texts(name, (values[c] for c in codes[j])) for j, (name, values) in enumerate(features)
    ]
    tested = dice.sample(range(len(features)), len(features))
    if numeric:
        numbers = np.array([dice.randrange(10, 35, 4) for _ in codes[0]], dtype=float)
        j = dice.choice(tested[:2])
        columns[j], codes[j] = Column(say(f"themes.{theme}_number"), "numeric", numbers), numbers > 20
    labels = np.zeros(codes.shape[1], int)
    for value, second in enumerate(dice.sample([tested[1], dice.choice([None, tested[2]]), None], 3)):
        here = codes[tested[0]] == value
        labels[here] = dice.randrange(2) ^ (0 if second is None else codes[second, here] == dice.randrange(2))
    labels[dice.randrange(len(labels))] ^= dice.random() < 0.5  # life is not quite so tidy
    return Table((*columns, Column.of_texts(target, (classes[k] for k in labels))), target)


def contents(table: Table) -> tuple[tuple[str, ...], ...]:
    """What makes two tables the same exercise, whatever the order of their rows."""
    return tuple(sorted(tuple(c.text(row) or "" for c in table.columns) for row in range(len(table))))


def all_different(
    count: int, seed: int, draw: Callable[[random.Random], Table | None], failure: InputError
) -> Iterator[Table]:
    """Each table has dice of its own, so asking for more leaves the first ones as they were."""
    seen = set()
    for number in range(count):
        dice = random.Random(f"{seed}/{number}")
        drawn = (draw(dice) for _ in range(TRIES))
        table = next((t for t in drawn if t is not None and contents(t) not in seen), None)
        if table is None:
            raise failure
        seen.add(contents(table))
        yield table


def generated(
    settings: Settings, count: int, seed: int, say: Words, numeric: bool
) -> tuple[str, Iterator[Table]]:
    """A theme's title, and tables on that theme."""
    theme = THEMES[seed % len(THEMES)]

    def draw(dice: random.Random) -> Table | None:
        table = made_up(theme, numeric, say, dice)
        both = 0.25 <= table.target.cells.mean() <= 0.75
        return table if both and is_clear(table, settings) else None

    return say(f"themes.{theme}_title"), all_different(
        count, seed, draw, InputError("worksheets.no_clear_table")
    )


def is_long(table: Table) -> bool:
    return len(table) > MOST_ROWS


def changed(table: Table, count: int, seed: int) -> Iterator[Table]:
    """The table itself, then copies with a few cells changed; of a long table, samples of its rows."""
    drawn = 0

    def draw(dice: random.Random) -> Table:
        nonlocal drawn
        drawn += 1
        if is_long(table):
            return table.take(sorted(dice.sample(range(len(table)), SAMPLED_ROWS)))
        cells = {column.name: column.cells.copy() for column in table.columns}
        for _ in range(3 if drawn > 1 else 0):
            column = dice.choice([*table.features, table.target])
            known = column.cells[~np.isnan(column.cells)].tolist()
            cells[column.name][dice.randrange(len(table))] = dice.choice(known or [np.nan])
        return replace(table, columns=tuple(c.with_cells(cells[c.name]) for c in table.columns))

    return all_different(count, seed, draw, InputError("worksheets.too_few_variants", count=count))
