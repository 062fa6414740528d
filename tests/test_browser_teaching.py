"""The Concepts, Practice and Worksheets pages in a browser."""

import io
import zipfile

from browser import choose, downloaded, go, press, settle, upload
from playwright.sync_api import expect

TENNIS = "/practice?data=mitchell_playtennis&method=id3"


def answer(page, *texts):
    for text in texts:
        page.locator(".panel input").fill(text)
        page.keyboard.press("Enter")
        settle(page)


def test_dragging_a_probability_moves_the_entropy(visit):
    page = visit("/concepts")
    formula = page.locator("div.formula")
    for preset, entropy in (
        ("A certain event", "0.000"),
        ("Four equal outcomes", "2.000"),
        ("A fair coin", "1.000"),
    ):
        press(page, preset)
        expect(formula).to_contain_text(f"= {entropy}")
    box = page.get_by_role("slider", name="Probability of A").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=20)
    expect(formula).to_contain_text("= 0.000")  # before it is let go
    expect(page.get_by_role("slider", name="Probability of B")).to_have_value("0")


def test_each_concept_follows_its_control(visit):
    page = visit("/concepts")
    shown = page.locator(".concepts")
    press(page, "Gain")
    press(page, "Sort them perfectly")
    page.get_by_role("button", name="✗ fail").first.click()
    expect(shown).to_contain_text("1.000 − 0.345 = 0.655")  # 7/12 × H(6, 1)
    press(page, "Many values")
    page.get_by_role("slider").press("End")
    expect(shown).to_contain_text("ID3: Seat has the highest gain")
    press(page, "Lopsided splits")
    expect(shown).to_contain_text("C4.5: Lucky pen")
    press(page, "Thresholds")
    page.get_by_role("slider").fill("11")
    expect(shown).to_contain_text("0.954 − 0.406 = 0.549")
    press(page, "Missing values")
    expect(shown).to_contain_text("3/8 = 0.375")
    press(page, "Algorithms")
    press(page, "CART")
    press(page, "Next")
    expect(page.locator("mark").nth(1)).to_contain_text("lowest Gini index")


def test_practice_names_a_mistake_and_keeps_the_answer_until_it_is_asked_for(visit):
    page = visit(TENNIS)
    body = page.get_by_test_id("stMain")
    assert "picks Outlook" not in body.inner_text()
    answer(page, "log2(")
    expect(body).to_contain_text("can't be read as a number")
    answer(page, "0.652")
    expect(body).to_contain_text("natural logarithm")
    press(page, "Hint")
    assert "0.940" not in page.locator(".panel").inner_html()
    press(page, "Show the working")
    expect(body).to_contain_text("= 0.940")
    page.keyboard.press("Enter")
    expect(body).to_contain_text("What is the gain of “Outlook”?")
    expect(page.locator(".panel input")).to_be_focused()
    expect(page.locator(".panel input")).to_have_value("")


def test_practice_survives_a_refresh_and_a_change_of_language_and_page_and_ends_in_a_summary(visit):
    page = visit(TENNIS)
    answer(page, "-9/14*log2(9/14)-5/14*log2(5/14)", "0.246", "0,03", "15.2%", "0.048")
    press(page, "Outlook")
    page.reload()
    settle(page)
    go(page, "Concepts")
    go(page, "Practice")
    page.get_by_text("中文").click()
    expect(page.locator(".panel")).to_contain_text("这个结点是叶结点，还是需要继续划分")
    page.get_by_text("English").click()
    press(page, "Split it")
    answer(page, "0.97", "0.57", "0.97", "0.02")
    for option in ("Humidity", "Leaf: Yes", "Split it"):
        press(page, option)
    answer(page, "0.97", "0.02", "0.02", "0.97")
    for option in ("Wind", "Leaf: No", "Leaf: Yes", "Leaf: Yes", "Leaf: No"):
        press(page, option)
    summary = downloaded(page, "Download the summary").decode()
    assert "Of 23 questions: 23 right first time" in summary and "0.246" in summary and "<svg" in summary
    press(page, "Start again")
    press(page, "Clear my answers")
    expect(page.locator(".panel")).to_contain_text("What is the entropy")


def test_a_teachers_link_opens_practice_on_their_own_table_and_method(visit, server):
    teacher = visit("/practice")
    upload(teacher, "pets.csv", b"Size,Pet\nbig,<b>dog</b>\nbig,<b>dog</b>\nsmall,cat\nsmall,<b>dog</b>\n")
    choose(teacher, "Method", "CART")
    press(teacher, "Link for the class")
    student = visit(teacher.locator(".st-key-class-link code").inner_text().removeprefix(server))
    expect(student.locator(".rows")).to_contain_text("<b>dog</b>")
    answer(student, "1-(3/4)^2-(1/4)²")
    student.reload()
    expect(student.locator(".panel")).to_contain_text("Right. Gini impurity: 0.375")


def test_worksheets_come_as_one_zip(visit):
    page = visit("/worksheets?data=mitchell_playtennis")
    paper = page.frame_locator(".preview iframe").locator("body")
    expect(paper).to_contain_text("Lunch at the canteen")
    page.get_by_text("From this table").click()
    settle(page)
    press(page, "Answer key")
    expect(paper).to_contain_text("Outlook has the highest gain, 0.247")
    page.get_by_role("spinbutton", name="Sheets").fill("2")
    page.keyboard.press("Enter")
    press(page, "Make 2 sheets")
    names = zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the zip"))).namelist()
    sheets = [f"0{n}-{name}" for n in (1, 2) for name in ("table.csv", "questions.html", "answers.html")]
    assert names == [*sheets, "all-questions.html", "all-answers.html"]
