"""A student's tabs on a small site, and what their browser has stored."""

import json
import time
from functools import cache

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import Error, expect

from tests.browser import lite
from tests.browser.driver import PATIENCE
from tests.shipped import NOTEBOOKS

LESSON, MODULE, WORDS = "01_first.ipynb", "helper.py", "listor/tre ord.txt"
REAL_LESSON = next(NOTEBOOKS.glob("02_*"))
DRILLS = next(NOTEBOOKS.glob("13_*"), REAL_LESSON)
# A browser would change each of these, if it read them as text.
ENCODED = {
    "windows.txt": "fån\r\nlån\r\n".encode("cp1252"),
    "listor/excel.csv": "fån\r\n".encode("utf-8-sig"),
    "wide.tsv": "fån\n".encode("utf-16"),
    "plain.dic": "fån\r\n".encode(),
}
SLOWLY = {"timeout": lite.PATIENCE * 1000}

# Straight from the database, with none of the bar's code, and none of Jupyter's.
STORED = """() => new Promise((done, fail) => {
  const name = `JupyterLite Storage - ${new URL("..", location.href).pathname}`;
  const opening = indexedDB.open(name);
  opening.onerror = () => fail(opening.error);
  opening.onsuccess = () => {
    const reading = opening.result.transaction("files").objectStore("files").getAll();
    reading.onsuccess = () => done(JSON.stringify(reading.result));
    opening.result.close();
  };
})"""
IS_OPEN = """wanted => {
  const panel = window.jupyterapp?.shell.currentWidget;
  const path = new URLSearchParams(location.search).get("path");
  const loading = document.querySelector("#course-loading:not([hidden])");
  const isOpen = panel?.isRevealed && panel.context?.path === path;
  const isLoading = /Jupyter|Opening/.test(loading?.innerText);
  return isOpen && path === (wanted ?? path) && !isLoading;
}"""
OPEN = """async path => {
  window.opened = await jupyterapp.commands.execute("docmanager:open", { path });
}"""
TO_THE_END = """() => {
  const { content } = jupyterapp.shell.currentWidget;
  if (content.widgets) {
    content.activeCellIndex = 1;
    content.mode = "edit";
  }
  const { editor } = content.activeCell ?? content;
  editor?.focus();
  editor?.setCursorPosition(editor.getPositionAt(editor.doc.length));
  return editor?.hasFocus();
}"""
RUN = """source => {
  const { content, model } = jupyterapp.shell.currentWidget;
  model.sharedModel.addCell({ cell_type: "code", source });
  content.deselectAll();
  content.activeCellIndex = model.cells.length - 1;
  window.running = jupyterapp.commands.execute("notebook:run-cell");
}"""


def lesson(title):
    metadata = nbformat.read(REAL_LESSON, as_version=4).metadata
    cells = [new_markdown_cell(f"# {title}"), new_code_cell("2 + 2")]
    return nbformat.writes(new_notebook(cells=cells, metadata=metadata)).encode()


@cache
def small_site(temporary):
    """The folder to serve, and a Pyodide for it. They are built once in a run."""
    from hanoicourse.teacher.site.lite import build_lite

    root = temporary / "small_site"
    files = {
        LESSON: lesson("This year"),
        REAL_LESSON.name: REAL_LESSON.read_bytes(),
        DRILLS.name: DRILLS.read_bytes(),
        **ENCODED,
        MODULE: b"answer = 42\n",
        WORDS: "fan\r\nfån\r\n".encode(),
    }
    build_lite(files, None, root / "served" / lite.SUB_PATH / "lite", root / "scratch")
    return root / "served", lite.stand_in_distribution(root / "pyodide")


@pytest.fixture(scope="module")
def host_of_small_site(tmp_path_factory):
    with lite.host(small_site(tmp_path_factory.getbasetemp())[0]) as server:
        yield server


@pytest.fixture(scope="module")
def pyodide_of_small_site(tmp_path_factory):
    return small_site(tmp_path_factory.getbasetemp())[1]


class Tab(lite.Lite):
    """Says yes to the browser's own questions, such as whether to leave the page."""

    def __init__(self, context, host, path=LESSON):
        super().__init__(context.new_page())
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.work = self.page.locator("#course-work")
        self.notes = self.page.locator("#course-notes")
        self.page.goto(
            f"{host.address}/{lite.SUB_PATH}/lite/lab/index.html?path={path}"
        )
        self.wait_for(path)

    @property
    def path(self):
        return self.page.evaluate("jupyterapp.shell.currentWidget.context.path")

    def wait_for(self, path=None):
        """Until a file is open and in the address. A clash may change its name."""
        try:
            self.page.wait_for_function(IS_OPEN, arg=path, polling=100)
        except Error as error:
            shown = self.page.inner_text("body")[:600]
            error.add_note(f"{self.page.url} shows {shown!r}, after {self._faults}")
            raise

    def open(self, path):
        self.page.evaluate(OPEN, path)
        self.page.wait_for_function("jupyterapp.shell.currentWidget === opened")
        self.wait_for()

    def reload(self):
        self.page.reload()
        self.wait_for()

    def type(self, words):
        """As a comment, at the end of the first code cell or of the file."""
        self.page.bring_to_front()
        self.page.wait_for_function(TO_THE_END, polling=100)
        self.page.keyboard.insert_text(f" # {words}")
        assert words in self.text()

    def start(self, source):
        """Runs the code in a new last cell, and does not wait."""
        self.page.evaluate(RUN, source)

    def text(self):
        return self.page.evaluate("`${jupyterapp.shell.currentWidget.context.model}`")

    def press(self, name):
        bar = self.page.locator("#course-bar")
        bar.get_by_role("button", name=name, exact=True).first.click()

    def fresh_copy(self):
        self.page.evaluate("void (window.old = jupyterapp.shell.currentWidget)")
        path = self.path
        self.press("Fresh copy")
        self.page.wait_for_function("old.isDisposed", polling=100)
        self.wait_for(path)

    def download(self, button="Download"):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def restore(self, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.press("Restore")
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})

    def upload(self, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Upload Files").click()
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})
        expect(self.listed(name)).to_be_visible()

    def listed(self, name):
        return self.page.locator(".jp-DirListing").get_by_text(name, exact=True)

    def expect_saved(self):
        expect(self.work).to_contain_text("Your work is saved", **SLOWLY)

    def expect_note(self, words):
        expect(self.notes).to_contain_text(words, **SLOWLY)

    def wait_until_stored(self, *words):
        deadline = time.monotonic() + PATIENCE
        while not all(map("".join(self.stored().values()).__contains__, words)):
            assert time.monotonic() < deadline, f"never stored: {words}"
            self.page.wait_for_timeout(100)

    def stored(self):
        """The content of each stored file, as text, by its path."""
        files = json.loads(self.page.evaluate(STORED))
        return {
            file["path"]: json.dumps(file["content"], ensure_ascii=False)
            if file["format"] == "json"
            else file["content"]
            for file in files
        }
