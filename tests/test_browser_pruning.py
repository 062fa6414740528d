"""The Pruning page, in a browser."""

from browser import choose, go, menu, panel, press, settle
from playwright.sync_api import expect

from dtcore.datasets import FOLDER


def test_zhous_example_goes_from_42_9_to_71_4_and_the_walkthrough_follows(visit):
    page = visit("/pruning")
    press(page, "Zhou's example")
    press(page, "Next")
    expect(panel(page)).to_contain_text("from 42.9% to 57.1%")
    expect(page.locator(".node.current")).to_contain_text("纹理")
    expect(page.locator(".node.lit")).to_have_count(3)
    page.keyboard.press("End")
    expect(panel(page).locator("tr", has_text="After")).to_contain_text("71.4%")
    press(page, "Confusion matrix")
    expect(panel(page)).to_contain_text("Validation accuracy: 71.4%")

    choose(page, "Pruning rule", "Pre-pruning by validation")
    go(page, "Walkthrough")
    press(page, "To the end")
    expect(page.locator(".node")).to_have_count(4)  # figure 4.6


def test_opening_the_page_changes_no_setting_and_the_step_outlasts_language_and_page(visit):
    page = visit("/pruning?data=contact_lenses")
    press(page, "Next")
    press(page, "Next")
    go(page, "Predict")
    expect(page.get_by_test_id("stPopoverButton").filter(has_text="Settings")).not_to_contain_text("(")
    go(page, "Pruning")
    page.get_by_text("中文").click()
    expect(panel(page)).to_contain_text("第 2/")


def test_a_rules_own_setting_changes_its_decisions(visit):
    page = visit("/pruning?data=lihang_loan&method=id3")
    choose(page, "Pruning rule", "Pruning by the loss C_α")
    menu(page, "Rule settings")
    page.get_by_label("Cost of a leaf").fill("9")
    page.keyboard.press("Enter")
    settle(page)
    menu(page, "Rule settings")
    press(page, "Next")
    expect(panel(page)).to_contain_text("from 27 to 26.265")


def test_validation_rows_are_marked_or_come_from_a_second_file(visit):
    page = visit("/pruning?data=zhou_watermelon_2.0")
    menu(page, "Validation rows")
    for typed, shown in (("4, 99", "“99” is not a row"), ("4, 5, 8-9", "validation: row 4, 5, 8, 9.")):
        page.get_by_label("Marked rows").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_text(shown)).to_be_visible()
    settle(page)
    page.locator("input[type=file]").set_input_files(FOLDER / "zhou_watermelon_2.0_validation.csv")
    expect(panel(page)).to_contain_text("row 4, 5, 8, 9, 18, 19, 20, 21, 22, 23, 24.")


def test_the_noisy_exam_shows_overfitting_and_cross_validates(visit):
    page = visit("/pruning")
    press(page, "Overfitting example")
    expect(panel(page).locator("svg.chart")).to_have_count(2)
    expect(panel(page)).to_contain_text("it overfits")
    press(page, "Cross-validation")
    page.get_by_label("Number of folds").select_option("3")
    expect(panel(page)).to_contain_text("Over all 3 folds")
    expect(panel(page).locator("tbody tr")).to_have_count(3)
