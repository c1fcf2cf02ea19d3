"""Run this lesson, on a small course. test_site.py runs the real one in the browser."""

import json
import shutil
import time
import zipfile
from hashlib import sha256
from importlib.metadata import version
from subprocess import DEVNULL, PIPE, STDOUT

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from hanoicourse.teacher.site.lite._left_out import LEFT_OUT
from hanoicourse.teacher.unattended import client_for
from tests.browser import lite
from tests.browser import test_search_by_hand as by_hand
from tests.browser.lite import SUB_PATH
from tests.browser.views import View, centre, expect_still_picture, show
from tests.shipped import NOTEBOOKS

pytestmark = pytest.mark.skipif(not lite.can_run(), reason=lite.NEEDS)
host = lite.host_of_site

FIRST_CELL = """from hanoilib import *
from hanoicourse import check
from hanoicourse.widgets import *
from hanoicourse.widgets import time_chart
tower_player(3)"""
FOLDED = """<details>
<summary>Hint 1</summary>

A nudge.

<details>
<summary>Solution</summary>

Xyzzy is the word.

</details>

</details>"""
SLOWLY = {"timeout": lite.PATIENCE * 1000}


def build(site, title, *options):
    """A course of two lessons, with solutions."""
    lessons = site.parents[2] / "lessons"
    (lessons / "solutions").mkdir(parents=True, exist_ok=True)
    metadata = nbformat.read(next(NOTEBOOKS.glob("00_*")), as_version=4).metadata
    for name, code in ("01_first", FIRST_CELL), ("02_second", "2 + 2"):
        text = new_markdown_cell(f"# {title}\n\n{FOLDED}")
        notebook = new_notebook(cells=[text, new_code_cell(code)], metadata=metadata)
        for folder in lessons, lessons / "solutions":
            nbformat.write(notebook, folder / f"{name}.ipynb")
    return lite.build(site, "--lessons", lessons, *options)


def holding(site, words):
    files = (path for path in site.rglob("*") if path.is_file())
    return {p.relative_to(site).as_posix() for p in files if words in p.read_bytes()}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lite") / "served" / SUB_PATH
    real = folder.parents[2] / "lessons/real"
    shutil.copytree(NOTEBOOKS, real, ignore=shutil.ignore_patterns("solutions"))
    done = build(folder, "This year", "--include", "solutions", "real")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    """Its lock file lists stand-ins for matplotlib and cycler, which lie beside it."""
    folder = lite.stand_in_distribution(tmp_path_factory.mktemp("cdn") / "pyodide")
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    for name, code, needs in [
        ("matplotlib", "import cycler; raise OSError('the stand-in ran')", ["cycler"]),
        ("cycler", "", []),
    ]:
        wheel = folder.with_name(f"{name}-3.10-py3-none-any.whl")
        with zipfile.ZipFile(wheel, "w") as files:
            files.writestr(f"{name}/__init__.py", code)
            files.writestr(f"{name}-3.10.dist-info/METADATA", f"Name: {name}\n")
        lock["packages"][name] |= {
            "file_name": wheel.name,
            "sha256": sha256(wheel.read_bytes()).hexdigest(),
            "depends": needs,
        }
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


@pytest.fixture(scope="module")
def student(browser, host, pyodide):
    with lite.Student(browser, host, pyodide) as student:
        yield student


HOLD_THE_SESSION = """(function hold() {
  const sessions = window.jupyterapp?.serviceManager.sessions;
  if (!sessions) return setTimeout(hold, 10);
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = async (...options) => {
    await new Promise(go => { window.letSessionStart = go });
    sessions.startNew = startNew;
    return startNew(...options);
  };
})()"""


