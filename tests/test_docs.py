"""The manual's links lead somewhere, and its lists keep step with the code."""

import re
from pathlib import Path

import pytest

import hanoilib
from hanoilib import check, widgets
from hanoilib.exercises._judges import EXERCISES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def manual(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("reference.md", hanoilib.__all__),
        ("views.md", widgets.__all__),
        ("exercises.md", EXERCISES),
    ],
)
def test_every_public_name_is_described(page, names):
    assert [n for n in names if not re.search(rf"`{n}\b", manual(page))] == []


def test_the_example_of_a_new_exercise_works():
    (example,) = re.findall(r"```python\n(.*?)```", manual("exercises.md"), re.S)[1:]
    exec(example, {})
    try:
        assert check("calls", lambda n: 2 * 2**n - 1).passed
        assert "is a call too" in check("calls", lambda n: 2**n - 1).message
    finally:
        del EXERCISES["calls"]
