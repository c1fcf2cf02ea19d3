"""The course's exercises, by topic. Importing a module here registers its own."""

from importlib import import_module
from pkgutil import iter_modules

from hanoilib.exercises._trial import EXERCISES

__all__ = ["EXERCISES"]

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