@pytest.fixture(scope="module")
def lab(student, host):
    """The link has been opened, and Shift+Enter pressed before there was a session."""
    lab = lite.Lite(student.context.new_page())
    lab.page.add_init_script(HOLD_THE_SESSION)
    lab.page.goto(f"{host.address}/{SUB_PATH}/01_first.html")
    lab.page.get_by_role("link", name="Run this lesson").click()
    lab.page.wait_for_function("!!window.letSessionStart")
    lab.page.locator(".jp-CodeCell .cm-content").click()
    expect(lab.page.locator("#course-loading")).to_contain_text("Starting Python")
    lab.page.keyboard.press("Shift+Enter")
    lab.page.evaluate("letSessionStart()")
    lab.wait_for_python()
    expect(lab.cell(1).locator(".hanoi-stage")).to_be_visible(**SLOWLY)
    yield lab
    lab.page.close()


def test_the_first_cell_gives_a_tower_that_moves(lab):
    view = View(lab, lab.cell(1))
    view.root.get_by_role("slider", name="Disks").press("ArrowRight")
    expect(view.slider).to_have_attribute("max", "15")
    view.play(60)
    view.expect_index(15)
    assert view.pegs() == [[], [], [4, 3, 2, 1]]
    expect(lab.page.get_by_text("Your work is saved")).to_be_visible()
    expect(lab.page.locator("#course-loading")).to_be_hidden()
    assert lab.faults() == []


def test_the_kernel_has_the_python_that_was_started_ahead_of_it(lab, student):
    (worker,) = lab.page.workers
    assert worker.url.endswith("/worker.js")
    assert student.from_pyodide.count("pyodide.asm.wasm") == 1


def test_what_the_start_put_off_is_there_when_it_is_used(lab):
    assert lab.said("1 / 0") == "division by zero"
    assert "---->" in "".join(lab.cells()[-1]["outputs"][0]["traceback"])
    assert "Return the absolute value" in lab.said("help(abs)")
    assert lab.said("%pip install -q ipywidgets") == ""
    assert lab.said("import piplite; bool(piplite.piplite._PIPLITE_URLS)") == "True"
    colours = "import pygments.formatters as f; f.HtmlFormatter.name"
    assert lab.said(colours) == "'HTML'"
    assert lab.said("import prompt_toolkit, wcwidth; wcwidth.wcswidth('å')") == "1"
    assert lab.said("import html; html.unescape('f&aring;n')") == "'fån'"
    assert lab.said("import pickle; pickle.loads(pickle.dumps([1]))") == "[1]"
    pipes = (
        "from asyncio.subprocess import DEVNULL, PIPE, STDOUT; DEVNULL, PIPE, STDOUT"
    )
    assert lab.said(pipes) == repr((DEVNULL, PIPE, STDOUT))
    assert "alpha" in lab.said(r"get_ipython().complete('\\alp')")
    versions = "anywidget.__version__, importlib.metadata.version('anywidget')"
    said = lab.said(f"import anywidget, importlib.metadata; {{{versions}}}")
    assert said == repr({version("anywidget")})
    each = "import put_off, sys; [dir(sys.modules[m]) for m in put_off.MODULES]; 1"
    assert lab.said(each) == "1"


OWN_WIDGET = """import anywidget, pathlib
path = pathlib.Path('/tmp/own.js')
path.write_text('export default { render({ el }) { el.append("my" + "own") } }')
class Own(anywidget.AnyWidget):
    _esm = path
    _css = 'b { color: red }'
Own()"""
RUN_ALREADY = """import put_off, sys
[name for name in put_off.MODULES if type(sys.modules[name]) is not put_off._Unrun]"""


