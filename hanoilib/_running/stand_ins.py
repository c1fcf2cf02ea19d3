"""Catches what a student's code prints, and keeps it from waiting for anything."""

import inspect
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

KEPT_CHARACTERS = 200_000

# Two threads that swapped sys.stdout at once could put back each other's stand-in.
_one_at_a_time = threading.RLock()


class Printed(io.TextIOBase):
    """Keeps the beginning of what is written to it, and drops the rest."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0

    def write(self, text: str) -> int:
        if self.length < KEPT_CHARACTERS:
            self.pieces.append(text[: KEPT_CHARACTERS - self.length])
            self.length += len(self.pieces[-1])
        return len(text)


class _NoKeyboard(io.TextIOBase):
    def __init__(self, refuse: Callable[..., Any]) -> None:
        self.read = self.readline = refuse  # type: ignore[method-assign]


class _StandIn:
    """The replacement on the thread that made it, and the original on all others.

    A widget's callback may run a student's function while a cell runs beside it.
    """

    def __init__(self, original: Any, replacement: Any) -> None:
        self._original, self._replacement = original, replacement
        self._thread: int | None = threading.get_ident()

    def _chosen(self) -> Any:
        mine = threading.get_ident() == self._thread
        return self._replacement if mine else self._original

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chosen(), name)

    def __iter__(self) -> Any:
        return iter(self._chosen())

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._chosen()(*arguments, **keywords)


@contextmanager
def stand_ins(
    function: Callable[..., object], printed: Printed, refuse_input: Callable[..., Any]
) -> Iterator[None]:
    """Swap the streams, input(), sleep() and the like, and then put them back."""

    def show(*values: object, **keywords: object) -> None:
        print(*values, sep="\n", file=printed)

    replacements = [
        ("sys", "stdout", printed),
        ("sys", "stderr", Printed()),
        ("sys", "stdin", _NoKeyboard(refuse_input)),
        ("sys", "breakpointhook", _do_nothing),
        ("time", "sleep", _do_nothing),
        ("builtins", "input", refuse_input),
        ("builtins", "display", show),
        ("IPython.display", "display", show),
        ("IPython.display", "clear_output", _do_nothing),
    ]
    # After `from time import sleep`, the student's cells hold a name of their own.
    cells = getattr(inspect.unwrap(function), "__globals__", {})
    with _one_at_a_time:
        swaps = []
        for module, name, replacement in replacements:
            home = vars(sys.modules[module]) if module in sys.modules else {}
            for names in (home, cells):
                if name in home and name in names and names[name] is home[name]:
                    swaps.append((names, name, _StandIn(home[name], replacement)))
        try:
            for names, name, stand_in in swaps:
                names[name] = stand_in
            yield
        finally:
            for names, name, stand_in in swaps:
                stand_in._thread = None  # harmless from now on, if someone kept it
                # The kernel sets input() anew for a cell that has started meanwhile.
                if name != "input" or names.get(name) is stand_in:
                    names[name] = stand_in._original


def _do_nothing(*arguments: object, **keywords: object) -> None:
    pass
