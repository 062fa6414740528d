"""Every figure of docs/performance.md: `python -m bench`."""

import sys
from itertools import chain

from bench import classroom, command, engine, page, tour
from bench.figures import STOCK_PAGE, print_table
from tests.browser import CHROMIUM

parts = [command, engine]
if CHROMIUM and STOCK_PAGE.exists():
    parts = [page, classroom, *parts, tour]
else:
    print(f"Without Chromium and {STOCK_PAGE}, the page is not timed.", file=sys.stderr)
sys.exit(not print_table(chain.from_iterable(part.figures() for part in parts)))