def test_the_first_lesson_starts_only_what_it_uses(browser, host, pyodide):
    """What the speed of a first visit rests on. benchmarks/lite.py measures it."""
    with lite.Student(browser, host, pyodide) as student:
        lab = lite.Lite(student.context.new_page())
        page, complaints = lab.page, []
        page.on("console", lambda m: m.type == "error" and complaints.append(m.text))
        link = f"{host.address}/{SUB_PATH}/lite/lab/index.html?path=real"
        page.goto(f"{link}/00_start_here.ipynb")
        lab.wait_for_python()
        lab.add("from hanoicourse import widgets; widgets.tower_player(disks=3)")
        page.get_by_role("button", name="One move forward").click()
        expect(page.locator(".hanoi-player[data-index='1']")).to_be_attached()
        assert lab.said(RUN_ALREADY) == "[]"
        expect(page.locator("#MJX-CHTML-styles")).to_have_count(0)
        plugins = page.evaluate("jupyterapp.listPlugins()")
        assert [
            name for name in plugins if {name, name.split(":")[0]} & set(LEFT_OUT)
        ] == []
        assert [text for text in complaints if "plugin" in text.lower()] == []

        lab.add(OWN_WIDGET)
        expect(page.get_by_text("myown")).to_be_attached()
        lab.add("from IPython.display import Markdown; Markdown('$2^n$')")
        expect(page.locator("mjx-container")).to_have_count(1, **SLOWLY)
        expect(page.locator("#MJX-CHTML-styles")).to_have_count(1)
        assert lab.faults() == []


def test_the_decoder_is_fetched_when_a_word_file_is_first_read(lab, host, site):
    (wheel,) = site.glob("lite/python/*/charset_normalizer-*.whl")
    assert wheel not in host.sent
    lab.add("from hanoilib.support.word_files import words_from_bytes")
    reading = "set(words_from_bytes('fån'.encode('utf-16'), 'a.txt')[0])"
    away = wheel.rename(wheel.with_suffix(".away"))
    said = lab.said(reading)
    away.rename(wheel)
    assert said.startswith("charset_normalizer could not be fetched. Check the conn")
    assert lab.said(reading) == "{'fån'}"


def test_tab_completes_a_name_with_no_jedi_fetched(lab, student):
    lab.add("import hanoilib")
    lab.page.evaluate("jupyterapp.commands.execute('notebook:insert-cell-below')")
    editor = lab.page.locator(".jp-CodeCell.jp-mod-active .cm-content")
    editor.click()
    editor.press_sequentially("hanoilib.stack_")
    expect(editor).to_have_text("hanoilib.stack_")
    editor.press("Tab")
    expect(lab.page.locator(".jp-Completer")).to_contain_text("stack_at", **SLOWLY)
    editor.press("Escape")
    editor.fill("")
    assert [name for name in student.from_pyodide if "jedi" in name] == []


def test_the_students_folder_is_searched_for_modules_last(lab):
    lab.add("with open('mine.py', 'w') as file: file.write('answer = 42')")
    assert lab.said("import importlib; importlib.invalidate_caches()") == ""
    assert lab.said("import mine; mine.answer") == "42"
    assert lab.said("import sys; len(sys.path) - sys.path.index('')") == "1"


def test_the_games_are_played(lab):
    view = show(lab, "tower_game(1)")
    for peg in "AC":
        lab.page.mouse.click(*centre(view.stage.locator(f"[data-pick={peg}]")))
        lab.settle()
    expect(view.caption).to_contain_text("Solved in 1 move")
    view = show(lab, "ladder_game('fan', 'gud', load_words('sv', 3))")
    for word in "ban", "bad", "bud", "gud":
        view.type("Next word", word)
    expect(view.caption).to_contain_text("4 steps")


def test_a_recursion_is_traced_by_hand(lab):
    view = show(lab, "def f(n):\n    return n and n + f(n - 1)\ntrace_calls(f, 1)")
    for deed, field, value in ("Call", "n", "0"), ("Return", "It returns", "0"):
        view.button(deed).click()
        view.type(field, value)
    expect(view.stage).to_contain_text("f(0) = 0")
    view.button("Call").click()
    expect(view.caption).to_contain_text("f(0) has already returned")


def test_both_searches_are_traced_by_hand(lab):
    lab.faults()  # those that earlier tests asked for
    by_hand.trace(lab, "breadth", by_hand.by_mouse)
    by_hand.trace(lab, "depth", by_hand.by_mouse)
    assert lab.faults() == []


