"""Moved to stills.py."""

from hanoilib._internal.stills import WIDGET_VIEW

__all__ = ["WIDGET_VIEW"]
