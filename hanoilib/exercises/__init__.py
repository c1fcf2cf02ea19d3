"""Runs a student's function, and explains the result."""

from typing import TYPE_CHECKING

from hanoilib.exercises._check import check
from hanoilib.exercises._report import Report
from hanoilib.exercises._reveal import reveal

if TYPE_CHECKING:
    from hanoilib.exercises._exercise import Exercise

__all__ = ["Exercise", "Report", "check", "reveal"]


def __getattr__(name: str) -> object:
    """Exercise is loaded when asked for, to keep `import hanoilib` quick."""
    if name != "Exercise":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hanoilib.exercises._exercise import Exercise

    return Exercise
