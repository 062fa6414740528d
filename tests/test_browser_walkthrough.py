"""The walkthrough page in Chromium. The figures are Mitchell's, or worked by hand."""

import io
import re
from xml.etree import ElementTree

import pytest
from browser import ROOT, cell, choose, downloaded, menu, panel, press, settle, upload
from PIL import Image
from playwright.sync_api import expect

TENNIS = (ROOT / "datasets" / "mitchell_playtennis.csv").read_bytes()


def tree(page):
    return page.get_by_test_id("tree")


def scores(page, feature):
    return page.locator(f'tr[data-value="{feature}"]')


def test_a_teacher_uploads_steps_edits_and_saves_the_picture(visit):
    page = visit()
    upload(page, "tennis.csv", TENNIS)
    expect(page.locator(".st-key-reading")).to_contain_text("tennis.csv: 14 rows")
    for _ in range(8):
        page.get_by_role("button", name="Next", exact=True).click()
    expect(tree(page)).to_have_attribute("data-step", "8")
    expect(tree(page).locator(".node")).to_have_count(8)

    picture = ElementTree.fromstring(downloaded(page, "SVG"))
    texts = {text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")}
    assert {"Outlook", "Humidity", "Wind", "Overcast", "Yes", "No"} <= texts
    png = Image.open(io.BytesIO(downloaded(page, "PNG"))).convert("RGB")
    pixels = {colour: count for count, colour in png.getcolors(1 << 24)}
    assert png.width > 600 and pixels[0xE6, 0x9F, 0x00] > 1000 and pixels[0x56, 0xB4, 0xE9] > 1000
    assert downloaded(page, "DOT").count(b"->") == 7

    tree(page).locator('[data-node="0"]').click()
    expect(scores(page, "Outlook")).to_contain_text("0.247")
    cell(page, "PlayTennis", 1).fill("Yes")
    page.keyboard.press("Enter")
    # H(10, 4) - 5/14 H(3, 2) - 5/14 H(3, 2) = 0.8631 - 0.6935
    expect(scores(page, "Outlook")).to_contain_text("0.170")
    expect(panel(page)).to_contain_text(re.compile(r"0\.247\s*→\s*0\.170"))
    expect(tree(page)).to_have_attribute("data-step", "1")


def test_a_chinese_browser_opens_on_job_hopping_and_can_switch(visit):
    page = visit(locale="zh-CN")
    for gain in ("0.247", "0.029", "0.152", "0.048"):
        expect(panel(page)).to_contain_text(gain)
    press(page, "下一步")
    assert "工资涨幅" in downloaded(page, "SVG").decode()
    page.get_by_text("English").click()
    expect(panel(page)).to_contain_text("工资涨幅 has the highest gain")


def test_keys_and_levels_move_the_step_and_nodes_keep_their_places(visit):
    page = visit("/?data=mitchell_playtennis&method=c45&step=1&lang=en")
    expect(panel(page)).to_contain_text("Outlook has the highest gain ratio, 0.156")
    place = tree(page).locator('[data-node="3"] path').bounding_box()
    moves = {
        "PageDown": 2,
        "ArrowRight": 3,
        "ArrowLeft": 2,
        "ArrowDown": 4,
        "End": 8,
        "ArrowUp": 4,
        "PageUp": 3,
    }
    for key, step in moves.items():
        page.keyboard.press(key)
        expect(tree(page)).to_have_attribute("data-step", str(step))
    assert tree(page).locator('[data-node="3"] path').bounding_box() == place
    press(page, "Zoom in")
    assert tree(page).locator('[data-node="3"] path').bounding_box()["width"] > 1.2 * place["width"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_projector_shows_all_without_scrolling_and_nothing_is_fetched_from_outside(visit, server, theme):
    page = visit("/?data=zhou_watermelon_3.0&step=1", color_scheme=theme)
    for part in (tree(page), page.get_by_role("button", name="Next"), scores(page, "含糖率")):
        expect(part).to_be_in_viewport(ratio=0.99)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert fetched and all(name.removeprefix("blob:").startswith(server) for name in fetched)


def test_asking_the_class_gives_nothing_away(visit):
    page = visit()
    press(page, "Ask the class")
    shown = page.locator(".st-key-walkthrough").inner_html()
    assert not re.search(r"0\.247|0\.694|best|of 8|flip", shown) and "Outlook" not in tree(page).inner_html()
    press(page, "Wind")
    expect(scores(page, "Wind")).to_contain_text("0.048")
    expect(panel(page)).not_to_contain_text("0.247")
    press(page, "Reveal")
    expect(panel(page)).to_contain_text("Outlook has the highest gain, 0.247")
    press(page, "Next")
    assert "Humidity" not in tree(page).inner_html() and "best" not in panel(page).inner_text()


def test_a_split_picked_by_hand_regrows_the_tree_and_says_what_it_cost(visit):
    page = visit("/?data=mitchell_playtennis&step=1")
    press(page, "Wind")
    press(page, "Split on this instead")
    expect(panel(page)).to_contain_text("You chose Wind (gain 0.048) over Outlook (0.247): that costs 0.199")
    press(page, "✕ 1 split picked by hand")
    expect(panel(page)).to_contain_text("Outlook has the highest gain")


def test_settings_change_the_working_and_a_bad_one_is_refused(visit):
    page = visit("/?data=iris&method=cart&step=3")
    menu(page, "Settings")
    page.get_by_role("tab", name="Stopping").click()
    for typed in ("deep", "1"):
        page.get_by_label("max_depth").fill(typed)
        page.keyboard.press("Enter")
        settle(page)
        assert ("can't be" in page.inner_text("body").replace("\u2060", "")) == (typed == "deep")
    expect(panel(page)).to_contain_text("max_depth = 1")
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text(
        "DecisionTreeClassifier(criterion='gini', max_depth=1)"
    )
    menu(page, "Settings")
    choose(page, "Table", "Regression (Li Hang)")
    choose(page, "Method", "C4.5")
    expect(panel(page)).to_contain_text("Use cart")


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (b"", "empty"),
        (b"a\n1\n2\n", "one column"),
        (b"a,y\nx,yes\nz,yes\n", "All rows here agree"),
        (b"a,y\nx,yes\n", "All rows here agree"),
        (b"%PDF-1.4\n\x00\x01\x02\xff\xfe" * 20, "neither text"),
    ],
    ids=["empty", "one column", "one class", "one row", "no table"],
)
def test_an_odd_file_gives_a_tree_or_a_message(visit, data, shown):
    page = visit()
    upload(page, "odd.csv", data)
    page.keyboard.press("Escape")
    press(page, "Next")
    expect(page.locator("body")).to_contain_text(shown)


def test_markup_in_a_table_is_shown_as_typed(visit):
    page = visit()
    name, values = "<b>$x$</b>", ["<img src=x>", "*a* <= `b`", "\\n &amp; ]]>"]
    upload(page, "[a](b) :smile:.csv", f"{name},y\n{values[0]},p\n{values[1]},q\n{values[2]},q\n".encode())
    press(page, "Next")
    for text in (name, *values):
        expect(tree(page)).to_contain_text(text)
        expect(panel(page)).to_contain_text(text)
    expect(page.locator(".st-key-reading")).to_contain_text("[a](b) :smile:.csv")
    assert page.locator("img[src=x]").count() == 0


def test_a_bad_address_says_what_is_wrong(visit):
    expect(visit("/?data=nonesuch").get_by_role("alert").first).to_contain_text("nonesuch")
    expect(visit("/?lesson=abc").get_by_role("alert").first).to_contain_text("link is damaged")
    expect(visit("/?table=0123abcd").get_by_role("alert").first).to_contain_text("does not hold")
    expect(tree(visit("/?step=999"))).to_have_attribute("data-step", "8")
