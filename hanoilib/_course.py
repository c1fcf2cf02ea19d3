"""Commands made by an editable install of release 1.0 import this module."""

from hanoilib._launcher.course import main

__all__ = ["main"]
