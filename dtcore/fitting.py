"""From a table to a finished tree: grow it, then prune it as the settings say."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtcore.builder import build
from dtcore.cases import Cases
from dtcore.editing import append_held
from dtcore.messages import InputError
from dtcore.pruning import error_based, loss, validation, weakest_link
from dtcore.pruning.best_first import best_first
from dtcore.pruning.decisions import Pruning
from dtcore.reading import read_cases, read_table
from dtcore.sample import Sample
from dtcore.settings import Choice, Settings, settings_for
from dtcore.table import Ints, Table
from dtcore.tree import Tree


@dataclass(frozen=True, eq=False)
class Fit:
    """A tree as it was grown, and each round of pruning that followed."""

    grown: Tree
    prunings: tuple[Pruning, ...] = ()

    @property
    def tree(self) -> Tree:
        return self.prunings[-1].tree if self.prunings else self.grown

    def then(self, pruning: Pruning) -> "Fit":
        return Fit(self.grown, (*self.prunings, pruning))

    @property
    def unused_choices(self) -> list[Choice]:
        """Choices whose node does not exist, is not split, or can't be split that way."""
        used = [pick.choice for pick in self.grown.picked.values()]
        return [choice for choice in self.grown.settings.choices if choice not in used]


def shuffled_by_class(table: Table, seed: int | None) -> Ints:
    """The usable rows, class by class, in a seeded random order. Taking every k-th is a stratified sample."""
    usable = ~np.isnan(table.target.cells) & (table.counts > 0)
    usable[list(table.off)] = False
    rows = np.random.default_rng(seed or 0).permutation(np.flatnonzero(usable))
    return rows[np.argsort(table.target.cells[rows], kind="stable")]


def with_validation_rows(table: Table, settings: Settings) -> Table:
    """The table with some rows held out: those already marked, or else a seeded stratified sample."""
    if table.held - table.off:
        return table
    rows = shuffled_by_class(table, settings.random_state)
    if len(rows) < 2:
        raise InputError("engine.too_few_to_hold_out")
    held = min(max(round(settings.validation_fraction * len(rows)), 1), len(rows) - 1)
    evenly = ((np.arange(held) + 0.5) * len(rows) / held).astype(int)
    return replace(table, held=frozenset(rows[evenly].tolist()))


def validation_cases(tree: Tree) -> Cases:
    cases = Cases.validation(tree.sample)
    if not len(cases):
        raise InputError("engine.no_validation_target", target=tree.sample.table.target_name)
    return cases


def by_cost_complexity(tree: Tree) -> Pruning:
    """Up to `ccp_alpha`. If that is not set and rows are held out, up to the α that does best on them."""
    sequence, alpha = weakest_link.whole_sequence(tree), tree.settings.ccp_alpha
    if not alpha and len(cases := Cases.validation(tree.sample)):
        merits = validation.merit_by_alpha(sequence, cases)
        alpha = max(reversed(merits), key=merits.__getitem__)  # among equals, the smallest tree
    return weakest_link.up_to(sequence, alpha)


RULES = {
    "validation-pre": lambda tree: validation.before_growing(tree, validation_cases(tree)),
    "validation-post": lambda tree: validation.after_growing(tree, validation_cases(tree)),
    "loss": loss.by_loss,
    "error": error_based.by_errors,
}


def fit(table: Table, settings: Settings) -> Fit:
    if settings.prune.startswith("validation"):
        table = with_validation_rows(table, settings)
    grown = build(Sample(table), settings)
    result = Fit(best_first(grown, settings.max_leaf_nodes) if settings.max_leaf_nodes else grown)
    if settings.collapse:
        result = result.then(error_based.collapse(result.tree))
    if settings.ccp_alpha or settings.prune == "cost-complexity":
        result = result.then(by_cost_complexity(result.tree))
    if settings.prune in RULES:
        result = result.then(RULES[settings.prune](result.tree))
    return result


def solve(
    table: Any, method: str = "id3", *, task: str | None = None, validation: Any = None, **changes: Any
) -> Fit:
    """Like `grow`, but returns the grown tree and the pruning decisions too."""
    table = table if isinstance(table, Table) else read_table(table)
    if task is not None:
        kinds = {"regression": "numeric", "classification": "nominal"}
        if task not in tuple(kinds):
            raise InputError("engine.bad_setting", name="task", value=task, needs=list(kinds))
        table = read_table(table, table.target_name, {table.target_name: kinds[task]})
    if validation is not None:
        table = append_held(table, read_cases(validation, table))
    result = fit(table, settings_for(method, changes, table.is_regression))
    for choice in result.unused_choices:
        path = choice.to_dict()["path"] or "[]"
        raise InputError("engine.unused_choice", feature=choice.feature, path=path)
    return result


def grow(table: Any, method: str = "id3", **settings: Any) -> Tree:
    """The finished tree for a table, pruned if the method or the settings say so.

    >>> grow("mitchell_playtennis")[0].feature
    'Outlook'
    """
    return solve(table, method, **settings).tree
