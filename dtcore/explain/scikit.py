"""The scikit-learn call that grows the same tree, where there is one."""

import numpy as np

from dtcore.settings import Settings
from dtcore.table import Table

SHARED = (
    *("splitter", "max_depth", "min_samples_split", "min_samples_leaf", "min_weight_fraction_leaf"),
    *("max_features", "random_state", "max_leaf_nodes", "min_impurity_decrease", "ccp_alpha"),
)
# With any of these changed from ID3's, the tree is one that scikit-learn can't grow.
FOREIGN = (
    *("choose_by", "cut_by", "average_gain_filter", "threshold", "mdl_correction", "weka_rules", "choices"),
    *("epsilon", "min_branch_weight", "min_cv", "collapse", "ccp_cost"),
)


def sklearn_call(settings: Settings, table: Table) -> str | None:
    """scikit-learn splits only numbers, two ways, and has another rule for missing cells."""
    own, plain = vars(settings), vars(Settings())
    two_way = all(column.kind == "numeric" or len(column.values) <= 2 for column in table.features)
    if (
        settings.criterion not in ("gini", "entropy", "squared_error")
        or settings.prune not in ("none", *["cost-complexity"] * bool(settings.ccp_alpha or not table.held))
        or any(own[name] != plain[name] for name in FOREIGN)
        or not two_way
        or any(np.isnan(column.cells).any() for column in table.features)
    ):
        return None
    given = ["criterion", *(name for name in SHARED if repr(own[name]) != repr(plain[name]))]
    model = "DecisionTreeRegressor" if table.is_regression else "DecisionTreeClassifier"
    return f"sklearn.tree.{model}({', '.join(f'{name}={own[name]!r}' for name in given)})"
