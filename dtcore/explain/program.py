"""The tree as a Python module. Users' names and values get into it only through `repr`, as literals."""

from dtcore.explain.weka import depth_first
from dtcore.tree import Node, Tree

# Python refuses deep nesting, and nobody reads it: a larger tree is written only as a table of nodes.
MOST_NODES, MOST_LEVELS = 300, 20

START = '''\
"""A decision tree, written by TreeTutor."""

import math
import re
import unicodedata


def predict(row):
    """The tree's answer for one row: a mapping from column names to values."""
    x = {name: read(row[name], values) for name, values in FEATURES.items()}
'''

VOTE = '''\
def weigh(x):
    """The class with the highest probability. A tie goes to the first."""
    p = dict.fromkeys(CLASSES, 0.0)
    for share, counts in endings(x):
        for name, count in counts.items():
            p[name] += share * count / sum(counts.values())
    return next(name for name in CLASSES if p[name] >= max(p.values()) * (1 - 1e-9))
'''

AVERAGE = '''\
def weigh(x):
    """The weighted mean of the answers that the row reaches."""
    return sum(share * mean for share, mean in endings(x))
'''

HELPERS = r'''
def endings(x):
    """Where a row ends: (its share there, that node's answer)."""
    pending = [(0, 1.0)]
    while pending:
        node, share = pending.pop()
        _, answer, feature, threshold, children = NODES[node]
        value = x.get(feature)
        if not children:
            yield share, answer
        elif value != value:  # missing: down every branch, in proportion to its training rows
            rows = {child: NODES[child][0] for child in children.values()}
            total = sum(rows.values())
            parts = {child: n / total if total else 1 / len(rows) for child, n in rows.items()}
            pending += [(child, share * part) for child, part in parts.items() if part > MARGIN]
        elif threshold is not None:
            pending.append((children[">" if value - threshold > MARGIN else "<="], share))
        elif value in children:
            pending.append((children[value], share))
        else:  # a value that has no branch: this node answers
            yield share, answer


def read(cell, values):
    """A cell as a number or, if the feature has `values`, as one of them. NaN is missing."""
    text = str(cell).strip()
    if cell is None or text in ("", "?", "？", "<NA>") or cell != cell:
        return math.nan
    if values is None:
        return math.nan if text.lower() in ("na", "n/a", "#n/a", "nan", "null") else number(text)
    if text in values:
        return text
    for key in (spelling, meaning):
        alike = [value for value in values if key(value) == key(text)]
        if len(alike) == 1:
            return alike[0]
    return text


def spelling(text):
    """Width, spacing, curly quotes and a full stop don't count. Nor does case, except as in Aa."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    text = re.sub("[–—]", "-", re.sub("[“”]", '"', re.sub("[‘’]", "'", text)))
    text = text.rstrip(".。") if text[-2:-1].isalnum() else text
    return text if re.fullmatch(r"(?:([a-z])\1)+", text.casefold()) else text.casefold()


def meaning(text):
    """True, 1, 1.0 and 01 are one value."""
    try:
        return float({"true": "1", "false": "0"}.get(text.lower(), text))
    except ValueError:
        return text


def number(text):
    """A number, without its currency, thousands separators or unit."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return float(meaning(re.sub(r"[$€£¥, ]|(?<=\d) ?\D+$", "", text)))
'''


def condition_code(node: Node) -> str:
    """The condition of the branch that leads to a node. A missing value, NaN, meets none."""
    parent, branch = node.tree[node.tree.parent[node.id]], node.branch or ""
    cell = f"x[{parent.feature!r}]"
    if isinstance(branch, list):
        return f"{cell} == {branch[0]!r}" if len(branch) == 1 else f"{cell} in {branch!r}"
    # J48 sends a value that is only just above the threshold to the left: `endings` settles those.
    margin = f" + {node.tree.settings.tolerance!r}" if branch == ">" and node.tree.tests.margin else ""
    return f"{cell} {branch} {parent.threshold!r}{margin}"


def if_else(tree: Tree) -> list[str]:
    lines = []
    for node in depth_first(tree):
        indent = "    " * node.depth
        if node.parent:
            word = "if" if node.id == node.parent.children[0].id else "elif"
            lines.append(f"{indent}{word} {condition_code(node)}:")
        if node.is_leaf:
            lines.append(f"{indent}    return {node.prediction!r}")
    return lines


def plain(weight: float) -> float:
    return int(weight) if weight.is_integer() and weight < 1e15 else weight


def node_code(node: Node) -> str:
    children: dict[str, int] = {}
    for child in node.children:
        branch = child.branch or ""
        children |= dict.fromkeys([branch] if isinstance(branch, str) else branch, child.id)
    voter = node
    while not voter.weight and voter.parent:  # an empty node answers as its parent does
        voter = voter.parent
    counts = {name: plain(count) for name, count in voter.counts.items() if count}
    return repr((plain(node.weight), counts or node.prediction, node.feature, node.threshold, children))


def python_source(tree: Tree) -> str:
    """A module whose `predict(row)` answers as the tree does. It needs only the standard library."""
    sample = tree.sample
    body = ["    return weigh(x)"]
    if len(tree) <= MOST_NODES and len(tree.levels) <= MOST_LEVELS:
        body = if_else(tree) + [f"{body[0]}  # a value on the way is missing, or has no branch"] * (
            len(tree) > 1
        )
    used = [sample.features[j] for j in sorted(set(tree.tests.feature[tree.tests.branches > 0].tolist()))]
    values = {f.name: None if f.holds_numbers else list(sample.source[f.name].values) for f in used}
    data = [
        "# The values of each feature that is tested; None for numbers.",
        "FEATURES = {",
        *(f"    {name!r}: {own!r}," for name, own in values.items()),
        "}",
        *([f"CLASSES = {list(sample.classes)!r}"] if sample.classes else []),
        f"MARGIN = {float(tree.tests.margin)!r}  # so little above a threshold still counts as equal to it",
        "# Node by node: training rows, answer, feature, threshold, and the node that each branch leads to.",
        "NODES = [",
        *(f"    {node_code(node)}," for node in tree),
        "]",
    ]
    parts = [START + "\n".join(body), "\n".join(data), VOTE if sample.classes else AVERAGE, HELPERS]
    return "\n\n\n".join(part.strip("\n") for part in parts) + "\n"