def test_a_word_list_is_uploaded_to_a_view_and_to_the_folder(lab):
    words = {"name": "ord.txt", "mimeType": "text/plain"}
    words["buffer"] = "fan\nfån\nlån\n".encode()
    view = show(lab, "search_stepper('fan', 'lås', ['fan'])")
    with lab.page.expect_file_chooser() as chooser:
        view.button("Upload a list").click()
    chooser.value.set_files(words)
    expect(view.caption).to_contain_text("ord.txt gave 3 words")

    with lab.page.expect_file_chooser() as chooser:
        lab.page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(words)
    expect(lab.page.locator(".jp-DirListing").get_by_text("ord.txt")).to_be_visible()
    assert lab.said("sorted(load_words('ord.txt'))") == "['fan', 'fån', 'lån']"


@pytest.mark.parametrize(
    "body",
    [
        "while True: n += 1",
        "hanoi(n, source, target, spare)",
        "return [*solve(64)] if n else input()",
    ],
)
def test_a_runaway_is_stopped(lab, body):
    lab.add(f"def hanoi(n, source, target, spare):\n    {body}")
    assert lab.said("check('hanoi', hanoi).passed") == "False"


def test_a_cached_runaway_does_not_use_up_the_browsers_stack(lab):
    lab.add("import functools\n@functools.cache\ndef f(n): return f(n - 1)")
    assert lab.said("check('count_moves', f).passed") == "False"


def test_memory_is_guarded_however_often_it_runs_away(lab):
    lab.add(
        "def hanoi(n, source, target, spare):\n"
        "    kept = []\n"
        "    while True: kept.append('x' * (5_000_000 + n))"
    )
    for _ in range(4):
        assert "memory" in lab.said("check('hanoi', hanoi).message")
    heap = lab.said("import pyodide_js; pyodide_js._module.HEAPU8.length")
    assert int(heap) < 700_000_000


def test_matplotlib_is_fetched_when_a_chart_first_needs_it(lab, student, pyodide):
    def asked():
        return sum(name.startswith("matplotlib-3") for name in student.from_pyodide)

    assert asked() == 0
    assert "again" in lab.said("globals()['time_' + 'chart']()")
    assert asked() == 0
    for source in "time_chart()", "import matplotlib.pyplot as plt":
        (line,) = lab.said(source).splitlines()
        assert line.startswith("No chart: matplotlib could not be fetched")
        assert [o["output_type"] for o in lab.cells()[-1]["outputs"]] == ["stream"]
    assert asked() > 0
    assert lab.said("import nothing") == "No module named 'nothing'"

    shutil.copy(next(pyodide.parent.glob("matplotlib-*.whl")), pyodide)
    assert lab.said("time_chart()").startswith("No chart: ")  # for want of cycler
    shutil.copy(next(pyodide.parent.glob("cycler-*.whl")), pyodide)
    assert lab.said("time_chart()") == "the stand-in ran"


# The cells of a notebook, once JupyterLab has read it, with no kernel and no drawing.
AS_OPENED = """async path => {
  const file = await jupyterapp.serviceManager.contents.get(path, { content: true });
  const model = jupyterapp.docRegistry.getModelFactory("notebook").createNew();
  model.fromJSON(file.content);
  const { cells } = model.toJSON();
  model.dispose();
  return cells;
}"""


def test_saved_output_reads_as_it_does_installed(lab):
    """Before any cell is run. Two lines of print must not get a comma between them."""
    streams = 0
    for lesson in NOTEBOOKS.glob("*.ipynb"):
        shown = lab.page.evaluate(AS_OPENED, f"real/{lesson.name}")
        saved = nbformat.read(lesson, as_version=4).cells  # as a server reads it
        for cell, opened in zip(saved, shown, strict=True):
            assert opened.get("outputs") == cell.get("outputs"), lesson.name
            streams += sum("text" in output for output in cell.get("outputs", []))
    assert streams > 20


