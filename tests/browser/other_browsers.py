"""Firefox and WebKit as Debian builds them, driven by Selenium.

Each is given its driver by path, so Selenium fetches nothing, and a proxy for
everything beyond this machine, which the tests make one that passes nothing on.
"""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import PATIENCE, PROJECTOR


def program(*names: str) -> str:
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(f"{names[0]} is not on the PATH. On Debian, .ci/run installs it.")


@contextmanager
def firefox(proxy: webdriver.Proxy) -> Iterator[webdriver.Remote]:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.proxy = proxy
    options.set_preference("network.proxy.failover_direct", False)
    service = webdriver.FirefoxService(program("geckodriver"))
    with webdriver.Firefox(options=options, service=service) as driver:
        yield driver


@contextmanager
def webkit(proxy: webdriver.Proxy) -> Iterator[webdriver.Remote]:
    path = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    # As flags, since with `options.proxy` about one start in six hangs.
    options.add_argument("--automation")
    options.add_argument(f"--proxy=http://{proxy.http_proxy}")
    for host in proxy.no_proxy:
        options.add_argument(f"--ignore-host={host}")
    with virtual_screen() as display:
        service = webdriver.WebKitGTKService(
            path, env=os.environ | {"DISPLAY": display}
        )
        # The driver never answers if its browser dies as it starts.
        socket.setdefaulttimeout(2 * PATIENCE)
        try:
            driver = webdriver.WebKitGTK(options=options, service=service)
        finally:
            socket.setdefaulttimeout(None)
        with driver:
            yield driver


@contextmanager
def virtual_screen() -> Iterator[str]:
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints it."""
    size = "{width}x{height}x24".format(**PROJECTOR)
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", size]
    command.append("-noreset")  # or it turns new programs away each time one leaves
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Window:
    """Selenium does not wait by itself, so everything here does."""

    def __init__(self, driver: webdriver.Remote) -> None:
        self.driver = driver
        driver.set_window_rect(0, 0, **PROJECTOR)
        driver.set_script_timeout(PATIENCE)

    def js(self, code: str, *arguments: object):
        return self.driver.execute_script(code, *arguments)

    def until(self, condition, what: str, patience: float = PATIENCE):
        redrawn = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, patience, 0.1, ignored_exceptions=redrawn)
        return wait.until(lambda _: condition(), f"Waited in vain for: {what}")

    def expect(self, expression: str, patience: float = PATIENCE) -> None:
        self.until(lambda: self.js(f"return !!({expression})"), expression, patience)

    def find(self, selector: str, patience: float = PATIENCE) -> WebElement:
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((part for part in found if part.is_displayed()), None)

        return self.until(shown, selector, patience)

    def expect_text(self, selector: str, text: str) -> None:
        self.until(
            lambda: text in self.find(selector).get_property("textContent"), text
        )

    def user(self) -> webdriver.ActionChains:
        """The mouse and the keyboard."""
        return webdriver.ActionChains(self.driver, duration=50)

    def click(self, selector: str) -> None:
        part = self.find(selector)
        self.js("arguments[0].scrollIntoView({ block: 'nearest' })", part)
        self.user().click(part).perform()

    def press(self, *keys: str) -> None:
        self.user().send_keys(*keys).perform()
