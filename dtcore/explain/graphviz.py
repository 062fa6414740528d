"""Running Graphviz, which the pygraphviz package carries, and keeping users' text intact on the way."""

import re
import subprocess
import sys
import threading
from html import escape

from dtcore.messages import InputError

LOCK = threading.Lock()  # Graphviz keeps global state, and each browser's page runs in a thread of its own
LARGE = 150_000  # characters of DOT: about 250 nodes
APART = """import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog=sys.argv[2]))"""
UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def markup(text: str) -> str:
    """Text inside an HTML-like label, where a backslash still starts an escape."""
    return escape(UNPRINTABLE.sub(" ", text), quote=False).replace("\\", "\\\\").replace("]", "&#93;")


def quoted(lines: list[str]) -> str:
    """Lines of text as a DOT string."""
    safe = (
        UNPRINTABLE.sub(" ", x).replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"') for x in lines
    )
    return '"' + "\\n".join(safe) + '"'


def render(dot: str, format: str, layout: str = "dot") -> bytes:
    if len(dot) > LARGE:  # Graphviz would hold up every other thread, and so every other user's page
        command = [sys.executable, "-P", "-c", APART, format, layout]
        return subprocess.run(command, input=dot.encode(), capture_output=True, check=True).stdout

    import pygraphviz  # only here: text output starts faster without it

    with LOCK:
        graph = pygraphviz.AGraph(string=dot)
        try:
            return graph.draw(format=format, prog=layout)
        finally:
            graph.close()


def check_fonts(dot: str, font: str) -> None:
    """Refuse text that would come out as boxes. A letter is drawn as a glyph, a box as a loose path."""

    def boxed(text: str) -> bool:
        probe = f'graph {{ bgcolor=none; a [shape=plain fontname="{font}" label={quoted([text])}] }}'
        return b"<path" in render(probe, "svg:cairo").rpartition(b"</defs>")[2]

    characters = [c for c in dict.fromkeys("a" + dot) if c == "a" or not c.isascii()]
    if any(boxed("".join(characters[i : i + 500])) for i in range(0, len(characters), 500)):
        missing = (c for c in characters if boxed(c))
        raise InputError(
            "steps.no_font", characters="".join(c for c, _ in zip(missing, range(8), strict=False))
        )
