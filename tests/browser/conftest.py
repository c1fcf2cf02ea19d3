"""Chromium, for every test in this folder."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


def pytest_collection_modifyitems(items):
    """These go last, since a running Playwright is in the way of `asyncio.run`."""
    items.sort(key=lambda item: Path(__file__).parent in item.path.parents)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", playwright.chromium.executable_path)
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            required = os.environ.get("HANOI_REQUIRE_BROWSER") == "1"
            stop = pytest.fail if required else pytest.skip
            stop("No Chromium. Install it, or run: playwright install chromium")
        chromium = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        yield chromium
        chromium.close()
