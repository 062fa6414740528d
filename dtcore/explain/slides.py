"""Every step's picture in one zip file, for slides."""

import io
import zipfile
from collections.abc import Mapping
from html import escape

from dtcore.explain.drawing import FONT, Drawing
from dtcore.explain.graphviz import check_fonts, render
from dtcore.explain.page import framed
from dtcore.explain.style import Style
from dtcore.fitting import Fit
from dtcore.messages import InputError
from dtcore.tree import Tree

MOST_NODES = 60  # more can't be read on a slide
SLIDE = ' dpi=192 size="10,5.625"'  # at most 1920 × 1080 pixels


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes: no entry carries the time."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def top(tree: Tree) -> range | None:
    return range(MOST_NODES) if len(tree) > MOST_NODES else None


def slides_zip(fit: Fit, style: Style) -> bytes:
    """SVG of each step, PNG too if this machine has the fonts, and a page that shows them all."""
    tree, say = fit.grown, style.say
    slides = {
        f"step-{step:02}": (
            say("exports.step", step=step),
            Drawing(tree, style, top(tree), step, keep_places=True),
        )
        for step in range(min(len(tree), MOST_NODES) + 1)
    }
    if any(pruning.tree is not pruning.start for pruning in fit.prunings):
        slides["pruned"] = say("exports.pruned"), Drawing(fit.tree, style, top(fit.tree))
    files = {f"svg/{name}.svg": drawing.picture("svg") for name, (_, drawing) in slides.items()}
    notes = [say("exports.top_only", shown=MOST_NODES, all=len(tree))] if top(tree) else []
    dots = {name: drawing.dot(SLIDE) for name, (_, drawing) in slides.items()}
    try:
        check_fonts("".join(dots.values()), FONT)
        files |= {f"png/{name}.png": render(dot, "png") for name, dot in dots.items()}
    except InputError:
        notes.append(say("exports.no_png"))

    html = [f"<h1>{escape(say('exports.slides'))}</h1>", *(f"<p>{escape(note)}</p>" for note in notes)]
    html += [
        f'<h2>{title}</h2><img alt="{title}" src="svg/{name}.svg">' for name, (title, _) in slides.items()
    ]
    return zipped(
        {"index.html": framed(say("exports.slides"), "\n".join(html), style, "slides").encode(), **files}
    )
