"""nbval compares the saved outputs. These tests do what it cannot."""

import ast
import contextlib
import io
import linecache
from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PATHS = sorted([*NOTEBOOKS.glob("0*.ipynb"), *NOTEBOOKS.glob("solutions/0*.ipynb")])


class Lesson:
    """A notebook whose cells run in this process, in any order."""

    def __init__(self, path):
        self.path = path
        self.worked = path.parent.name == "solutions"
        self.notebook = nbformat.read(path, as_version=4)
        self.code = [c.source for c in self.notebook.cells if c.cell_type == "code"]
        self.prose = "\n\n".join(
            c.source for c in self.notebook.cells if c.cell_type == "markdown"
        )
        self.names = {"__name__": "__main__"}
        self.printed = io.StringIO()

    def run(self, source):
        """The value of the cell's last line."""
        name = f"<cell {hash(source)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        tree = ast.parse(source)
        last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
        with contextlib.redirect_stdout(self.printed):
            exec(compile(tree, name, "exec"), self.names)
            return last and eval(
                compile(ast.Expression(last), name, "eval"), self.names
            )

    def run_all(self):
        return [self.run(source) for source in self.code]


@pytest.fixture(params=PATHS, ids=lambda path: str(path.relative_to(NOTEBOOKS)))
def lesson(request):
    return Lesson(request.param)


@pytest.fixture(scope="session")
def worked_lesson():
    return lambda number: Lesson(next(NOTEBOOKS.glob(f"solutions/{number}_*.ipynb")))
