"""The books' trees, figures and pruning examples."""

import itertools

import numpy as np
import pandas as pd
import pytest
from reference import approx, entries, nested

import dtcore
from dtcore.cases import Cases
from dtcore.criteria import entropy
from dtcore.datasets import load
from dtcore.editing import add_row_numbers
from dtcore.evaluation import performance
from dtcore.pruning import error_based, weakest_link
from dtcore.settings import METHODS
from dtcore.working import Working

TREES = {entry["name"]: entry for entry in entries("textbook/trees.json")}


def solve(entry, **more):
    return dtcore.solve(
        entry["table"], entry["method"], choices=entry["choices"], **entry["settings"], **more
    )


def path_of(node):
    return [list(test) for test in node.path]


def test_job_hopping_gains_and_opening_case():
    tree = dtcore.grow("job_hopping")
    assert [round(c.gain, 3) for c in tree[0].candidates] == [0.247, 0.029, 0.152, 0.048]
    case = pd.DataFrame([["高", "互联网公司", "多", "远"]], columns=["工资涨幅", "公司性质", "加班", "距离"])
    assert list(tree.predict(case)) == ["是"]


@pytest.mark.parametrize("name", TREES)
def test_tree(shared, name):
    assert nested(solve(TREES[name]).tree[0]) == approx(TREES[name]["tree"])


def node_at(table, path, **settings):
    """The node at a path, whatever the method would have chosen on the way."""
    choices = [{"path": path[:i], "feature": feature} for i, (feature, _) in enumerate(path)]
    node = dtcore.grow(table, choices=choices, **settings).find(tuple(map(tuple, path)))
    assert path_of(node) == path
    return node


def computed(figure):
    quantity, feature, path, note = (
        figure["quantity"],
        figure["feature"],
        figure["path"],
        figure.get("note", ""),
    )
    if quantity == "other":
        quantity = note.split(":")[0]
    if quantity == "distribution_entropy":
        return entropy(np.array([float(p) for p in note.split("[")[1].split("]")[0].split(",")]))
    if figure["table"] is None:
        frame = pd.DataFrame({"x": [*"aaabbbbb", None], "y": list("nnnyyyyyy")})
        branch = dtcore.grow(frame)[1 if "with 3" in note else 2]
        return branch.weight % 1
    table = load(figure["table"])
    if quantity.startswith("row_id_"):
        return getattr(dtcore.grow(add_row_numbers(table, "id"))[0].candidates[0], quantity[7:])
    if figure["value"]:  # one value against the rest is a two-valued column
        own = table[feature]
        frame = {feature: own.cells == own.values.index(figure["value"]), "class": table.target.cells}
        table = dtcore.read_table(pd.DataFrame(frame), kinds={"class": "nominal"})
    method = "gini" if "gini" in quantity or "Gini index" in note else "id3"
    if figure["table"] == "lihang_regression":
        method = "cart"
    of_branch = quantity in ("known_entropy", "missing_weight") and path
    node = node_at(table, path[:-1] if of_branch else path, method=method)

    if feature is None:
        return {
            "entropy": lambda: node.impurity,
            "gini": lambda: node.impurity,
            "sd": lambda: node.impurity,
            "mean": lambda: node.prediction,
            "cv": lambda: node.impurity / node.prediction,
            "row_count": lambda: node.weight,
            "branch_share": lambda: node.weight / node.parent.weight,
            "class_share": lambda: node.counts[note.split("class ")[1].split(".")[0]] / node.weight,
        }[quantity]()
    candidate = next(c for c in node.candidates if c.feature == feature)
    if quantity == "candidate_threshold":
        thresholds = Working(node).sweep(candidate.column).thresholds
        return thresholds[np.argmin(abs(thresholds - figure["threshold"]))]
    if figure["threshold"] is not None and quantity not in ("threshold", "gain"):
        choice = {"path": [], "feature": feature, "threshold": figure["threshold"]}
        node = dtcore.grow(table, method, choices=[choice])[0]
        candidate = node.candidates[candidate.column]
    if candidate.gain is None:
        return {"gain": 0.0, "conditional_entropy": node.impurity}[quantity]
    parting = Working(node).parting(candidate)
    branch = parting.branches.index([path[-1][1]]) if of_branch else None
    known = Working(node).criterion.impurity(parting.known.tally)[0]
    return {
        "threshold": candidate.threshold,
        "split_info": candidate.split_info,
        "gain_ratio": candidate.gain_ratio,
        **dict.fromkeys(["gain", "sdr", "gini_reduction"], candidate.gain),
        **dict.fromkeys(["conditional_entropy", "gini_index", "weighted_sd"], candidate.conditional),
        "split_sse": candidate.conditional * node.weight,
        "left_mean": parting.summary.mean[0],
        "right_mean": parting.summary.mean[-1],
        "rho": parting.split.rho,
        "known_gain": known - candidate.conditional,
        "known_entropy": parting.impurity[branch] if of_branch else known,
        "missing_weight": parting.split.sizes[branch or 0] / parting.split.known,
    }[quantity]


