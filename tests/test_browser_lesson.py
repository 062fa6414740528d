"""A whole lesson in one tab, as docs/teachers.md lays it out. The figures are Mitchell's and Zhou's."""

import io
import zipfile

from browser import cell, choose, downloaded, go, press
from playwright.sync_api import expect


def test_a_lesson_from_entropy_to_homework(visit):
    page = visit()
    panel = page.locator(".panel")

    def relabel(row, label):  # with no pause, so that the second edit overtakes the toolbar
        cell(page, "PlayTennis", row).fill(label)
        page.keyboard.press("Enter")

    # The class guesses, and watches the entropy move.
    press(page, "Ask the class")
    expect(panel).to_contain_text("= 0.940")
    press(page, "Edit table")
    relabel(3, "No")
    relabel(4, "No")
    expect(panel).to_contain_text("= 1.000")
    press(page, "Reset")
    press(page, "Edit table")

    # One feature is worked while the others stay hidden.
    press(page, "Wind")
    expect(panel).to_contain_text("0.940 − 0.892")
    expect(panel).not_to_contain_text("0.247")

    # The ranking, a child with its own rows, and a leaf's reason.
    press(page, "Reveal")
    press(page, "Ask the class")
    press(page, "Next")
    expect(panel).to_contain_text("Outlook = Sunny · 5 rows")
    press(page, "Next")
    expect(panel).to_contain_text("All rows here agree")
    press(page, "One level less")

    # The class's guess as the root, beside the greedy tree.
    press(page, "Wind")
    press(page, "Split on this instead")
    go(page, "Compare")
    expect(page.locator(".verdict")).to_contain_text("Wind was picked by hand")
    go(page, "Walkthrough")
    press(page, "✕ 1 split picked by hand")

    # Row numbers fool the gain, and less so the ratio.
    choose(page, "Table", "Watermelon 2.0 (Zhou)")
    press(page, "Edit table")
    press(page, "+ Row numbers")
    press(page, "Next")
    expect(panel).to_contain_text("Row has the highest gain, 0.998")
    choose(page, "Method", "C4.5")
    expect(panel).to_contain_text("纹理 has the highest gain ratio, 0.263")

    # Thresholds, and CART's two-way split.
    choose(page, "Table", "Watermelon 3.0 (Zhou)")
    press(page, "密度 ≤ 0.3815")
    expect(panel).to_contain_text("16 thresholds")
    go(page, "Compare")
    expect(page.get_by_test_id("tree")).to_have_count(2)

    # A new row, the rules, and pruning.
    choose(page, "Table", "PlayTennis (Mitchell)")
    go(page, "Predict")
    page.get_by_label("Outlook").select_option("Overcast")
    expect(panel).to_contain_text("PlayTennis = Yes")
    page.locator(".st-key-page-tools").get_by_text("Rules").click()
    expect(panel).to_contain_text("Outlook = Overcast")
    go(page, "Pruning")
    press(page, "Zhou's example")
    press(page, "To the end")
    expect(panel).to_contain_text("71.4%")

    # Homework.
    go(page, "Worksheets")
    press(page, "Make 30 sheets")
    assert "30-answers.html" in zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the zip"))).namelist()
