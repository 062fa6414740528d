"""The built wheel, unpacked and run in a folder far from the checkout, with no Graphviz on the PATH."""

import subprocess
import sys
import zipfile

import browser
import pytest
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    wheel = next(WheelBuilder(str(browser.ROOT)).build(directory=str(folder), versions=["standard"]))
    zipfile.ZipFile(wheel).extractall(folder)
    return folder


def test_the_command_finds_its_data_sets_and_draws(installed):
    def python(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=installed, env={"PATH": ""})

    assert b"installed" in python("-c", "from dtcore.datasets import FOLDER; print(FOLDER)")
    assert "工资涨幅".encode() in python("-m", "dtapp", "solve", "job_hopping", "--format", "svg")


def test_the_app_opens_any_page_on_a_cold_server(installed, chromium, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_HEADLESS", "true")
    with browser.serve(folder=installed, command=[sys.executable, "-m", "dtapp", "--port"]) as (address, _):
        page = browser.new_page(chromium, f"{address}/predict?data=iris")
        expect(page.locator(".panel")).to_contain_text("petal length")
        browser.go(page, "Walkthrough")
        browser.press(page, "Next")
        expect(page.get_by_test_id("tree")).to_have_attribute("data-step", "1")
        page.context.close()
