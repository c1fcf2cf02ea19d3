"""A plain cell that never ends, or prints too much, in the browser's Python."""

import pytest
from playwright.sync_api import expect

from tests.browser import lite, tabs
from tests.browser.tabs import ENCODED, LESSON, SLOWLY, WORDS, Tab

pytestmark = pytest.mark.skipif(not lite.can_run(), reason=lite.NEEDS)
host, pyodide = tabs.host_of_small_site, tabs.pyodide_of_small_site
CUT = "output is too long"


@pytest.fixture(scope="module")
def tab(browser, host, pyodide):
    with lite.Student(browser, host, pyodide) as student:
        tab = Tab(student.context, host)
        tab.wait_for_python()
        yield tab


def outputs(tab, source):
    tab.add(source)
    found = tab.cells()[-1]["outputs"]
    tab.page.evaluate(
        "panel.model.sharedModel.deleteCell(panel.model.cells.length - 1)"
    )
    return [
        (o.get("name", o["output_type"]), lite.text_of({"outputs": [o]})) for o in found
    ]


def test_a_python_that_starts_stores_nothing(tab):
    tab.page.wait_for_function("panel.model.metadata.language_info.version")
    tab.expect_saved()
    assert tab.stored() == {}


def test_python_reads_the_teachers_files_byte_for_byte(tab):
    for name, data in {**ENCODED, WORDS: "fan\r\nfån\r\n".encode()}.items():
        read = outputs(tab, f"open({name!r}, 'rb').read()")
        assert read == [("execute_result", repr(data))]
    words = "from hanoilib import load_words; sorted(load_words('windows.txt'))"
    assert outputs(tab, words) == [("execute_result", "['fån', 'lån']")]


def test_ordinary_output_is_whole_and_in_order(tab):
    source = """import sys
for n in range(4096): print(n)
print('odd', file=sys.stderr)
display('shown')
print('last')
7"""
    assert outputs(tab, source) == [
        ("stdout", "".join(f"{n}\n" for n in range(4096))),
        ("stderr", "odd\n"),
        ("display_data", "'shown'"),
        ("stdout", "last\n"),
        ("execute_result", "7"),
    ]


def test_long_output_keeps_its_start_and_its_end_and_its_error(tab):
    start, note, end, error = outputs(tab, "for n in range(9000): print(n)\n1 / 0")
    assert start[1].split() == [str(n) for n in range(5000)]
    assert CUT in note[1]
    assert end[1].split() == [str(n) for n in range(9000)][-len(end[1].split()) :]
    assert error == ("error", "division by zero")


@pytest.mark.parametrize(
    "source",
    [
        "print('x' * 5_000_000)",
        "for n in range(2000): display(n)",
        "import sys\nfor n in range(2000): print(n); print(n, file=sys.stderr)",
        "for n in range(30): display({'text/plain': '.', 'a/b': 'x'*10**6}, raw=True)",
    ],
)
def test_every_kind_of_flood_is_cut(tab, source):
    found = outputs(tab, source)
    assert any(CUT in text for _, text in found)
    assert len(found) < 510 and sum(len(text) for _, text in found) < 210_000


def test_output_that_clears_itself_is_never_cut(tab):
    source = """from IPython.display import clear_output
for n in range(300): clear_output(wait=True); print(f'{n}\\n' * 100, end='')"""
    assert outputs(tab, source) == [("stdout", "299\n" * 100)]


@pytest.mark.saving
def test_an_edit_after_a_countdown_with_no_end_is_saved(tab):
    source = "def countdown(n):\n    print(n)\n    countdown(n - 1)\ncountdown(-1)"
    assert outputs(tab, source)[-1][1].startswith("maximum recursion depth")
    tab.type("after the countdown")
    tab.expect_saved()
    assert "after the countdown" in tab.stored()[LESSON]


def test_a_cell_that_asks_is_said_to_wait(tab):
    tab.start("print('before'); print(input('Name? ') * 2)")
    running = tab.page.locator("#course-running")
    expect(running).to_contain_text("waiting for you to type", **SLOWLY)
    tab.page.locator(".jp-Stdin-input").fill("ab")
    tab.page.keyboard.press("Enter")
    tab.page.evaluate("running")
    assert lite.text_of(tab.cells()[-1]) == "before\nName?  ab\nabab\n"
    expect(running).to_be_hidden()


def test_an_endless_print_leaves_the_page_usable_and_stop_ends_it(tab):
    endless = "while True: print('again and again')"
    tab.start(endless)
    expect(tab.page.locator(".jp-Notebook")).to_contain_text(CUT, **SLOWLY)
    expect(tab.page.locator("#course-stop")).to_be_visible(**SLOWLY)
    tab.type("while it runs")
    tab.expect_saved()
    stored = tab.stored()[LESSON]
    assert "while it runs" in stored and len(stored) < 300_000

    tab.press("Stop")
    tab.expect_note("Fix the selected cell")
    expect(tab.page.locator("#course-stop")).to_be_hidden()
    expect(tab.page.locator("#course-loading")).to_contain_text("Starting Python")
    selected = "panel.content.activeCell.model.sharedModel.source"
    assert tab.page.evaluate(selected) == endless
    assert tab.said("'countdown' in dir()") == "False"
    assert "while it runs" in tab.text()
