"""Which tests are slow, and nbval on the lessons as they were made."""

from pathlib import Path

import pytest
from nbval.plugin import IPyNbFile

from tests.shipped import NAMES, NOTEBOOKS, ROOT

LESSONS = {ROOT / "notebooks" / name: NOTEBOOKS / name for name in NAMES}
BROWSER = ROOT / "tests" / "browser"
NO_DOCTESTS = ROOT / "hanoicourse" / "teacher"  # it needs an extra


class LessonAsMade(IPyNbFile):
    @property
    def fspath(self):  # where nbval reads the notebook, and starts its kernel
        return type(super().fspath)(LESSONS[self.path])

    def collect(self):
        if not LESSONS[self.path].exists():
            pytest.skip("It has been worked in, and git has no copy of it.")
        return super().collect()

    def get_kernel_message(self, *arguments, **options):
        """As in a browser, what an Output widget takes is not the cell's output."""
        is_taken = False
        while True:
            message = super().get_kernel_message(*arguments, **options)
            state = message["content"].get("data", {}).get("state", {})
            if message["msg_type"] == "comm_msg" and "msg_id" in state:
                is_taken = bool(state["msg_id"])
            elif not is_taken or message["msg_type"] in ("status", "error"):
                return message


def pytest_ignore_collect(collection_path: Path):
    """The search for doctests imports a file, and these may need an extra."""
    is_helper = collection_path.suffix == ".py" and collection_path.name[:5] != "test_"
    is_helper &= ROOT / "tests" in collection_path.parents
    return is_helper or collection_path == NO_DOCTESTS or None


def pytest_collect_file(file_path: Path, parent):
    if file_path in LESSONS:
        return LessonAsMade.from_parent(parent, path=file_path)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out unless --all is given")
    config.addinivalue_line("markers", "quick: a browser test that is always run")
    config.addinivalue_line("markers", "saving: run again only if the page timed out")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in (item for item in items if BROWSER in item.path.parents):
        if not item.get_closest_marker("quick"):
            item.add_marker("slow")
        # A key or a click can be lost while a busy page scrolls. A rerun is reported.
        # A failed assertion about saving stands, since a rerun could hide a lost edit.
        causes = ["^TimeoutError"] if item.get_closest_marker("saving") else None
        if config.pluginmanager.hasplugin("rerunfailures"):
            item.add_marker(pytest.mark.flaky(reruns=2, only_rerun=causes))
