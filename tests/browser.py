"""Running the app and using it in Chromium. The fixtures built on this are in conftest.py."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[1]
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--disable-quic"]
IDLE = """() => document.querySelector('[data-test-script-state="notRunning"] .st-key-greeter .board')
    && !document.querySelector('.board.busy')"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serve(script="app.py", folder=ROOT, port=None, command=None):
    """A Streamlit server of our own on this machine. Yields its address and its process."""
    port = port or free_port()
    stock = [sys.executable, "-m", "streamlit", "run", str(script), "--server.address=localhost"]
    stock += ["--server.headless=true", "--browser.gatherUsageStats=false", "--server.port"]
    process = subprocess.Popen([*(command or stock), str(port)], cwd=folder, stdout=subprocess.DEVNULL)
    address = f"http://localhost:{port}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(600):
            with contextlib.suppress(OSError), direct.open(f"{address}/_stcore/health", timeout=1):
                break
            assert process.poll() is None, "the server ended as it started"
            time.sleep(0.1)
        yield address, process
    finally:
        process.kill()
        process.wait()


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def new_page(browser, address, **options):
    """A page in a browser context of its own, which is to say a new user at a projector."""
    options = {"viewport": {"width": 1366, "height": 768}, "locale": "en-US", **options}
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(60_000)
    page.goto(address)
    settle(page)
    return page


def settle(page):
    """Wait until the server has answered all that was asked, and check that it did not end in a traceback."""
    for _ in range(2):  # one run can set off another
        page.wait_for_timeout(120)
        page.wait_for_function(IDLE)
    assert not page.get_by_test_id("stException").count(), page.get_by_test_id(
        "stException"
    ).first.inner_text()


def panel(page):
    return page.locator(".panel")


def cell(page, column, row):
    return page.get_by_label(f"{column} {row}", exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    settle(page)


def menu(page, name):
    """Open or close one of the toolbar's menus."""
    page.get_by_test_id("stPopoverButton").filter(has_text=name).click()
    settle(page)


def choose(page, label, option):
    """Pick from one of Streamlit's select boxes."""
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def upload(page, name, data):
    menu(page, "Your table")
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    page.wait_for_function(
        "() => !document.querySelector('input[type=file]') || document.querySelector('.st-key-reading')"
    )
    settle(page)


def downloaded(page, name):
    """Press a button, and return the bytes that it saves."""
    with page.expect_download() as download:
        page.get_by_role("button", name=name, exact=True).click()
    return Path(download.value.path()).read_bytes()
