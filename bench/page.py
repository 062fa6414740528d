"""A click in Chromium, beside a click on the stock Streamlit page. Run it with `python -m bench.page`."""

import gzip
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Browser, Page

from bench.figures import ADULT, STOCK_PAGE, Figure, print_table
from tests import browser

CLICKS, WARM_UP = 40, 3
# From the action up to the first frame at which its result is drawn and the script has ended.
TIMED = """async () => {{
    const button = (name) => [...document.querySelectorAll("button")].find((b) => b.innerText === name);
    const shown = () => document.querySelector("{watched}")?.textContent;
    const ended = () => document.querySelector("[data-test-script-state=notRunning]");
    await new Promise((go) => setTimeout(go, 150 + 17 * Math.random()));
    const [before, start] = [shown(), performance.now()];
    {action}
    do await new Promise(requestAnimationFrame);
    while ([before, undefined].includes(shown()) || !ended());
    return performance.now() - start;
}}"""
STOCK_NEXT = TIMED.format(watched=".stGraphVizChart svg", action="button('Next').click();")
NEXT = TIMED.format(watched=".count", action="button(button('Next').disabled ? '⇤' : 'Next').click();")
# Each edit gives a table that the server has not seen.
EDIT = TIMED.format(
    watched=".panel",
    action="""const cells = [...document.querySelectorAll("td.target input")];
    const cell = cells[(window.edits = (window.edits ?? 0) + 1) % cells.length];
    cell.value = cells.find((other) => other.value !== cell.value)?.value ?? "?";
    cell.dispatchEvent(new Event("change", { bubbles: true }));""",
)


@contextmanager
def stock_server() -> Iterator[str]:
    """With Streamlit's default settings, so away from this project's."""
    with tempfile.TemporaryDirectory() as folder, browser.serve(STOCK_PAGE, folder) as (address, _):
        yield address


def beside(stock: Page, ours: Page, action: str) -> list[float]:
    """The median times of the two pages, which take turns."""
    times = [(ours.evaluate(action), stock.evaluate(STOCK_NEXT)) for _ in range(WARM_UP + CLICKS)]
    ours.context.close()
    return [median(column) for column in zip(*times[WARM_UP:], strict=True)]


def clicks(stock: Page, visit: Callable[[str], Page]) -> Iterator[Figure]:
    for name, title in (("mitchell_playtennis", "PlayTennis"), ("zhou_watermelon_3.0", "watermelon 3.0")):
        times = beside(stock, visit(f"/?data={name}"), NEXT)
        yield Figure(f"Next, {title}; peer: stock page", *times, "ms", must=0.5, aim=0.25)
        page = visit(f"/?data={name}&step=1")
        browser.press(page, "Edit table")
        yield Figure(f"edit, {title}; peer: stock page", *beside(stock, page, EDIT), "ms", must=1, aim=0.5)
    page = visit("/?method=c45")
    browser.upload(page, "adult.arff", gzip.decompress(ADULT.read_bytes()))
    yield Figure("Next, adult; peer: stock page", *beside(stock, page, NEXT), "ms", must=1, aim=0.5)


def new_stock_page(chromium: Browser, address: str) -> Page:
    page = chromium.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address)
    page.wait_for_selector(".stGraphVizChart svg")
    return page


def figures() -> Iterator[Figure]:
    with stock_server() as stock, browser.serve() as (ours, _), browser.chromium() as chromium:
        yield from clicks(new_stock_page(chromium, stock), lambda at: browser.new_page(chromium, ours + at))


if __name__ == "__main__":
    sys.exit(not print_table(figures()))
