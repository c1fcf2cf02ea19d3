"""What the browser course opens, refuses to open, and offers in its menus."""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.browser import lite, tabs
from tests.browser.tabs import MODULE, Tab

pytestmark = pytest.mark.skipif(not lite.can_run(), reason=lite.NEEDS)
host = tabs.host_of_small_site
REFUSAL = "is not saved as UTF-8"


@pytest.fixture(scope="module")
def student(browser, host):
    with lite.Student(browser, host, None) as student:
        yield student


@pytest.fixture
def tab(student, host):
    tab = Tab(student.context, host, MODULE)
    yield tab
    tab.page.close()


def dismiss(tab, words, still_open=1):
    """Closes the dialog. No other follows, and no tab is left for the file."""
    dialog = tab.page.get_by_role("dialog")
    expect(dialog).to_contain_text(words)
    dialog.get_by_role("button").last.click()
    expect(tab.page.locator(".jp-Document")).to_have_count(still_open)
    expect(dialog).to_have_count(0)


def test_a_word_list_that_an_edit_would_damage_is_kept_but_not_opened(tab):
    uploads = {"ansi.txt": "lån".encode("cp1252"), "16.txt": "fan".encode("utf-16-le")}
    for name, data in uploads.items():
        tab.upload(name, data)
    for name in "windows.txt", *uploads:
        tab.listed(name).dblclick()
        dismiss(tab, REFUSAL)
    assert {name: base64.b64decode(tab.stored()[name]) for name in uploads} == uploads


def test_utf_8_opens_even_with_the_mark_of_earlier_damage(tab):
    tab.upload("odd.txt", "l\ufffdn å".encode())
    tab.open("odd.txt")
    tab.type("räv 🦊")
    tab.wait_until_stored("räv 🦊")
    tab.expect_saved()
    tab.page.evaluate("opened.context.revert()")
    assert tab.text() == "l\ufffdn å # räv 🦊"


def test_a_teachers_utf_8_file_can_be_edited(tab):
    tab.open("plain.dic")
    assert "fån" in tab.text()
    tab.type("älg 🦌")
    tab.wait_until_stored("älg 🦌")
    tab.expect_saved()
    tab.page.evaluate("opened.context.revert()")
    assert "fån" in tab.text() and "älg 🦌" in tab.text()


def test_a_notebook_in_another_encoding_is_kept_but_not_opened(tab):
    notebook = json.loads(tabs.lesson("två"))
    data = json.dumps(notebook, ensure_ascii=False).encode("cp1252")
    tab.upload("uploaded.ipynb", data)
    tab.restore("restored.ipynb", data)
    for name in "uploaded.ipynb", "restored.ipynb":
        tab.listed(name).dblclick()
        dismiss(tab, REFUSAL)
        assert base64.b64decode(tab.stored()[name]) == data


def test_a_link_to_a_missing_notebook_gives_one_message(tab):
    tab.page.goto(tab.page.url.replace(MODULE, "nope.ipynb"))
    dismiss(tab, "nope.ipynb", still_open=0)
    expect(tab.page.locator("#course-loading")).not_to_contain_text("Starting")


def test_no_menu_offers_a_console(tab):
    page = tab.page
    for place, button in [
        (page.get_by_role("menuitem", name="File", exact=True), "left"),
        (page.locator(".jp-FileEditor"), "right"),
        (page.get_by_role("tab", name=MODULE), "right"),
    ]:
        place.click(button=button)
        items = page.locator(".lm-Menu .lm-Menu-item:visible")
        expect(items.first).to_be_visible()
        assert "Console" not in " ".join(items.all_inner_texts())
        page.keyboard.press("Escape")
