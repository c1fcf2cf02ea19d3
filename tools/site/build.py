"""Builds the lessons as a static site. docs/site.md describes it."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import nbformat
from _folder import check_folder, write_folder
from _pages import assets, index_page, lesson_page, outline
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from hanoilib._launcher.server import OwnKernel

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MOST_PAGE_BYTES = 3_000_000
MOST_CELL_SECONDS = 300


def build(source: Path, folder: Path) -> None:
    paths = sorted(source.glob("[0-9][0-9]_*.ipynb"))
    if not paths:
        raise ValueError(f"{source} has no lessons, such as 01_the_puzzle.ipynb.")
    check_folder(folder)
    lessons = [outline(path) for path in paths]
    files = assets()
    shared = sum(map(len, files.values()))
    files["index.html"] = index_page(lessons).encode()
    for lesson in lessons:
        page = lesson_page(lesson, run(lesson.path), lessons).encode()
        size = shared + len(page)
        print(f"{size / 1e6:5.2f} MB  {lesson.page}", flush=True)
        if size > MOST_PAGE_BYTES:
            raise ValueError(
                f"{lesson.page} is over the limit of {MOST_PAGE_BYTES / 1e6:g} MB. "
                "Split the lesson, or give it fewer pictures."
            )
        files[lesson.page] = page
        files[lesson.download] = lesson.path.read_bytes()
    write_folder(folder, files)


def run(path: Path) -> NotebookNode:
    """The lesson, run in a kernel where each view's output holds all its frames."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%load_ext _views"))
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        timeout=MOST_CELL_SECONDS,
        store_widget_state=False,
        coalesce_streams=True,
    )
    manager = client.create_kernel_manager()
    manager.kernel_spec_manager = OwnKernel()
    search_path = filter(None, [str(HERE), os.environ.get("PYTHONPATH")])
    env = os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}
    try:
        with tempfile.TemporaryDirectory() as private:
            if os.name == "posix":  # so that the kernel opens no port
                manager.transport, manager.ip = "ipc", f"{private}/kernel"
            client.execute(env=env)
    except CellExecutionError as error:
        raise ValueError(f"{path.name} stopped. {strip_ansi(str(error))}") from None
    del notebook.cells[0]
    # IPython prints an error in drawing a result, but counts the cell as a success.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                cause = f"{output.ename}: {output.evalue}"
                raise ValueError(f"{path.name} shows {cause}, in:\n{cell.source}")
    return notebook


def main() -> None:
    parser = argparse.ArgumentParser(description="Builds the lessons as a static site.")
    parser.add_argument(
        "folder", nargs="?", type=Path, default=ROOT / "site", help="default: site/"
    )
    parser.add_argument(
        "--lessons",
        type=Path,
        default=ROOT / "notebooks",
        metavar="SOURCE",
        help="the folder of the notebooks; default: notebooks/",
    )
    options = parser.parse_args()
    try:
        build(options.lessons, options.folder)
    except (ValueError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    print(f"Open {options.folder / 'index.html'}")


if __name__ == "__main__":
    main()
