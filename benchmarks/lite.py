"""Measure the course in a browser's own Python, beside a bare JupyterLite.

Both are served from this machine, with Pyodide's core from npm. The exit status is 1
if a goal is missed.
"""

import gzip
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple

import nbformat
from _measure import Row, megabytes, print_table, seconds
from browser import STEPS, TOWER, opened, response
from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tests.browser import lite  # noqa: E402
from tests.browser.driver import PROJECTOR, Lab, serve  # noqa: E402

ROUNDS = 3
OURS = "ours/lite/lab/index.html?path=00_start_here.ipynb"
BARE = "bare/lab/index.html?path=slider.ipynb"
SLIDER = "%pip install -q ipywidgets\nimport ipywidgets\nipywidgets.IntSlider()"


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


def tower_moves(page: Page) -> None:
    page.get_by_role("button", name="One move forward").click()
    page.locator(".hanoi-player[data-index='1']").wait_for()


def slider_shows(page: Page) -> None:
    page.locator(".widget-slider").wait_for()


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
    """Opens the link, and presses Shift+Enter as soon as there is a cell."""
    host.sent.clear()
    started = time.perf_counter()
    page.goto(f"{host.address}/{link}")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    end(page)
    return Visit(time.perf_counter() - started, list(host.sent))


def within(work: str, ours: float, theirs: float, goal: float) -> Row:
    measured, ratio = f"{seconds(ours)} against {seconds(theirs)}", ours / theirs
    return Row(work, measured, f"{ratio:.2f}×", f"at most {goal:g}×", ratio <= goal)


def weight(files: list[Path]) -> str:
    contents = [path.read_bytes() for path in files if path.is_file()]
    packed = sum(len(gzip.compress(data, 6)) for data in contents)
    return f"{megabytes(sum(map(len, contents)))} ({megabytes(packed)} gzipped)"


def step_and_jump(lab: Lab) -> tuple[float, float]:
    tower = opened(lab, TOWER)
    jumps = random.Random(0).sample(range(100, 1000, 40), 20)
    return response(lab, tower, [None] * STEPS), response(lab, tower, jumps)


def rows(playwright: Playwright, host: lite.Host, scratch: Path) -> Iterator[Row]:
    visits: dict[tuple[str, str], list[Visit]] = {}
    for turn in range(ROUNDS):
        for link, end in (OURS, tower_moves), (BARE, slider_shows):
            profile = scratch / f"profile-{end.__name__}-{turn}"
            for cache in "cold", "warm":
                with closing(window(playwright, profile, host)) as browser:
                    made = visit(browser.new_page(), host, link, end)
                visits.setdefault((link, cache), []).append(made)
    for cache in "cold", "warm":
        ours, bare = (visits[link, cache] for link in (OURS, BARE))
        times = (median(made.seconds for made in some) for some in (ours, bare))
        work = f"link to a moving tower, {cache}: time against a bare slider"
        yield within(work, next(times), next(times), 1.25)
        sizes = f"{weight(ours[0].fetched)} against {weight(bare[0].fetched)}"
        yield Row(f"fetched, {cache}", sizes, "", "", True)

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
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        pyodide = lite.stand_in_distribution(scratch / "pyodide")
        served = scratch / "served"
        python(lite.ROOT / "tools/site/build.py", served / "ours", "--pyodide", pyodide)
        build_bare(scratch / "bare", served / "bare", pyodide)
        with sync_playwright() as playwright, lite.host(served) as host:
            return 0 if print_table(rows(playwright, host, scratch)) else 1


if __name__ == "__main__":
    sys.exit(main())
