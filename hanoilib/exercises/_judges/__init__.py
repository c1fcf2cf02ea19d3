"""The judges, one for each exercise. Importing a module registers its exercises."""

from hanoilib.exercises._judges import lab, ladders, numbers, positions, towers
from hanoilib.exercises._trial import EXERCISES

__all__ = ["EXERCISES", "lab", "ladders", "numbers", "positions", "towers"]