# JupyterLite by itself leaves only the stores that it has used.
EARLIER_VISIT = """() => new Promise(done => {
  const name = `JupyterLite Storage - ${new URL("lite/", location.href).pathname}`;
  const opening = indexedDB.open(name, 3);
  const file = { path: "old.txt", type: "file", format: "text", content: "kept" };
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("settings");
    opening.result.createObjectStore("files").put(file, file.path);
  };
  opening.onsuccess = () => done(opening.result.close());
})"""
FIRST_USES = """async () => {
  const { contents } = jupyterapp.serviceManager;
  const file = { type: "file", format: "text", content: "new" };
  await jupyterapp.restored;
  await contents.save("new.txt", file);
  const before = await indexedDB.databases();
  const uses = [contents.listCheckpoints("new.txt")];
  for (let turn = 0; turn < 40; turn += 1) {  // a save at each step of that first use
    uses.push(contents.save("new.txt", file));
    await null;
  }
  uses.push(contents.newUntitled({ type: "notebook" }));
  const late = new Promise((_, fail) => setTimeout(fail, 30_000, "a save hangs"));
  await Promise.race([Promise.all(uses), late]);
  return [before, await indexedDB.databases()];
}"""


@pytest.mark.saving
@pytest.mark.parametrize("returning", [False, True])
def test_no_save_is_lost_while_the_storage_is_first_used(browser, host, returning):
    with lite.Student(browser, host, None) as student:
        page = student.context.new_page()
        if returning:
            page.goto(f"{host.address}/{SUB_PATH}/index.html")
            page.evaluate(EARLIER_VISIT)
        page.goto(f"{host.address}/{SUB_PATH}/lite/lab/index.html")
        page.wait_for_function("window.jupyterapp")
        before, after = page.evaluate(FIRST_USES)
        assert len(before) == 1 and after == before  # no store had to be added
        if returning:
            old = "jupyterapp.serviceManager.contents.get('old.txt', {content: true})"
            assert page.evaluate(old)["content"] == "kept"


def test_an_old_page_gets_the_new_python_and_a_restart_has_the_bytecode(
    browser, site, pyodide, tmp_path
):
    """The page and its early worker are as a cache keeps them from a past build."""
    mine = shutil.copytree(site, tmp_path / "site")
    (wheel,) = mine.glob("lite/python/*/hanoilib-*.whl")
    old = shutil.copytree(wheel.parent, wheel.parent.with_name("old")) / wheel.name
    with zipfile.ZipFile(old, "a") as files:
        files.writestr("hanoilib/old.py", "")
    (worker,) = mine.glob("lite/python/*/worker.js")
    worker.write_text(worker.read_text().replace(wheel.parent.name, "old"))
    with lite.host(mine) as host, lite.Student(browser, host, pyodide) as student:
        lab = student.run_lesson(f"{host.address}/01_first.html")
        lab.wait_for_python()
        assert old in host.sent
        assert lab.said("import hanoilib.old") == "No module named 'hanoilib.old'"
        kept = """caches.match(new URL("../bytecode", location))
          .then(async kept => (await kept?.text())?.includes("hanoilib/towers.py"))"""
        deadline = time.monotonic() + lite.PATIENCE
        while not lab.page.evaluate(kept) and time.monotonic() < deadline:
            lab.page.wait_for_timeout(500)
        lab.page.evaluate("panel.sessionContext.restartKernel()")
        lab.wait_for_python()
        from_before = "import sitecustomize as s; 'towers.py' in str([*s._compiled])"
        assert lab.said(from_before) == "True"


def test_a_blocked_python_is_named_and_the_lesson_can_be_read(browser, host):
    with lite.Student(browser, host, None) as student:
        page = student.run_lesson(f"{host.address}/{SUB_PATH}/01_first.html").page
        expect(page.locator("#course-loading")).to_contain_text(
            "Python could not be fetched from cdn.jsdelivr.net", **SLOWLY
        )
        expect(page.locator(".jp-Notebook h1")).to_contain_text("This year")


