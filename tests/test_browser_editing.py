"""Editing a table in Chromium, and keeping it through a refresh, a restart and a link."""

import csv
import io

import browser
from browser import cell, choose, downloaded, go, menu, press, settle, upload
from playwright.sync_api import expect


def type_into(page, column, row, text):
    cell(page, column, row).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def saved_rows(page):
    menu(page, "Save and share")
    rows = list(csv.DictReader(io.StringIO(downloaded(page, "CSV").decode("utf-8-sig"))))
    menu(page, "Save and share")
    return rows


def edited_page(page):
    """PlayTennis at step 2, with one cell changed."""
    press(page, "Next")
    press(page, "Next")
    press(page, "Edit table")
    type_into(page, "Wind", 1, "微风")
    return page


def assert_as_edited(page):
    expect(page.get_by_test_id("tree")).to_have_attribute("data-step", "2")
    expect(cell(page, "Wind", 1)).to_have_value("微风")


def test_ten_quick_edits_all_arrive_and_can_be_undone(visit):
    page = visit()
    press(page, "Edit table")
    cell(page, "Wind", 1).click()
    for row in range(10):
        page.keyboard.type(f"w{row}\n")
    settle(page)
    assert [row["Wind"] for row in saved_rows(page)[:11]] == [*(f"w{row}" for row in range(10)), "Strong"]
    press(page, "Undo")
    page.keyboard.press("Control+z")
    expect(cell(page, "Wind", 9)).to_have_value("Weak")
    press(page, "Redo")
    expect(cell(page, "Wind", 9)).to_have_value("w8")
    press(page, "Reset")
    expect(cell(page, "Wind", 1)).to_have_value("Weak")
    assert "data=mitchell_playtennis" in page.url


def test_a_table_is_built_from_blank_with_an_input_method(visit):
    page = visit()
    menu(page, "Your table")
    press(page, "Start a blank table")
    cell(page, "Feature 1", 1).click()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "qing", "selectionStart": 4, "selectionEnd": 4})
    keyboard.send("Input.insertText", {"text": "晴"})
    page.keyboard.type("\n雨\n")
    type_into(page, "Class", 1, "是")
    type_into(page, "Class", 2, "否")
    press(page, "Feature 1 ▾")
    page.get_by_label("Column name").fill("天气")
    page.keyboard.press("Enter")
    press(page, "Next")
    expect(page.locator(".panel")).to_contain_text("天气 is the only candidate left (gain 1.000)")
    assert saved_rows(page)[0]["天气"] == "晴"


def test_a_refused_edit_keeps_the_table_and_bins_and_switches_work(visit):
    page = visit("/?data=mitchell_temperature")
    press(page, "Edit table")
    type_into(page, "Temperature", 1, "warm")
    expect(page.locator(".refusal")).to_contain_text("needs a number")
    expect(cell(page, "Temperature", 1)).to_have_value("40")
    page.get_by_label("Use row 6").uncheck()
    expect(page.locator(".panel h2")).to_have_text("Root · 5 rows")
    press(page, "Temperature ▾")
    page.get_by_label("Bins").fill("54,")
    page.keyboard.press("Enter")
    expect(cell(page, "Temperature", 1)).to_have_value("≤ 54")


def test_a_suggested_flip_is_made_with_a_click(visit):
    page = visit("/?data=mitchell_playtennis&step=1")
    press(page, "What would flip it?")
    suggestion = page.locator('tr[data-value="flip:0"]')
    winner = suggestion.locator("td").last.inner_text()
    suggestion.click()
    expect(page.locator(".panel")).to_contain_text(f"The choice changed: Outlook before, {winner} now.")
    expect(page.locator('.changed[data-node="0"]')).to_contain_text(winner)


def test_a_reading_can_be_corrected(visit):
    page = visit()
    upload(page, "pets.csv", b"big,furry,cat\nbig,bald,dog\nsmall,furry,cat\nsmall,bald,dog\n")
    menu(page, "Correct the reading")
    choose(page, "First row", "column names")
    expect(page.locator(".panel h2")).to_have_text("Root · 3 rows")


def test_edits_and_step_outlast_a_refresh_and_changes_of_page_table_method_and_language(visit, server):
    page = edited_page(visit())
    page.reload()
    assert_as_edited(page)
    go(page, "Predict")
    page.reload()
    page.get_by_role("link", name="Walkthrough").click()
    assert_as_edited(page)
    choose(page, "Table", "Iris (Fisher)")
    choose(page, "Table", "Edited: PlayTennis (Mitchell)")
    choose(page, "Method", "C4.5")
    page.get_by_text("中文").click()
    expect(page.get_by_role("button", name="下一步")).to_be_visible()
    assert_as_edited(page)

    # In a new tab the book's table is the book's, and the edited one is there to choose.
    later = page.context.new_page()
    later.goto(f"{server}/?data=mitchell_playtennis&step=2")
    settle(later)
    press(later, "Rows")
    expect(later.locator(".panel")).not_to_contain_text("微风")
    choose(later, "Table", "Edited: PlayTennis (Mitchell)")
    assert_as_edited(later)


def test_a_link_and_a_lesson_file_open_in_another_browser_which_otherwise_sees_nothing(visit, server):
    page = edited_page(visit())
    menu(page, "Save and share")
    link, lesson = page.get_by_test_id("stCode").inner_text().strip(), downloaded(page, "Lesson")
    assert_as_edited(visit(link.removeprefix(server)))
    stranger = visit(page.url.removeprefix(server))
    assert "微风" not in stranger.content()
    upload(stranger, "saved.lesson.json", lesson)
    assert_as_edited(stranger)


def test_a_server_restart_loses_nothing_not_even_an_edit_made_while_it_was_down(visit, chromium):
    port = browser.free_port()
    with browser.serve(port=port) as (address, _):
        page = edited_page(browser.new_page(chromium, address))
    cell(page, "Wind", 3).fill("狂风")
    page.keyboard.press("Enter")
    with browser.serve(port=port):
        expect(page.locator(".panel")).to_contain_text("Before", timeout=90_000)
        settle(page)
        press(page, "Working")
        press(page, "Wind")
        expect(page.locator(".panel")).to_contain_text("狂风")
        assert_as_edited(page)


def test_a_table_too_large_for_the_browser_says_so_once_it_is_edited(visit):
    page = visit()
    upload(page, "long.csv", ("a,b,y\n" + "p,q,yes\nr,q,no\n" * 51_000).encode())
    expect(page.locator(".unkept")).to_be_hidden()
    type_into(page, "b", 1, "changed")
    expect(page.locator(".unkept")).to_be_visible()
    assert b"changed" in downloaded(page, "Download the lesson")
