"""The algorithm's steps in words, for some settings, with the ones that a node carries out lit."""

from collections.abc import Iterator

from dtcore.explain.document import Code
from dtcore.explain.style import Style
from dtcore.settings import Settings
from dtcore.tree import Node

LIMITS = (
    "max_depth",
    "min_samples_split",
    "min_samples_leaf",
    "min_weight_fraction_leaf",
    "min_branch_weight",
    "max_leaf_nodes",
    "min_cv",
)
LEAST_SCORES = ("epsilon", "min_impurity_decrease")
UNNUMBERED = {"start": "", "nominal": "     ", "numeric": "     ", "prune": ""}  # and their indents


def pseudocode(settings: Settings, style: Style, node: Node | None = None) -> Code:
    """Only the steps that these settings call for."""
    steps = dict(_steps(settings, style))
    numbers = {name: f"{n}. " for n, name in enumerate((s for s in steps if s not in UNNUMBERED), 1)}
    lines = [(numbers | UNNUMBERED)[name] + text for name, text in steps.items()]
    lit = _carried_out(node) if node else set()
    return Code("\n".join(lines), frozenset(i for i, name in enumerate(steps) if name in lit))


def _in_force(settings: Settings, names: tuple[str, ...]) -> list[str]:
    values = {name: getattr(settings, name) for name in names}
    changed = {name: value for name, value in values.items() if value != getattr(Settings(), name)}
    return [f"{'ε' if name == 'epsilon' else name} = {value}" for name, value in changed.items()]


def _steps(settings: Settings, style: Style) -> Iterator[tuple[str, str]]:
    regression = settings.criterion in ("squared_error", "sdr")
    answer = style.say("pseudocode.mean" if regression else "pseudocode.majority")

    def say(key: str, measure: str = "gain", **blanks: object) -> str:
        term = style.term(settings.criterion, measure)
        return style.say(f"pseudocode.{key}", measure=term, answer=answer, **blanks)

    # With these criteria the books compare what remains, not what is gained. The winner is the same.
    remains = settings.criterion in ("gini", "error", "squared_error")
    measure, cut_by = (
        "conditional" if remains and m == "gain" else m for m in (settings.choose_by, settings.cut_by)
    )

    yield "start", say("start")
    if settings.nominal_split == "multiway":
        yield "empty", say("empty")
    yield "pure", say("pure")
    if limits := _in_force(settings, LIMITS):
        yield "limits", say("limits", limits=limits)
    yield "no_features", say("no_features")
    yield "score", say("score_drawn" if settings.max_features else "score", measure)
    if settings.splitter == "random":
        yield "numeric", say("random")
    else:
        yield "nominal", say(settings.nominal_split)
        yield "numeric", say("cut_charged" if settings.mdl_correction else "cut", cut_by)
    if settings.average_gain_filter:
        yield "filter", say("filter")
    if settings.weka_rules or settings.mdl_correction:
        yield "no_gain", say("no_gain")
    yield "choose", say("lowest" if measure == "conditional" else "highest", measure)
    if limits := _in_force(settings, LEAST_SCORES):
        yield "weak", say("weak", limits=limits)
    if settings.choices:
        yield "picked", say("picked")
    yield "split", say("split")
    rules = (
        ["collapse"] * settings.collapse + ["cost-complexity"] * bool(settings.ccp_alpha) + [settings.prune]
    )
    if names := [style.say(f"terms.prune_{rule}") for rule in dict.fromkeys(rules) if rule != "none"]:
        yield "prune", say("prune", rules=[name[0].lower() + name[1:] for name in names])


def _carried_out(node: Node) -> set[str]:
    reason = node.leaf_reason
    if reason is None:
        return {"picked", "split"} if node.pick else {"score", "filter", "choose", "split"}
    if reason in LIMITS:
        return {"limits"}
    if reason in LEAST_SCORES:
        return {"weak"}
    return {"prune" if reason in ("collapse", "ccp_alpha", "pruned") else reason}
