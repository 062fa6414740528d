"""The layers, the catalogues and the manual hang together."""

import ast
import re
from dataclasses import fields
from pathlib import Path
from string import Formatter

import pytest

from dtcore.messages import FOLDER, LANGUAGES, catalogue
from dtcore.settings import METHODS, Settings

ROOT = Path(__file__).parents[1]
LAYERS = ["dtcore", "dtcore.explain", "dtcore.teaching", "dtapp", "pages"]
TOPICS = sorted({path.stem for path in FOLDER.glob("*/*.toml")})


def layer(module):
    return max((i for i, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}.")), default=-1)


def imports():
    for path in (path for folder in ("dtcore", "dtapp", "pages") for path in (ROOT / folder).rglob("*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((module, prefix + alias.name) for alias in node.names)


def test_imports_point_down_except_for_a_notebooks_drawing():
    upward = [(module, used) for module, used in imports() if layer(used) > layer(module)]
    assert upward == [("dtcore.tree", "dtcore.explain.drawing.notebook_svg")]


def test_the_engine_never_imports_streamlit():
    users = {module.split(".")[0] for module, used in imports() if used.startswith("streamlit")}
    assert users == {"dtapp", "pages"}


@pytest.mark.parametrize("topic", TOPICS)
def test_every_language_has_the_same_sentences_with_the_same_blanks(topic):
    def blanks(lang):
        sentences = catalogue(lang, topic).items()
        return {key: {name for _, name, *_ in Formatter().parse(text) if name} for key, text in sentences}

    for lang in LANGUAGES:
        assert blanks(lang) == blanks("en")


def test_every_sentence_that_the_source_names_exists():
    named = re.compile(rf'(?:say|InputError|Message)\(\s*"({"|".join(TOPICS)})\.([\w-]+)"')
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("dt*/**/*.py"))
    keys = {key for source in sources for key in named.findall(source)}
    assert len(keys) > 200
    assert [(topic, name) for topic, name in keys if name not in catalogue("en", topic)] == []


def test_the_manual_describes_every_method_and_setting():
    manual = (ROOT / "docs/methods.md").read_text(encoding="utf-8")
    names = [*METHODS, *(field.name for field in fields(Settings))]
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("page", ["README.md", "README.zh.md", "docs/reference.md"])
def test_the_manuals_python_runs_and_prints_what_it_says(page, capsys):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)
