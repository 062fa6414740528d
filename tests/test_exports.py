"""The worked solution as a page, as Markdown, as LaTeX and as pictures; and the pseudocode."""

import io
import re
import zipfile
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import dtcore
from dtcore.explain import slides
from dtcore.explain.document import Formula, Frac, Grid, Name, Para, Row
from dtcore.explain.latex import to_latex
from dtcore.explain.markdown import to_markdown
from dtcore.explain.page import to_page
from dtcore.explain.pseudocode import pseudocode
from dtcore.explain.steps import solution
from dtcore.explain.style import Style
from dtcore.messages import InputError
from dtcore.settings import METHODS

EN = Style()


def export(render, table, method="id3", style=EN):
    return render(solution(dtcore.solve(table, method), style, "Title"), style)


def pictures(table, method="id3"):
    archive = zipfile.ZipFile(io.BytesIO(slides.slides_zip(dtcore.solve(table, method), EN)))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("render", [to_page, to_markdown, to_latex])
def test_every_format_holds_the_books_figures(render):
    text = export(render, "mitchell_playtennis", "c45")
    assert all(figure in text for figure in ("0.940", "0.694", "0.247", "1.577", "0.156", "Overcast"))


def test_the_page_asks_for_nothing_outside_itself_and_keeps_markup_as_text(shared):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(page := export(to_page, shared / "cases" / "special_characters.csv"))
    assert "svg" in dict(tags) and not {"script", "link", "img", "class"} & dict(tags).keys()
    assert not any({"src", "href"} & attributes.keys() for _, attributes in tags) and "url(" not in page
    assert "<b>big</b>" in texts and "size: A4" in page


def test_markdown_has_tex_formulas_and_keeps_users_text_out_of_them():
    half = Frac("1", "2")
    blocks = [
        Formula([("Gain(D, ", Name("leaf_size"), ")"), ("−", half, " log₂ ", half)]),
        Formula([("H(D|", Name("$<b>"), ")"), "1"]),
        Grid(["a|b", "H"], [Row(["[x](y)", Formula(["|D|", "2"])])]),
        Para("1. *not* a list"),
    ]
    assert to_markdown(blocks, EN).split("\n\n") == [
        "$$\n" + r"\mathrm{Gain}(D, \text{leaf}\_\text{size}) = -\frac{1}{2} \log _{2} \frac{1}{2}" + "\n$$",
        r"H(D\|\$\<b\>) = 1",
        "\n".join([r"| a\|b | H |", "| --- | --- |", r"| \[x\](y) | $\vert D\vert = 2$ |"]),
        r"1\. \*not\* a list" + "\n",
    ]


@pytest.mark.parametrize("method", ["j48", "cart", "c45-zhou"])
@pytest.mark.parametrize("table", ["quinlan_golf_missing", "special_characters"])
def test_english_latex_is_balanced_and_needs_no_unusual_letter(shared, table, method):
    source = shared / "cases" / f"{table}.csv" if table == "special_characters" else table
    tex = export(to_latex, source, method, Style(notation="zhou"))
    body = re.sub(r"\\[^a-zA-Z]", "", tex.split(r"\begin{document}")[1])
    assert body.count("{") == body.count("}") and body.count("$") % 2 == 0 and not set("%#") & set(body)
    assert {c for c in body if not c.isascii()} <= set("·›…–“”") and "ctex" not in tex
    assert body.count(r"\node[box") == len(dtcore.grow(source, method))


def test_latex_loads_chinese_for_a_chinese_table_in_any_language():
    assert "{ctex}" in export(to_latex, "zhou_watermelon_2.0")


def test_every_step_has_a_picture_and_the_nodes_keep_their_places():
    files, outlines = pictures("mitchell_playtennis"), []
    for step in range(9):
        svg = ElementTree.fromstring(files[f"svg/step-{step:02}.svg"])
        nodes = {g.get("id"): g.find("{*}path").get("d") for g in svg.iterfind(".//{*}g[@class='node']")}
        outlines.append(nodes)
    assert [len(nodes) for nodes in outlines] == [1, 4, 6, 6, 8, 8, 8, 8, 8]
    assert all(nodes.items() <= outlines[-1].items() for nodes in outlines)
    assert b"Outlook" not in files["svg/step-00.svg"] and b"Outlook" in files["svg/step-01.svg"]
    assert len({files[f"png/step-{step:02}.png"][:24] for step in range(9)}) == 1  # one size


def test_without_a_font_the_slides_are_svg_and_say_why(monkeypatch):
    def no_font(dot, font):
        raise InputError("steps.no_font", characters="纹")

    monkeypatch.setattr(slides, "check_fonts", no_font)
    files = pictures("lihang_loan")
    assert "有工作" in files["svg/step-05.svg"].decode() and b"no PNG" in files["index.html"]
    assert not any(name.endswith(".png") for name in files)


def test_slides_of_a_large_tree_show_its_top_and_the_pruned_tree(monkeypatch):
    monkeypatch.setattr(slides, "MOST_NODES", 3)
    files = pictures("zhou_watermelon_2.0", "j48")
    assert [name for name in files if name.endswith(".svg")][-2:] == ["svg/step-03.svg", "svg/pruned.svg"]
    assert b"show its first 3" in files["index.html"]


def lit(tree, node):
    code = pseudocode(tree.settings, EN, tree[node])
    return " ".join(code.text.split("\n")[i] for i in sorted(code.lit))


def test_the_line_being_carried_out_is_lit():
    tree = dtcore.grow("mitchell_playtennis", max_depth=1)
    assert "highest gain" in lit(tree, 0) and "leaf" not in lit(tree, 0)
    assert "max_depth = 1" in lit(tree, 1) and "all rows agree" in lit(tree, 2)
    assert "ε = 0.5" in lit(dtcore.grow("mitchell_playtennis", epsilon=0.5), 0)
    assert not pseudocode(tree.settings, EN).lit


@pytest.mark.parametrize("method", METHODS)
def test_every_node_of_every_method_lights_a_line(method):
    tree = dtcore.grow("zhou_watermelon_2.0", method)
    assert all(pseudocode(tree.settings, Style("zh"), node).lit for node in tree)
    assert ("average" in pseudocode(tree.settings, EN).text) == (method in ("c45-zhou", "j48"))
