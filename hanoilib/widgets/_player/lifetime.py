"""Widgets live until they are closed. Close a cell's old ones when it is run again."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

_closers: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)


def close_when_cell_reruns(close: Callable[[], None]) -> None:
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", {})
    # A front end that does not name its cells gives no safe moment to close anything.
    if cell := request.get("metadata", {}).get("cellId"):
        if _close_old not in shell.events.callbacks["pre_run_cell"]:
            shell.events.register("pre_run_cell", _close_old)
        _closers[cell].append(close)


def _close_old(about_to_run: Any) -> None:
    for close in _closers.pop(about_to_run.cell_id, ()):
        close()
