"""Measure the course in a browser's own Python, beside a bare JupyterLite.

Both are served from this machine, with Pyodide's core from npm. The exit status is 1
if a goal is missed. An argument gives the number of rounds.
"""

import gzip
import json
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import BinaryIO, NamedTuple

import nbformat
from _measure import Row, megabytes, print_table, seconds
from browser import STEPS, TOWER, opened, response
from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

sys.path.append(str(Path(__file__).resolve().parents[1]))
from hanoicourse.teacher.site.lite import build_lite  # noqa: E402
from tests.browser import lite  # noqa: E402
from tests.browser.driver import PROJECTOR, Lab, serve  # noqa: E402

ROUNDS = 5
MBITS = 20
STAY_SECONDS = 3
OURS = "ours/lite/lab/index.html?path=00_start_here.ipynb"
BARE = "bare/lab/index.html?path=slider.ipynb"
SLIDER = "%pip install -q ipywidgets\nimport ipywidgets\nipywidgets.IntSlider()"
FORWARD = "button[aria-label='One move forward']"
LINE = threading.Lock()
line_free = 0.0  # when all that is being sent will have arrived


class Visit(NamedTuple):
    seconds: float
    fetched: list[Path]


def build_bare(source: Path, folder: Path, pyodide: Path) -> None:
    """JupyterLite as its manual sets it up for ipywidgets, with every file at hand."""
    shutil.copytree(pyodide, source / "static/pyodide")
    (source / "files").mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SLIDER)])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    nbformat.write(notebook, source / "files/slider.ipynb")
    exposed = {"jupyter-config-data": {"exposeAppInBrowser": True}}
    (source / "jupyter-lite.json").write_text(json.dumps(exposed))
    names = ("comm", "ipywidgets", "jupyterlab_widgets")
    pins = [f"{name}=={version(name)}" for name in names]
    python("-m", "pip", "download", "--no-deps", "--dest", source / "pypi", *pins)
    installed = Path(sysconfig.get_path("data"), "share/jupyter/labextensions")
    for name in ("@jupyterlite", "@jupyter-widgets"):
        shutil.copytree(installed / name, source / "own" / name)
    python(
        *("-m", "jupyterlite_core", "build", "--apps", "lab", "--ignore-sys-prefix"),
        *("--no-sourcemaps", "--no-unused-shared-packages", "--output-dir", folder),
        f"--FederatedExtensionAddon.extra_labextensions_path={source / 'own'}",
        folder=source,
    )


def python(*arguments: str | Path, folder: Path | None = None) -> None:
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)


def until(page: Page, selector: str) -> None:
    """Playwright's own waiting looks seldom, and at a cost to the page."""
    page.wait_for_function("s => document.querySelector(s)", arg=selector, polling=50)


def tower_moves(page: Page) -> None:
    until(page, FORWARD)
    page.locator(FORWARD).click()
    until(page, ".hanoi-player[data-index='1']")


def slider_shows(page: Page) -> None:
    until(page, ".widget-slider")


def window(playwright: Playwright, profile: Path, host: lite.Host) -> BrowserContext:
    """A browser with its cache on disk, as a student's has."""
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=shutil.which("chromium"),
        viewport=PROJECTOR,
        proxy={"server": host.address, "bypass": "127.0.0.1"},
    )
    context.set_default_timeout(lite.PATIENCE * 1000)
    return context


def visit(page: Page, host: lite.Host, link: str, end: Callable[[Page], None]) -> Visit:
    """Opens the link, and presses Shift+Enter as soon as that will run the cell."""
    host.sent.clear()
    started = time.perf_counter()
    page.goto(f"{host.address}/{link}")
    until(page, ".jp-CodeCell .cm-line span")
    page.locator(".jp-CodeCell .cm-content", has_text="import").first.click()
    if link == BARE:  # it drops a cell that is run before the notebook has a session
        page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.isReady")
    page.keyboard.press("Shift+Enter")
    end(page)
    took = time.perf_counter() - started
    page.wait_for_timeout(STAY_SECONDS * 1000)
    return Visit(took, list(host.sent))


@cache
def gzipped(path: Path) -> int:
    return len(gzip.compress(path.read_bytes(), 6)) if path.is_file() else 0


