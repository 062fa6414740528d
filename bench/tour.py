"""Every other page and export, on a small table and a large one. Run it with `python -m bench.tour`."""

import sys
from collections.abc import Iterator
from functools import partial
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import Page

import dtcore
from bench.figures import Figure, elapsed_ms, print_table
from bench.page import NEXT
from dtcore.datasets import FOLDER
from dtcore.explain.exports import ENDINGS, export
from dtcore.explain.style import Style
from tests import browser

PAGES = ("Pruning", "Predict", "Compare", "Practice", "Worksheets", "Walkthrough")
SMALL = (FOLDER / "contact_lenses.csv").read_bytes()


def survey(rows: int = 50_000) -> bytes:
    """Six nominal and six numeric features, 1% of their cells missing, and three noisy classes."""
    random = np.random.default_rng(7)
    codes, numbers = random.integers(0, range(2, 8), (rows, 6)), random.gamma(4, 9, (rows, 6)).round()
    signal = codes[:, 1] + (codes[:, 4] > 2) + numbers[:, 0] / 20 + random.normal(0, 0.5, rows)
    words = pd.DataFrame(codes).map("answer {}".format).add_prefix("q")
    frame = words.join(pd.DataFrame(numbers).add_prefix("x")).mask(random.random((rows, 12)) < 0.01)
    return frame.assign(grade=pd.qcut(signal, 3, ["low", "mid", "high"])).to_csv(index=False).encode()


def exports() -> Iterator[Figure]:
    fits = [dtcore.solve(table, "j48") for table in (survey(), SMALL)]
    for format in ENDINGS:
        large, small = (elapsed_ms(partial(export, fit, format, Style(), "Table")) for fit in fits)
        yield Figure(f"export {format}, 50,000 rows; peer: 24 rows", large, small, "ms")


def visits(page: Page, table: bytes) -> dict[str, float]:
    times = {"upload": elapsed_ms(partial(browser.upload, page, "table.csv", table))}
    return times | {f"open {name}": elapsed_ms(partial(browser.go, page, name)) for name in PAGES}


def pages() -> Iterator[Figure]:
    with browser.serve() as (address, _), browser.chromium() as chromium:
        visit = partial(browser.new_page, chromium, address + "/?method=j48")
        small, large = visits(visit(), SMALL), visits(visit(), survey())
        for what in small:
            yield Figure(f"{what}, 50,000 rows; peer: 24 rows", large[what], small[what], "ms")

        neighbour, heavy, table = visit(), visit(), survey(300_000)
        quiet, busy = [neighbour.evaluate(NEXT) for _ in range(20)], []
        browser.menu(heavy, "Your table")
        heavy.locator("input[type=file]").set_input_files(
            {"name": "table.csv", "mimeType": "text/csv", "buffer": table}
        )
        while not heavy.get_by_test_id("editor").count():
            busy.append(neighbour.evaluate(NEXT))
        for name, measure in (("median", median), ("slowest", max)):
            what = f"{name} Next while another user opens 300,000 rows; peer: quiet"
            yield Figure(what, measure(busy), measure(quiet), "ms")


def figures() -> Iterator[Figure]:
    yield from exports()
    yield from pages()


if __name__ == "__main__":
    sys.exit(not print_table(figures()))
