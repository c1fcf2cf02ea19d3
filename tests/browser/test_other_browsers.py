"""A player, the game, the full screen and the site, in Firefox and in WebKit."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

pytest.importorskip("selenium", reason="Needs the dev extra.")

from selenium.webdriver import Keys, Proxy

from tests.browser import lite
from tests.browser.driver import serve
from tests.browser.other_browsers import Window, firefox, webkit
from tests.shipped import NOTEBOOKS

IMPORT = "from hanoicourse.widgets import *\n"
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
# The disks from the top down, each with the peg that it is drawn on, once all is still.
DRAWN = """
const svg = document.querySelector(".hanoi-stage svg:has([data-key])");
if (svg.getAnimations({ subtree: true }).length) return null;
const whole = svg.getBoundingClientRect();
return [...svg.querySelectorAll("[data-key]")]
  .map(disk => [disk.dataset.key, disk.getBoundingClientRect()])
  .map(([disk, { x, y, width }]) => [disk, (x + width / 2 - whole.x) / whole.width, y])
  .map(([disk, across, y]) => ["ABC"[Math.floor(3 * across)], disk, y])
  .sort((a, b) => a[0].localeCompare(b[0]) || a[2] - b[2])
  .map(([peg, disk]) => peg + disk).join(" ");
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with lite.host(folder) as server:
        server.folder = folder
        yield server


@pytest.fixture(scope="module", params=[firefox, webkit])
def other(request, host):
    nowhere = host.address.removeprefix("http://")
    proxy = Proxy({"httpProxy": nowhere, "sslProxy": nowhere, "noProxy": ["127.0.0.1"]})
    with request.param(proxy) as driver:
        yield Window(driver)


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    with serve(*map(tmp_path_factory.mktemp, ["lessons", "jupyter"])) as server:
        yield server


@pytest.fixture(scope="module")
def site(host, tmp_path_factory):
    """A course of one lesson, with JupyterLite and a Pyodide of its own if it can."""
    lessons = tmp_path_factory.mktemp("course")
    metadata = nbformat.read(next(NOTEBOOKS.glob("00_*")), as_version=4).metadata
    cells = [new_markdown_cell("# Towers"), new_code_cell(IMPORT + "tower_player(3)")]
    nbformat.write(new_notebook(cells=cells, metadata=metadata), lessons / "01_a.ipynb")
    options = ["--pages-only"]
    if lite.can_run():
        pyodide = lite.stand_in_distribution(lessons / "pyodide")
        packages = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]
        (pyodide / packages["matplotlib"]["file_name"]).touch()  # no chart asks for it
        options = ["--pyodide", pyodide]
    site = host.folder / "site"
    lite.build(site, "--lessons", lessons, *options).check_returncode()
    return site


def show(window, server, code):
    """Runs the code as a notebook's only cell, in JupyterLab."""
    if not window.driver.current_url.startswith(server.address):
        workspace = f"lab/workspaces/{window.driver.name}"
        window.driver.get(f"{server.address}/{workspace}?token={server.token}")
        window.expect("window.jupyterapp")
    name = server.write(f"{len(list(server.folder.iterdir()))}.ipynb", IMPORT + code)
    window.js(
        """return jupyterapp.restored.then(async () => {
          for (const panel of [...jupyterapp.shell.widgets("main")]) panel.dispose();
          await jupyterapp.commands.execute("docmanager:open", { path: arguments[0] });
        })""",
        name,
    )
    window.expect(f"{KERNEL}?.status === 'idle'")
    window.expect("!document.querySelector('#jupyterlab-splash')")
    run_the_cell(window)


def run_the_cell(window, **patience):
    window.click(".jp-CodeCell .cm-content")
    window.user().key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(
        Keys.CONTROL
    ).perform()
    window.find(".hanoi-view[tabindex] .hanoi-stage svg", **patience)


def expect_disks(window, disks):
    window.until(lambda: window.js(DRAWN) == disks, disks)


def play_to_the_end(window):
    expect_disks(window, "A1 A2 A3")
    window.js("arguments[0].value = '8'", window.find(".hanoi-transport select"))
    window.click("button[aria-label=Play]")
    window.find(".hanoi-player[data-index='7'][data-playing=false]")
    expect_disks(window, "C1 C2 C3")


def step_on_the_full_screen(window):
    window.click("button[aria-label='Back to the start']")
    window.click("button[aria-label='Full screen']")
    window.find("button[aria-label='Leave full screen']")
    window.expect("document.fullscreenElement.clientHeight === innerHeight")
    for key, disks in [
        (Keys.PAGE_DOWN, "A2 A3 C1"),
        (Keys.PAGE_DOWN, "A3 B2 C1"),
        (Keys.PAGE_UP, "A2 A3 C1"),
    ]:
        window.press(key)
        expect_disks(window, disks)
    window.expect_text(".hanoi-caption", "Move 1 of 7")
    window.click("button[aria-label='Leave full screen']")
    window.expect("!document.fullscreenElement")


def test_a_player_plays_and_steps_on_the_full_screen(other, jupyter):
    show(other, jupyter, "tower_player(3)")
    play_to_the_end(other)
    step_on_the_full_screen(other)


def test_the_game_is_won_by_click_drag_and_keys(other, jupyter):
    show(other, jupyter, "tower_game(2)")
    peg = ".hanoi-stage [data-pick={}]".format
    other.click(peg("A"))
    other.expect_text(".hanoi-caption", "You hold disk 1")
    other.click(peg("B"))
    expect_disks(other, "A2 B1")
    start, end = other.find(peg("A")), other.find(peg("C"))
    other.user().click_and_hold(start).move_to_element(end).release().perform()
    expect_disks(other, "B1 C2")
    other.press("bc")
    expect_disks(other, "C1 C2")
    other.expect_text(".hanoi-caption", "Solved in 3 moves")
    other.expect("jupyterapp.shell.currentWidget.model.cells.length === 1")


def test_a_page_of_the_site_plays_from_a_file(other, site):
    other.driver.get((site / "01_a.html").as_uri())
    play_to_the_end(other)
    step_on_the_full_screen(other)


@pytest.mark.skipif(not lite.can_run(), reason="Needs the site extra, and Pyodide.")
def test_run_this_lesson_gives_a_tower_that_moves(other, site, host):
    other.driver.get(f"{host.address}/{site.name}/01_a.html")
    other.click("a.run")
    other.expect(f"{KERNEL}?.status === 'idle'", lite.PATIENCE)
    other.find("#course-work", lite.PATIENCE)
    run_the_cell(other, patience=lite.PATIENCE)
    play_to_the_end(other)


@pytest.mark.skipif(not lite.can_run(), reason="Needs the site extra, and Pyodide.")
def test_python_sees_the_students_files_on_every_visit(other, site, host):
    for _ in range(2):
        other.driver.get(f"{host.address}/{site.name}/01_a.html")
        other.click("a.run")
        other.expect(f"{KERNEL}?.status === 'idle'", lite.PATIENCE)
        code = "open('01_a.ipynb').close()"
        run = f"{KERNEL}.requestExecute({{ code: arguments[0] }}).done"
        assert other.js(f"return {run}.then(r => r.content.status)", code) == "ok"
