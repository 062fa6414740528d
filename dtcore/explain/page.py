"""A document as one HTML file that needs no network and prints to A4."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from dtcore.explain.document import Block, Heading
from dtcore.explain.html import CSS, to_html
from dtcore.explain.style import Style

PAGE_CSS = Path(__file__).with_name("page.css")


def to_page(blocks: Iterable[Block], style: Style, look: str = "") -> str:
    """The first heading is the title. `look` names a further class of `page.css`."""
    blocks = list(blocks)
    title = next((block.text for block in blocks if isinstance(block, Heading)), "TreeTutor")
    return framed(title, to_html(blocks, style), style, look)


def framed(title: str, html: str, style: Style, look: str = "") -> str:
    css = "".join(path.read_text(encoding="utf-8") for path in (CSS, PAGE_CSS))
    return f"""<!DOCTYPE html>
<html lang="{"zh-CN" if style.lang == "zh" else style.lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{css}</style>
</head>
<body class="doc {look}">
{html}
</body>
</html>
"""
