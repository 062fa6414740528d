"""What would flip a split, checked by making every single edit and growing the tree again."""

import pytest
from mixed_tables import mixed_table

from dtcore import grow, read_table
from dtcore.flips import Edit, flips


def winner_after(edit, node, method):
    after = grow(edit.made_in(node.tree.sample.source), method, prune="none", collapse=False).find(node.path)
    return after.feature if after.depth == node.depth else None


def every_edit(table):
    for row in range(len(table)):
        yield Edit(row)
        for column in (*table.features, table.target):
            yield from (Edit(row, column.name, value) for value in column.values if value != column.text(row))


@pytest.mark.parametrize(
    ("name", "method"),
    [("mitchell_playtennis", method) for method in ("id3", "c45", "j48", "cart")] + [("lihang_loan", "id3")],
)
def test_on_a_nominal_table_every_flip_is_found(name, method):
    table = read_table(name)
    tree = grow(table, method, prune="none", collapse=False)
    for node in [node for node in tree if not node.is_leaf][:2]:
        winners = {edit: winner_after(edit, node, method) for edit in every_edit(table)}
        expected = {edit: winner for edit, winner in winners.items() if winner not in (None, node.feature)}
        result = flips(node)
        assert result.complete and result.found == expected


def test_with_numbers_and_missing_cells_every_suggestion_is_true():
    suggested = 0
    for seed, method in enumerate(["id3", "c45", "c45-zhou", "cart", "gini", "cart-lihang"]):
        tree = grow(mixed_table(seed, regression=seed == 3), method)
        node = [node for node in tree if not node.is_leaf][seed % 2]
        for edit, winner in list(flips(node).found.items())[::4]:
            assert winner_after(edit, node, method) == winner != node.feature
            suggested += 1
    assert suggested > 20


def test_a_split_that_no_edit_flips_has_no_suggestions():
    result = flips(grow(read_table(b"a,b,y\n" + b"p,r,yes\np,s,yes\nq,r,no\nq,s,no\n" * 4))[0])
    assert result.complete and not result.found
