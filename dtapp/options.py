"""The settings menu: how the working is written, and how the tree is grown."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtapp.desk import Desk
from dtapp.typed import setting_text, setting_value
from dtapp.widgets import action, bound, picker, plain
from dtcore.criteria import CRITERIA
from dtcore.explain.scikit import sklearn_call
from dtcore.explain.style import MOST_DECIMALS, NOTATIONS
from dtcore.messages import InputError, Words
from dtcore.settings import OPTIONS, SWITCHES, Settings

CHOOSING = (
    *(
        "criterion",
        "choose_by",
        "cut_by",
        "nominal_split",
        "threshold",
        "splitter",
        "max_features",
        "random_state",
    ),
    *("average_gain_filter", "missing_outcome", "mdl_correction", "weka_rules"),
)
STOPPING = (
    *(
        "max_depth",
        "epsilon",
        "min_samples_split",
        "min_samples_leaf",
        "max_leaf_nodes",
        "min_impurity_decrease",
    ),
    *("min_weight_fraction_leaf", "min_branch_weight", "ccp_alpha", "min_cv", "budget", "prune"),
)


def menu(desk: Desk) -> None:
    say = desk.say

    def restyle(name: str, value: Any) -> None:
        desk.style = replace(desk.style, **{name: value})

    with st.container(width=560):
        display, stopping, choosing = st.tabs(
            [say(f"settings.{tab}") for tab in ("display", "stopping", "choosing")]
        )
        with display:
            decimals = bound("decimals", desk.style.decimals, partial(restyle, "decimals"))
            st.number_input(say("settings.decimals"), 1, MOST_DECIMALS, **decimals)
            books = {name: f"{say(f'settings.notation_{name}')}: {symbols(name)}" for name in NOTATIONS}
            picker(
                say("settings.notation"), "notation", books, desk.style.notation, partial(restyle, "notation")
            )
        with suppress(InputError):  # the page says why the method does not suit the table
            for tab, names in ((stopping, STOPPING), (choosing, CHOOSING)):
                with tab:
                    fields("set", names, desk.settings, say, lambda name, value: desk.change(**{name: value}))
            if call := sklearn_call(desk.settings, desk.table):
                st.code(call, wrap_lines=True)
        if desk.changes:
            action(desk, say("settings.reset"), lambda: desk.set_changes({}))


def changed(desk: Desk) -> str:
    """The settings that are not the method's own, to be kept in sight."""
    picks = desk.changes.get("choices", ())
    texts = [f"{name} = {value}" for name, value in desk.changes.items() if name != "choices"]
    texts += [desk.say("app.picks", n=len(picks))] * bool(picks)
    return desk.say("common.comma").join(texts[:3] + ["…"] * (len(texts) > 3))


def symbols(notation: str) -> str:
    names = (symbol.partition("(")[0].replace("[", "_").replace("]", "") for symbol in NOTATIONS[notation])
    return ", ".join(dict.fromkeys(names))


def fields(
    key: str, names: Iterable[str], settings: Settings, say: Words, on_change: Callable[[str, Any], object]
) -> None:
    """A widget for each of some settings, two abreast."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name in names:
            value, report = getattr(settings, name), partial(on_change, name)
            label = f"{plain(say(f'settings.{name}'))} `{name}`"
            if name in SWITCHES:
                st.checkbox(label, width=260, **bound(f"{key}-{name}", value, report))
            elif name in OPTIONS:
                picker(label, f"{key}-{name}", titles(name, settings, say), value, report, width=260)
            else:  # as text, since 1 is a number of rows where 1.0 is a fraction
                typed = bound(f"{key}-{name}", setting_text(value), partial(report_typed, report))
                st.text_input(label, placeholder=say("settings.unset"), width=260, **typed)


def report_typed(report: Callable[[Any], object], text: str) -> None:
    report(setting_value(text))


def titles(name: str, settings: Settings, say: Words) -> dict[str, str]:
    if name == "criterion":
        regression = bool(CRITERIA[settings.criterion].power)
        return {
            key: say(f"terms.impurity_{key}") for key, c in CRITERIA.items() if bool(c.power) == regression
        }
    topic = "terms.prune" if name == "prune" else "settings.option"
    return {option: say(f"{topic}_{option}") for option in OPTIONS[name]}
