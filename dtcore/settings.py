"""How a tree is grown. ID3, C4.5 and CART are presets of one Settings, not three programs."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any

from dtcore.criteria import CRITERIA
from dtcore.messages import InputError, Message

Path = tuple[tuple[str, str], ...]  # a node's address: (feature, branch) for each test from the root


@dataclass(frozen=True)
class Choice:
    """A split picked by hand."""

    path: Path
    feature: str
    threshold: float | None = None

    @classmethod
    def parse(cls, given: Any) -> "Choice":
        if isinstance(given, Choice):
            return given
        try:
            path = tuple(
                (str(feature), "|".join(sorted(value)) if isinstance(value, list | tuple) else str(value))
                for feature, value in given["path"]
            )
            threshold = given.get("threshold")
            return cls(path, str(given["feature"]), None if threshold is None else float(threshold))
        except (TypeError, KeyError, ValueError, AttributeError, IndexError, OverflowError):
            raise InputError("engine.choice_form", given=repr(given)[:80]) from None

    def to_dict(self) -> dict[str, Any]:
        cut = {} if self.threshold is None else {"threshold": self.threshold}
        return {"path": [list(test) for test in self.path], "feature": self.feature, **cut}


@dataclass(frozen=True)
class Settings:
    """docs/methods.md describes each setting. The defaults are ID3."""

    method: str = "id3"
    # Scoring and choosing
    criterion: str = "entropy"
    choose_by: str = "gain"
    cut_by: str = "gain"
    average_gain_filter: bool = False
    missing_outcome: bool = True
    nominal_split: str = "multiway"
    threshold: str = "midpoint"
    mdl_correction: bool = False
    weka_rules: bool = False
    splitter: str = "best"
    max_features: int | float | str | None = None
    random_state: int | None = None
    choices: tuple[Choice, ...] = ()
    # Stopping
    epsilon: float = 0.0
    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_weight_fraction_leaf: float = 0.0
    min_branch_weight: float = 0.0
    max_leaf_nodes: int | None = None
    min_impurity_decrease: float = 0.0
    min_cv: float = 0.0
    budget: float = 1.0
    # Pruning
    collapse: bool = False
    prune: str = "none"
    validation_fraction: float = 0.3
    prune_ties: bool = False
    alpha: float = 1.0
    ccp_alpha: float = 0.0
    ccp_cost: str = "impurity"
    confidence: float = 0.25
    error_limit: str = "binomial"
    subtree_raising: bool = True

    @property
    def tolerance(self) -> float:
        """Scores closer than this are tied: sums in another order differ in their last digits."""
        return 1e-6 if self.weka_rules else 1e-9


QUINLAN = Settings(choose_by="gain_ratio", average_gain_filter=True)
METHODS = {
    "id3": Settings(),
    "c45": Settings("c45", choose_by="gain_ratio", cut_by="gain_ratio", missing_outcome=False),
    "c45-zhou": replace(QUINLAN, method="c45-zhou"),
    "j48": replace(
        QUINLAN,
        method="j48",
        threshold="data-value",
        mdl_correction=True,
        weka_rules=True,
        min_branch_weight=2,
        collapse=True,
        prune="error",
        error_limit="normal",
    ),
    "cart": Settings("cart", criterion="gini", nominal_split="subsets"),
    "cart-lihang": Settings("cart-lihang", criterion="gini", nominal_split="one-vs-rest"),
    "gini": Settings("gini", criterion="gini"),
}

OPTIONS = {
    "criterion": tuple(CRITERIA),
    "choose_by": ("gain", "gain_ratio"),
    "cut_by": ("gain", "gain_ratio"),
    "nominal_split": ("multiway", "subsets", "one-vs-rest"),
    "threshold": ("midpoint", "data-value"),
    "splitter": ("best", "random"),
    "prune": ("none", "validation-pre", "validation-post", "loss", "cost-complexity", "error"),
    "ccp_cost": ("impurity", "error", "total"),
    "error_limit": ("binomial", "normal"),
}
# Friedman's improvement, |L||R|/|D| · (mean of L - mean of R)², is the fall in squared error.
SKLEARN_CRITERIA = {"log_loss": "entropy", "friedman_mse": "squared_error"}
SWITCHES = tuple(field.name for field in fields(Settings) if field.type is bool)


def _whole(x: Any, least: int) -> bool:
    return isinstance(x, int) and not isinstance(x, bool) and least <= x < 2**62


def _number(x: Any, most: float = 1e300) -> bool:
    return isinstance(x, int | float) and not isinstance(x, bool) and 0 <= x <= most


def _fraction(x: Any) -> bool:
    return isinstance(x, float) and 0 < x <= 1


# The numeric settings that need more than "a number from 0 up". `engine.needs_<name>` says the same in words.
RANGES: dict[str, Callable[[Any], bool]] = {
    "max_features": lambda x: x in (None, "sqrt", "log2") or _whole(x, 1) or _fraction(x),
    "random_state": lambda x: x is None or _whole(x, 0),
    "max_depth": lambda x: x is None or _whole(x, 0),
    "min_samples_split": lambda x: _whole(x, 2) or _fraction(x),
    "min_samples_leaf": lambda x: _whole(x, 1) or (_fraction(x) and x < 1),
    "min_weight_fraction_leaf": lambda x: _number(x, 0.5),
    "max_leaf_nodes": lambda x: x is None or _whole(x, 2),
    "validation_fraction": lambda x: _fraction(x) and x < 1,
    "confidence": lambda x: _number(x, 0.5) and x >= 1e-6,
}


def checked(name: str, value: Any) -> Any:
    names = [field.name for field in fields(Settings)][1:]
    if name not in names:
        raise InputError("engine.unknown_setting", name=name, names=names)
    if name == "choices":
        several = value if isinstance(value, list | tuple) else [value] if value else []
        return tuple(map(Choice.parse, several))
    if isinstance(value, Real) and not isinstance(value, bool):  # NumPy's numbers too
        value = int(value) if isinstance(value, Integral) else float(value)
    if name in OPTIONS:
        value = SKLEARN_CRITERIA.get(str(value), value) if name == "criterion" else value
        fits, needs = value in OPTIONS[name], Message("engine.needs_option", {"options": OPTIONS[name]})
    elif name in SWITCHES:
        fits, needs = isinstance(value, bool), Message("engine.needs_switch")
    else:
        fits = RANGES.get(name, _number)(value)
        needs = Message(f"engine.needs_{name if name in RANGES else 'number'}")
    if not fits:
        raise InputError("engine.bad_setting", name=name, value=repr(value)[:40], needs=needs)
    return value


def settings_for(method: str, changes: Mapping[str, Any], regression: bool = False) -> Settings:
    """The method's preset with some settings changed, each of them checked."""
    if not isinstance(method, str) or method.lower() not in METHODS:
        raise InputError("engine.unknown_method", method=method, methods=list(METHODS))
    preset = METHODS[method.lower()]
    if regression:
        preset = replace(preset, criterion="sdr" if preset.criterion == "entropy" else "squared_error")
    settings = replace(preset, **{name: checked(name, value) for name, value in changes.items()})
    if regression and ("gain_ratio" in (settings.choose_by, settings.cut_by) or settings.mdl_correction):
        raise InputError("engine.no_regression", method=settings.method)
    if regression and (settings.prune == "error" or settings.collapse or settings.ccp_cost == "error"):
        raise InputError("engine.no_errors_to_count")
    if bool(CRITERIA[settings.criterion].power) != regression:
        fitting = [name for name, criterion in CRITERIA.items() if bool(criterion.power) == regression]
        raise InputError("engine.criterion_task", criterion=settings.criterion, options=fitting)
    return settings


def row_count(setting: int | float, rows: float) -> int:
    """A number of rows, given as such or, as scikit-learn allows, as a fraction of the table."""
    return setting if isinstance(setting, int) else math.ceil(setting * rows)
