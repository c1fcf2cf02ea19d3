"""nbval compares the saved outputs. These tests do what it cannot."""

import nbformat
import pytest

from tests.cells import Cells
from tests.shipped import NOTEBOOKS

PATHS = sorted([*NOTEBOOKS.glob("0*.ipynb"), *NOTEBOOKS.glob("solutions/0*.ipynb")])


class Lesson(Cells):
    """A notebook whose cells run in this process, in any order."""

    def __init__(self, path):
        super().__init__()
        self.path = path
        self.worked = path.parent.name == "solutions"
        self.notebook = nbformat.read(path, as_version=4)
        self.code = [c.source for c in self.notebook.cells if c.cell_type == "code"]
        self.prose = "\n\n".join(
            c.source for c in self.notebook.cells if c.cell_type == "markdown"
        )

    def run_all(self):
        return [self.run(source) for source in self.code]


@pytest.fixture(params=PATHS, ids=lambda path: str(path.relative_to(NOTEBOOKS)))
def lesson(request):
    return Lesson(request.param)


@pytest.fixture(scope="session")
def worked_lesson():
    return lambda number: Lesson(next(NOTEBOOKS.glob(f"solutions/{number}_*.ipynb")))