def send_slowly(source: BinaryIO, output: BinaryIO) -> None:
    """All requests share one line, on which a file takes as long as if gzipped."""
    global line_free
    path = Path(getattr(source, "name", ""))
    bits_a_byte = 8 * gzipped(path) / max(1, path.stat().st_size)
    while piece := source.read(64_000):
        with LINE:
            line_free = max(line_free, time.monotonic())
            line_free = arrives = line_free + len(piece) * bits_a_byte / (MBITS * 1e6)
        time.sleep(max(0, arrives - time.monotonic()))
        output.write(piece)


def within(work: str, ours: float, theirs: float, goal: float) -> Row:
    measured, ratio = f"{seconds(ours)} against {seconds(theirs)}", ours / theirs
    return Row(work, measured, f"{ratio:.2f}×", f"at most {goal:g}×", ratio <= goal)


def step_and_jump(lab: Lab) -> tuple[float, float]:
    tower = opened(lab, TOWER)
    jumps = random.Random(0).sample(range(100, 1000, 40), 20)
    return response(lab, tower, [None] * STEPS), response(lab, tower, jumps)


def starts(
    playwright: Playwright, host: lite.Host, rounds: int, *caches: str
) -> dict[str, list[list[Visit]]]:
    """For each state of the cache: our visits, and the bare side's."""
    visits: dict[str, list[list[Visit]]] = {state: [[], []] for state in caches}
    for _ in range(rounds):
        for side, (link, end) in enumerate([(OURS, tower_moves), (BARE, slider_shows)]):
            with tempfile.TemporaryDirectory() as profile:
                for state in caches:
                    with closing(window(playwright, Path(profile), host)) as browser:
                        page = browser.new_page()
                        page.wait_for_timeout(STAY_SECONDS * 1000)  # it is starting too
                        visits[state][side].append(visit(page, host, link, end))
    return visits


def timed(state: str, sides: list[list[Visit]]) -> Row:
    ours, bare = (median(made.seconds for made in side) for side in sides)
    work = f"link to a moving tower, {state}: time against a bare slider"
    return within(work, ours, bare, 0.5)


def fetched(state: str, sides: list[list[Visit]]) -> Row:
    ours, bare = (sum(map(gzipped, side[0].fetched)) for side in sides)
    sizes = f"{megabytes(ours)} against {megabytes(bare)}"
    ratio = f"{ours / bare:.2f}×" if bare else ""
    work = f"fetched, {state}, gzipped"
    return Row(work, sizes, ratio, "at most 1.2×", ours <= 1.2 * bare)


def rows(
    playwright: Playwright, host: lite.Host, scratch: Path, rounds: int
) -> Iterator[Row]:
    for state, sides in starts(playwright, host, rounds, "cold", "warm").items():
        yield timed(state, sides)
        yield fetched(state, sides)
    host.send = send_slowly
    (sides,) = starts(playwright, host, rounds, "cold").values()
    yield timed(f"cold, at {MBITS} Mbit/s", sides)._replace(goal="", met=True)
    host.send = shutil.copyfileobj

    with closing(window(playwright, scratch / "profile", host)) as browser:
        in_page = lite.Lite(browser.new_page())
        visit(in_page.page, host, OURS, tower_moves)
        in_page.wait_for_python()
        our_step, our_jump = step_and_jump(in_page)
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    with closing(chromium), serve(scratch, scratch / "jupyter") as server:
        lab = Lab(chromium, server)
        with lab.notebook(server.write("benchmark.ipynb", "")):
            local_step, local_jump = step_and_jump(lab)
    yield within("a step: time against a local kernel", our_step, local_step, 2)
    yield within("a far jump, the same", our_jump, local_jump, 2)._replace(
        goal="", met=True
    )


def main() -> int:
    rounds = int(sys.argv[1]) if sys.argv[1:] else ROUNDS
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        pyodide = lite.stand_in_distribution(scratch / "pyodide")
        served = scratch / "served"
        lessons = {p.name: p.read_bytes() for p in lite.ROOT.glob("notebooks/*.ipynb")}
        build_lite(lessons, pyodide, served / "ours/lite", scratch / "ours")
        build_bare(scratch / "bare", served / "bare", pyodide)
        with sync_playwright() as playwright, lite.host(served) as host:
            return 0 if print_table(rows(playwright, host, scratch, rounds)) else 1


if __name__ == "__main__":
    sys.exit(main())
