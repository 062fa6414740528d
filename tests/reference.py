"""Reading the reference data, and comparing trees with it."""

import json
from pathlib import Path

import pytest

from dtcore.picks import label

SHARED = Path(__file__).parents[2] / "shared"


def entries(name):
    """A reference file's entries, as test parameters. Without it, a stand-in lets `shared` say why."""
    path = SHARED / name
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else [{"name": "no reference data"}]


def nested(node):
    """A tree in the form of trees.json."""
    if node.is_leaf:
        return node.prediction
    cut = {} if node.threshold is None else {"threshold": node.threshold}
    return {"feature": node.feature, **cut, "branches": {label(c.branch): nested(c) for c in node.children}}


def approx(tree):
    if isinstance(tree, dict):
        return {key: approx(value) for key, value in tree.items()}
    return pytest.approx(tree, abs=1e-9) if isinstance(tree, float) else tree
