import asyncio
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat import v4
from nbformat.sign import NotebookNotary

from hanoilib._internal.kernel_stamp import WIDGET_VIEW, is_running, kernel_stamp
from hanoilib._launcher.server import LessonFiles

STILL = {"image/svg+xml": "<svg/>", "text/plain": "A tower"}
LIVE = {**STILL, WIDGET_VIEW: {"model_id": "abc", "version_major": 2}}


@pytest.fixture(scope="module")
def gone():
    code = f"from {kernel_stamp.__module__} import *; print(kernel_stamp())"
    root = Path(__file__).parents[2]
    stamp = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True)
    return stamp.strip()


@pytest.fixture
def files(tmp_path):
    notary = NotebookNotary(db_file=":memory:", secret=b"for this test")
    return LessonFiles(root_dir=str(tmp_path), notary=notary)


def lesson(*metadata):
    outputs = [v4.new_output("display_data", LIVE, metadata=each) for each in metadata]
    cells = [v4.new_markdown_cell("Text"), v4.new_code_cell("play()", outputs=outputs)]
    return v4.new_notebook(cells=cells)


def by(stamp):
    return {"hanoilib": {"kernel": stamp}}


def opened(files):
    return asyncio.run(files.get("a.ipynb"))["content"].cells[1]


def test_a_stamp_runs_as_long_as_its_process(gone):
    assert is_running(kernel_stamp())
    assert not is_running(gone)


def test_another_process_with_the_same_id_does_not_count():
    assert not is_running(f"{os.getpid()}@1000000000.00")


@pytest.mark.parametrize("stamp", ["", "x@y", "-1@0", f"{10**30}@0", None, [1]])
def test_a_damaged_stamp_counts_as_gone(stamp):
    assert not is_running(stamp)


def test_only_our_views_from_a_dead_kernel_are_dropped(files, tmp_path, gone):
    path = tmp_path / "a.ipynb"
    nbformat.write(lesson(by(gone), by(kernel_stamp()), {}, {"hanoilib": 1}), path)
    saved = path.read_bytes()
    assert [output.data for output in opened(files).outputs] == [STILL, *[LIVE] * 3]
    assert path.read_bytes() == saved
    as_file = asyncio.run(files.get("a.ipynb", type="file"))
    assert WIDGET_VIEW in as_file["content"]
    assert asyncio.run(files.get("a.ipynb", content=False))["content"] is None


def test_a_notebook_that_you_ran_and_saved_stays_trusted(files, gone):
    notebook = lesson(by(gone))
    notebook.cells[1].metadata.trusted = True
    asyncio.run(files.save({"type": "notebook", "content": notebook}, "a.ipynb"))
    cell = opened(files)
    assert cell.metadata.trusted
    assert cell.outputs[0].data == STILL


def test_a_strangers_notebook_is_untrusted_until_you_trust_it(files, tmp_path, gone):
    nbformat.write(lesson(by(gone)), tmp_path / "a.ipynb")
    assert not opened(files).metadata.trusted
    asyncio.run(files.trust_notebook("a.ipynb"))
    assert opened(files).metadata.trusted
