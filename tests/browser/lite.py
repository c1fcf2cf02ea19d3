"""JupyterLite as the site ships it, with no request leaving the machine.

Pyodide's distribution is on another host. In its place stands its core, from npm,
with the same versions of its pure Python packages from PyPI, and no matplotlib.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pytest
from playwright.sync_api import Browser, Page, Route

from tests.browser.driver import PROJECTOR, Lab

ROOT = Path(__file__).parents[2]
CORE = ROOT / ".ci/node_modules/pyodide"
DOWNLOADS = ROOT / ".ci/node_modules/.cache/pyodide"
CDN = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
SUB_PATH = "a class/år 1"
NEEDS = "Needs the site extra, and: npm ci --prefix .ci"
PATIENCE = 240  # seconds: Python starts slowly in a browser on a busy machine


def can_run() -> bool:
    """Where a browser is required, a missing tool is a failure and no skip."""
    required = os.environ.get("HANOI_REQUIRE_BROWSER") == "1"
    return required or (CORE.is_dir() and bool(find_spec("jupyterlite_core")))


def build(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "hanoicourse.teacher.site.build", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=900)


def stand_in_distribution(folder: Path) -> Path:
    shutil.copytree(CORE, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    packages = lock["packages"]
    names = ["micropip", "ipython", "jedi", "typing-extensions"]
    for name in names:  # the list grows as it is read
        needs = {need.replace("_", "-") for need in packages[name]["depends"]}
        names += sorted(needs - set(names))
    wanted = [packages[name] for name in names]
    missing = [p for p in wanted if not (DOWNLOADS / p["file_name"]).exists()]
    if missing:
        pip = [sys.executable, "-m", "pip", "download", "--dest", str(DOWNLOADS)]
        pip += ["--no-deps", "--only-binary=:all:", "--quiet"]
        pip += ["--python-version", lock["info"]["python"]]
        pins = [f"{package['name']}=={package['version']}" for package in missing]
        subprocess.run([*pip, *pins], check=True)
    for package in wanted:
        wheel = Path(shutil.copy(DOWNLOADS / package["file_name"], folder))
        package["sha256"] = sha256(wheel.read_bytes()).hexdigest()  # Pyodide repacks
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


class Host(ThreadingHTTPServer):
    """A plain file server. As a proxy, it passes no request on."""

    request_queue_size = 128  # or a browser's burst of requests waits a second to retry

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.sent: list[Path] = []
        self.unknown_types: list[str] = []
        self.send: Callable[[Any, Any], None] = shutil.copyfileobj


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def guess_type(self, path: Any) -> str:
        is_unknown = Path(path).suffix in self.server.unknown_types
        return "application/octet-stream" if is_unknown else super().guess_type(path)

    def do_CONNECT(self) -> None:
        self.send_error(403)

    def do_GET(self) -> None:
        if self.path.startswith("/"):
            super().do_GET()
        else:
            self.do_CONNECT()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        self.server.sent.append(Path(getattr(source, "name", "")))
        with suppress(ConnectionError):  # a tab was closed
            self.server.send(source, outputfile)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=600")  # as on GitHub Pages
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def host(folder: Path) -> Iterator[Host]:
    with Host(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def host_of_site(site: Path) -> Iterator[Host]:
    """A web server that has the module's site under SUB_PATH."""
    with host(site.parents[1]) as server:
        yield server


class Student:
    """One browser profile. `distribution` answers in the place of Pyodide's host."""

    def __init__(
        self, browser: Browser, server: Host, distribution: Path | None, **device: Any
    ) -> None:
        proxy: Any = {"server": server.address, "bypass": "127.0.0.1"}
        options: Any = {"viewport": PROJECTOR, **device}
        self.context = browser.new_context(proxy=proxy, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.route(lambda url: not url.startswith(server.address), self._answer)
        self.distribution = distribution
        self.from_pyodide: list[str] = []
        self.elsewhere: list[str] = []

    def __enter__(self) -> "Student":
        return self

    def __exit__(self, *_: object) -> None:
        self.context.close()
        assert self.elsewhere == []

    def run_lesson(self, address: str) -> "Lite":
        """Presses Run this lesson on the page at this address, in a new tab."""
        lab = Lite(self.context.new_page())
        lab.page.goto(address)
        lab.page.get_by_role("link", name="Run this lesson").click()
        return lab

    def _answer(self, route: Route) -> None:
        version = json.loads((CORE / "package.json").read_bytes())["version"]
        url, home = route.request.url, CDN.format(version=version)
        if not url.startswith(home):
            self.elsewhere.append(url)
            return route.abort()
        name = unquote(url.removeprefix(home))
        self.from_pyodide.append(name)
        if not (self.distribution and (self.distribution / name).is_file()):
            return route.abort()
        kinds = {".mjs": "text/javascript", ".wasm": "application/wasm"}
        route.fulfill(
            path=self.distribution / name,
            content_type=kinds.get(Path(name).suffix, "application/octet-stream"),
            headers={"Access-Control-Allow-Origin": "*"},
        )


class Lite(Lab):
    """A page that is opening JupyterLite, driven like any JupyterLab."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._faults = []
        page.on("pageerror", self._on_error)

    def wait_for_python(self) -> None:
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        )
        self.page.evaluate(
            "jupyterapp.shell.currentWidget.sessionContext.session.kernel.info"
        )
        self._watch_kernel()

    def said(self, source: str) -> str:
        """Runs the code in a new cell, and gives its output as text."""
        self.add(source)
        return text_of(self.cells()[-1])


def text_of(cell: dict[str, Any]) -> str:
    parts = (
        output.get("text") or output.get("evalue") or output["data"]["text/plain"]
        for output in cell["outputs"]
    )
    return "".join("".join(part) for part in parts)
