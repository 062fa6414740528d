"""The Predict page, in a browser."""

from browser import downloaded, press, settle
from playwright.sync_api import expect


def view(page, name):
    page.locator(".st-key-page-tools").get_by_text(name).click()
    settle(page)


def test_a_case_lights_its_path_and_outlasts_a_change_of_language(visit):
    page = visit("/predict")
    expect(page.locator(".panel")).to_contain_text("PlayTennis = No")
    expect(page.locator(".node.lit")).to_have_count(3)
    page.get_by_label("Humidity").select_option("★")
    expect(page.locator(".panel")).to_contain_text("which has no branch")
    page.get_by_label("Outlook").select_option("")
    expect(page.locator(".node.current")).to_have_count(3)
    page.get_by_text("中文").click()
    expect(page.locator(".panel")).to_contain_text("“Sunny”占 5/14")


def test_a_word_is_refused_where_a_number_belongs(visit):
    page = visit("/predict?data=iris")
    for typed, shown in (("long", "“long” is not one"), ("6", "petal length is 6,")):
        page.get_by_label("petal length").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_text(shown).first).to_be_visible()


def test_a_whole_file_is_predicted_and_downloaded(visit):
    page = visit("/predict")
    view(page, "A whole file")
    cases = b"Who,Outlook,Temperature,Humidity,Wind\n<b>Ann</b>,Rain,Mild,High,Strong\n"
    page.locator("input[type=file]").set_input_files(
        {"name": "c.csv", "mimeType": "text/csv", "buffer": cases}
    )
    expect(page.get_by_role("cell", name="<b>Ann</b>")).to_be_visible()
    assert b"<b>Ann</b>,Rain,Mild,High,Strong,No,1,0" in downloaded(page, "Download the predictions")


def test_rules_light_their_paths_and_the_downloaded_python_runs(visit):
    page, module = visit("/predict"), {}
    view(page, "Rules")
    press(page, "R3")
    expect(page.locator(".edge.lit")).to_contain_text("Overcast")
    assert downloaded(page, "Download the rules").count(b"THEN") == 5
    view(page, "Python")
    exec(downloaded(page, "Download the module"), module)
    assert module["predict"]({"Outlook": "Sunny", "Humidity": "Normal", "Wind": "Weak"}) == "Yes"


def test_regions_and_the_step_function_grow_with_the_steps(visit):
    page = visit("/predict")
    view(page, "Decision regions")
    press(page, "Open the iris table")
    for regions in (2, 3):
        press(page, "Next")
        expect(page.locator(".region")).to_have_count(regions)
    page = visit("/predict?data=lihang_regression")
    view(page, "Step function")
    press(page, "Next")
    expect(page.locator(".plane")).to_contain_text("6.237")  # Li Hang's 6.24, left of 6.5