def test_from_a_file_run_says_that_it_needs_a_server(browser, site):
    with browser.new_page() as page:
        for name in "index.html", "01_first.html":
            page.goto((site / name).as_uri())
            expect(page.get_by_role("alert")).to_have_count(0)
            page.get_by_role("link", name="Run th").click()
            expect(page.get_by_role("alert")).to_contain_text("needs a web server")
            assert page.url.endswith(name)


@pytest.mark.saving
def test_work_outlasts_a_newer_site_that_hosts_its_python_and_has_no_answers(
    browser, site, pyodide, tmp_path
):
    """One test, since each visit starts where the last one ended."""
    mine = tmp_path / "served" / SUB_PATH
    shutil.copytree(site, mine)
    assert "lite/files/solutions/01_first.ipynb" in holding(mine, b"Xyzzy")
    with lite.host(mine.parents[1]) as host, lite.Student(browser, host, pyodide) as me:
        address = f"{host.address}/{SUB_PATH}"
        lab = me.run_lesson(f"{address}/01_first.html")
        lab.wait_for_python()
        lab.run_all()
        View(lab, lab.cell(1))
        lab.add("import ipywidgets; print('my work'); ipywidgets.IntSlider()")
        lab.page.wait_for_function("!panel.model.dirty")  # nobody pressed Save
        lab.page.reload()
        expect_my_work(lab.page)
        lab.page.close()

        done = build(mine, "Next year", "--no-answers", "--pyodide", pyodide)
        assert done.returncode == 0, done.stderr
        assert holding(mine, b"Xyzzy") == set()
        assert holding(mine, b"A nudge") >= {"01_first.html", "01_first.ipynb"}
        assert not (mine / "lite/files/solutions").exists()
        assert (mine / ".nojekyll").exists()
        me.from_pyodide.clear()
        host.unknown_types = [".mjs", ".wasm"]  # as an older nginx

        page = me.run_lesson(f"{address}/02_second.html").page
        expect(page.locator(".jp-Notebook h1")).to_have_text(["Next year¶"], **SLOWLY)
        page.close()

        lab = me.run_lesson(f"{address}/01_first.html")
        expect_my_work(lab.page)
        with lab.page.expect_download() as download:
            lab.page.get_by_role("button", name="Download", exact=True).click()
        assert_runs_installed(download.value)

        lab.page.once("dialog", lambda dialog: dialog.accept())
        lab.page.get_by_role("button", name="Fresh copy").click()
        expect(lab.page.locator(".jp-Notebook h1")).to_have_text(["Next year¶"])
        lab.wait_for_python()
        assert len(lab.cells()) == 2
        assert "my work" in lab.said("print(open('01_first_mine_1.ipynb').read())")
        assert me.from_pyodide == []
        coach = "from hanoicourse.widgets.coaching import answers"
        assert lab.said(f"{coach}; answers.may_show_code()") == "False"


def expect_my_work(page):
    expect(page.locator(".jp-Notebook h1")).to_have_text(["This year¶"], **SLOWLY)
    expect_still_picture(page.locator(".jp-CodeCell").first)
    last = page.locator(".jp-CodeCell").last.locator(".jp-OutputArea-output")
    expect(last).to_have_text(["my work", "IntSlider(value=0)"])


def assert_runs_installed(download):
    assert download.suggested_filename == "01_first.ipynb"
    notebook = nbformat.read(download.path(), as_version=4)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "my work" in notebook.cells[-1].source
    client_for(notebook).execute()


def test_the_tests_pyodide_is_the_one_that_the_site_asks_for(site):
    version = json.loads((lite.CORE / "package.json").read_bytes())["version"]
    config = (site / "lite/jupyter-lite.json").read_text("utf-8")
    assert f'"indexURL": "{lite.CDN.format(version=version)}"' in config
