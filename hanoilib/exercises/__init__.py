"""Runs a student's function, and explains the result."""

from hanoilib.exercises._check import check
from hanoilib.exercises._reveal import reveal

__all__ = ["check", "reveal"]
