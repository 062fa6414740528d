"""A fitted tree, or its worked solution, in each format that can be saved."""

import json

from dtcore.explain.drawing import Drawing
from dtcore.explain.latex import to_latex
from dtcore.explain.markdown import to_markdown
from dtcore.explain.page import to_page
from dtcore.explain.program import python_source
from dtcore.explain.rules import rules_text
from dtcore.explain.slides import slides_zip
from dtcore.explain.steps import solution
from dtcore.explain.style import Style
from dtcore.explain.text import to_text
from dtcore.explain.weka import weka_text
from dtcore.fitting import Fit

ENDINGS = {
    **{"text": ".txt", "json": ".json", "md": ".md", "html": ".html", "tex": ".tex", "rules": ".rules"},
    **{
        "python": ".py",
        "dot": ".dot",
        "svg": ".svg",
        "png": ".png",
        "pdf": ".pdf",
        "weka": ".weka",
        "slides": ".zip",
    },
}
DOCUMENTS = {"text": to_text, "md": to_markdown, "html": to_page, "tex": to_latex}


def export(fit: Fit, format: str, style: Style, title: str, dataset: str | None = None) -> bytes:
    """`dataset` names an unedited built-in table, for the notes on what its book prints."""
    match format:
        case "dot" | "svg" | "png" | "pdf":
            return Drawing(fit.tree, style).picture(format)
        case "slides":
            return slides_zip(fit, style)
        case "json":
            text = json.dumps(fit.tree.to_dict(), ensure_ascii=False) + "\n"
        case "rules":
            text = rules_text(fit.tree, style)
        case "python":
            text = python_source(fit.tree)
        case "weka":
            text = weka_text(fit.tree)
        case _:
            text = DOCUMENTS[format](solution(fit, style, title, dataset), style)
    return text.encode()
