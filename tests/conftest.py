import os
from pathlib import Path

import browser
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def need(present, reason):
    """Skip a test on a machine that lacks something; in CI nothing may be lacking."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    need(folder.is_dir(), "the reference data in ../shared is not on this machine")
    return folder


@pytest.fixture(scope="session")
def server():
    need(browser.CHROMIUM, "Chromium is not on the PATH; set CHROMIUM to its program")
    with browser.serve() as (address, _):
        yield address


@pytest.fixture(scope="session")
def chromium(server):
    with browser.chromium() as running:
        yield running


@pytest.fixture
def visit(server, chromium):
    """`visit("/pruning?data=iris", locale="zh-CN")` opens a page as a new user."""
    yield lambda path="/", **options: browser.new_page(chromium, server + path, **options)
    for context in chromium.contexts:
        context.close()
