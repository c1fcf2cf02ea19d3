"""A student's work in a clone neither fails the tests nor is changed by them."""

import shutil
import subprocess
import sys

import nbformat
import pytest

from tests.shipped import NOTEBOOKS, ROOT

FIRST = "00_start_here.ipynb"


@pytest.mark.slow
@pytest.mark.parametrize("git", [True, False])
def test_a_worked_lesson_is_tested_as_it_was_made_and_left_alone(tmp_path, git):
    for name in (
        "conftest.py",
        "tests/shipped.py",
        "notebooks/source/00_start_here.md",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    lesson = tmp_path / "notebooks" / FIRST
    shutil.copy(NOTEBOOKS / FIRST, lesson)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]) * git:
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("1 / 0"))
    for path in (lesson, lesson.with_name("00_start_here-Copy1.ipynb")):
        nbformat.write(notebook, path)
    work = lesson.read_bytes()

    command = [sys.executable, "-m", "pytest", "--nbval-current-env", "notebooks"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    summary = run.stdout.splitlines()[-1]
    assert ("passed" if git else "1 skipped") in summary, run.stdout
    assert "failed" not in summary and "error" not in summary
    assert lesson.read_bytes() == work
