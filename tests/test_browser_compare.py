"""The Compare page, in a browser."""

from browser import choose, go, menu
from playwright.sync_api import expect


def verdict(page):
    return page.locator(".st-key-compare .verdict")


def test_it_opens_on_two_trees_that_differ(visit):
    page = visit("/compare")
    expect(page.get_by_test_id("tree")).to_have_count(2)
    expect(page.locator(".node.current")).to_have_count(2)
    expect(verdict(page)).to_contain_text("ID3 gives each value a branch of its own")


def test_a_root_picked_by_hand_is_set_beside_the_greedy_tree(visit):
    page = visit("/compare")
    choose(page, "Root of A", "Root: Wind")
    expect(verdict(page)).to_contain_text("Wind was picked by hand; left alone it would take Outlook")
    expect(page.locator(".node.current")).to_contain_text(["Wind", "Outlook"])


def test_b_keeps_its_method_and_settings_through_a_change_of_page_and_language(visit):
    page = visit("/compare?data=witten_weather_numeric&method=c45")
    choose(page, "Method of B", "J48 (Weka)")
    expect(verdict(page)).to_contain_text("needs 2 rows in each of two branches")
    menu(page, "Settings of B")
    page.get_by_label("Greatest depth").fill("0")
    page.keyboard.press("Enter")
    expect(verdict(page)).to_contain_text("max_depth = 0")
    menu(page, "Settings of B")
    for name in ("Predict", "Compare"):
        go(page, name)
    page.get_by_text("中文").click()
    expect(verdict(page)).to_contain_text("已达到最大深度 max_depth = 0")
