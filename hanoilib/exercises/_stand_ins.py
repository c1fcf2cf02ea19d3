"""Catches what a student's code prints, and keeps it from waiting for anything."""

import builtins
import io
import sys
import threading
import time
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
def stand_ins(printed: Printed, refuse_input: Callable[..., Any]) -> Iterator[None]:
    """Swap the streams, input(), sleep() and breakpoint(), and then put them back."""
    replacements = [
        (sys, "stdout", printed),
        (sys, "stderr", Printed()),
        (sys, "stdin", _NoKeyboard(refuse_input)),
        (builtins, "input", refuse_input),
        (time, "sleep", _do_nothing),
        (sys, "breakpointhook", _do_nothing),
    ]
    with _one_at_a_time:
        swaps = [
            (module, name, _StandIn(getattr(module, name), replacement))
            for module, name, replacement in replacements
        ]
        try:
            for module, name, stand_in in swaps:
                setattr(module, name, stand_in)
            yield
        finally:
            for module, name, stand_in in swaps:
                stand_in._thread = None  # harmless from now on, if someone kept it
                # The kernel sets input() anew for a cell that has started meanwhile.
                if name != "input" or builtins.input is stand_in:
                    setattr(module, name, stand_in._original)


def _do_nothing(*arguments: object, **keywords: object) -> None:
    pass
