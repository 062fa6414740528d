"""Where a source prints another figure than the exact one for a built-in table, a note says so and why."""

import tomllib
from functools import cache
from typing import Any

from dtcore.datasets import FOLDER
from dtcore.explain.document import Block, Para
from dtcore.explain.style import Style
from dtcore.messages import Message
from dtcore.tree import Node


@cache
def printed_figures() -> dict[str, list[dict[str, Any]]]:
    return tomllib.loads((FOLDER / "printed.toml").read_text(encoding="utf-8"))


def book_notes(dataset: str | None, node: Node, style: Style) -> list[Block]:
    """One note for each source and cause. `dataset` is None for any table but an unedited built-in one."""
    settings, found = node.tree.settings, dict[tuple[str, str], list[Message]]()
    if node.tree.sample.table is not node.tree.sample.source:
        return []
    for figure in printed_figures().get(dataset or "", []):
        if (figure["criterion"], figure["path"]) != (settings.criterion, [list(test) for test in node.path]):
            continue
        if figure.get("nominal_split", "multiway") != settings.nominal_split or not node.candidates:
            continue
        measure = figure["measure"]
        term = (
            style.say("terms.threshold")
            if measure == "threshold"
            else style.term(settings.criterion, measure)
        )
        blanks = {
            "measure": term,
            "of": figure.get("of"),
            "printed": figure["printed"],
            "exact": figure["exact"],
        }
        key = "printed.figure_of" if "of" in figure else "printed.figure"
        found.setdefault((figure["source"], figure["cause"]), []).append(Message(key, blanks))
    return [
        Para(style.say(f"printed.{cause}", source=style.say(f"printed.{source}"), figures=figures), "note")
        for (source, cause), figures in found.items()
    ]
