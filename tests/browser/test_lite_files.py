"""Python sees the student's files, however the student came to the page."""

import shutil
import threading

import pytest

from tests.browser import lite, tabs
from tests.browser.tabs import MODULE, Tab

pytestmark = [
    pytest.mark.saving,
    pytest.mark.skipif(not lite.can_run(), reason=lite.NEEDS),
]
pyodide = tabs.pyodide_of_small_site
READ = f"print(open({MODULE!r}).read(), end='')"
SCOPES = """ServiceWorkerContainer.prototype.getRegistrations
  .call(navigator.serviceWorker).then(all => all.map(({ scope }) => scope))"""
HOME_PAGE = "<script>navigator.serviceWorker.register('home.js')</script>"
AS_ON_HTTP = "delete Navigator.prototype.serviceWorker"
NO_FILES = "Python cannot read the files in the file list"


@pytest.fixture
def served(tmp_path, tmp_path_factory):
    """A copy of the small site, which a test may change."""
    original, _ = tabs.small_site(tmp_path_factory.getbasetemp())
    return shutil.copytree(original, tmp_path / "served")


@pytest.fixture
def host(served):
    with lite.host(served) as host:
        yield host


@pytest.fixture
def context(browser, host, pyodide):
    with lite.Student(browser, host, pyodide) as student:
        yield student.context


@pytest.fixture
def worker(served):
    return served / lite.SUB_PATH / "lite/service-worker.js"


def reads_a_file(tab):
    tab.wait_for_python()
    return tab.said(READ) == "answer = 42\n" and not warning(tab).count()


def warning(tab):
    return tab.notes.get_by_text(NO_FILES)


def hard_reload(tab):
    with tab.page.expect_navigation():
        devtools = tab.page.context.new_cdp_session(tab.page)
        devtools.send("Page.reload", {"ignoreCache": True})
    tab.wait_for()


def test_after_a_hard_reload_a_plain_one_and_a_restart(context, host):
    tab = Tab(context, host)
    tab.wait_for_python()
    hard_reload(tab)
    assert reads_a_file(tab)
    tab.reload()
    assert reads_a_file(tab)
    tab.page.evaluate("panel.sessionContext.restartKernel()")
    assert reads_a_file(tab)


def test_an_uploaded_file_is_read_byte_for_byte(context, host):
    tab = Tab(context, host)
    data = "lån".encode("cp1252")
    tab.upload("mine.txt", data)
    tab.wait_for_python()
    assert tab.said("open('mine.txt', 'rb').read()") == repr(data)


def test_when_the_service_worker_comes_late(context, host, worker):
    may_come = threading.Event()

    def send(source, output):
        if getattr(source, "name", "") == str(worker):
            may_come.wait(lite.PATIENCE)
        shutil.copyfileobj(source, output)

    host.send = send
    tab = Tab(context, host)
    tab.page.wait_for_timeout(4000)  # by now JupyterLab has asked for a kernel
    may_come.set()
    assert reads_a_file(tab)


def test_after_a_hard_reload_from_an_older_site(context, host, worker):
    new = worker.read_text()
    worker.write_text(new[new.index('"use strict"') :])  # JupyterLite's own
    tab = Tab(context, host)
    tab.wait_for_python()
    worker.write_text(new)
    hard_reload(tab)
    assert reads_a_file(tab)


def test_on_a_host_with_a_service_worker_of_its_own_which_is_left_alone(
    context, host, served
):
    (served / "index.html").write_text(HOME_PAGE)
    (served / "home.js").write_text("addEventListener('fetch', () => {})")
    home = context.new_page()
    home.goto(host.address)
    home.evaluate("navigator.serviceWorker.ready.then(() => {})")
    tab = Tab(context, host)
    assert reads_a_file(tab)
    assert f"{host.address}/" in tab.page.evaluate(SCOPES)


@pytest.mark.parametrize("advice", ["reload", "https"])
def test_with_no_service_worker_python_starts_and_the_bar_says_what_is_missing(
    context, host, worker, advice
):
    if advice == "https":
        context.add_init_script(AS_ON_HTTP)
    else:
        worker.unlink()
    tab = Tab(context, host)
    tab.wait_for_python()
    assert tab.said("6 * 7") == "42"
    assert "No such file" in tab.said(READ)
    assert advice in warning(tab).inner_text()