def test_every_figure(shared):
    figures = entries("textbook/figures.json")
    assert len(figures) == 375
    assert [f for f in figures if computed(f) != pytest.approx(f["exact"], abs=1e-9)] == []


def examples(kind):
    found = [entry for entry in entries("textbook/pruning.json") if entry["kind"].startswith(kind)]
    assert found
    return found


def test_validation_pruning(shared):
    for entry in examples("validation"):
        ties = entry["name"].endswith("ties")
        fit = solve(
            TREES[entry["start"]], prune=entry["kind"], validation=entry["validation"], prune_ties=ties
        )
        steps = []
        for d in fit.prunings[0].decisions:
            if entry["kind"] == "validation-pre":
                steps.append((d.as_leaf, d.as_subtree, "split" if d.outcome == "keep" else "stop"))
            else:
                steps.append((d.as_subtree, d.as_leaf, d.outcome))
        assert steps == [
            (s["before"]["correct"], s["after"]["correct"], s["decision"]) for s in entry["steps"]
        ]
        assert [path_of(fit.grown[d.node]) for d in fit.prunings[0].decisions] == [
            s["path"] for s in entry["steps"]
        ]
        assert nested(fit.tree[0]) == entry["tree"]
        assert (
            f"{performance(fit.tree, Cases.validation(fit.tree.sample)):.1%}" == entry["accuracy"]["percent"]
        )


def test_loss_pruning(shared):
    for entry in examples("c-alpha"):
        fit = solve(TREES[entry["start"]], prune="loss", alpha=entry["alpha"])
        steps = [
            (path_of(fit.grown[d.node]), d.as_subtree, d.as_leaf, d.outcome)
            for d in fit.prunings[0].decisions
        ]
        assert steps == [
            (s["path"], approx(s["before"]["loss"]), approx(s["after"]["loss"]), s["decision"])
            for s in entry["steps"]
        ]
        assert nested(fit.tree[0]) == entry["tree"]


def test_weakest_link_pruning(shared):
    for entry in examples("weakest-link"):
        cost = {"G": "impurity", "m": "error", "s": "total"}[entry["cost"][0]]
        stump = {"table": entry["table"], "method": "cart", "choices": [], "settings": {"max_depth": 2}}
        start = TREES.get(entry["start"], stump)
        sequence = weakest_link.whole_sequence(solve(start, ccp_cost=cost).tree)
        groups = [list(cuts) for _, cuts in itertools.groupby(sequence.decisions, lambda cut: cut.alpha)]
        before = sequence.start
        for step, cuts in zip(entry["steps"][1:], groups, strict=True):
            costs = weakest_link.leaf_costs(before)
            parts = costs, before.over_leaves(costs), before.over_leaves(np.ones(len(before)))
            links = {
                n.path: weakest_link.link_strength(*(p[n.id] for p in parts)) for n in before if n.children
            }
            assert links == {tuple(map(tuple, link["path"])): approx(link["g"]) for link in step["links"]}
            assert cuts[0].alpha == approx(step["alpha"])
            assert sorted(path_of(sequence.start[cut.node]) for cut in cuts) == sorted(step["pruned"])
            before = solve(start, ccp_cost=cost, ccp_alpha=step["alpha"]).tree
            assert nested(before[0]) == approx(step["tree"])


def test_quinlans_error_estimates(shared):
    step = examples("error-based")[0]["steps"][0]
    for leaf in [*step["subtree_leaves"], step["as_leaf"]]:
        limit = error_based.binomial_limit(np.array([leaf["rows"]]), np.array([leaf["errors"]]), 0.25)
        assert limit[0] == approx(leaf["exact"])
    frame = pd.DataFrame({"vote": list("a" * 6 + "b" * 9 + "c"), "party": list("d" * 15 + "r")})
    (decision,) = dtcore.solve(frame, "c45", prune="error").prunings[0].decisions
    assert decision.as_subtree == approx(step["subtree_errors"]["exact"])
    assert (decision.as_leaf, decision.outcome) == (approx(step["leaf_errors"]["exact"]), "prune")


def test_j48s_surcharges():
    n, e = np.array([[6, 2.5, 1.2, 14, 100], [0, 0.4, 0.3, 5, 10]])
    surcharge = error_based.estimated_errors(np.stack([n - e, e]), METHODS["j48"]) - e
    assert surcharge == pytest.approx([1.237797, 1.015920, 0.635417, 1.761120, 2.749611], abs=1e-6)
