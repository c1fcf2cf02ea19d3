"""The library behind the course: the Towers of Hanoi, word ladders, and one search."""

from hanoilib._duration import duration
from hanoilib._graph import WordGraph
from hanoilib._positions import distance, next_positions, solve_between
from hanoilib._search import layers, shortest_path
from hanoilib._tower import Move, move_at, move_count, position_at, solve, stack_at
from hanoilib._variants import solve_adjacent, solve_cyclic, solve_many_pegs
from hanoilib._words import load_words
from hanoilib.exercises import check

__all__ = [
    "Move",
    "WordGraph",
    "check",
    "distance",
    "duration",
    "layers",
    "load_words",
    "move_at",
    "move_count",
    "next_positions",
    "position_at",
    "shortest_path",
    "solve",
    "solve_adjacent",
    "solve_between",
    "solve_cyclic",
    "solve_many_pegs",
    "stack_at",
]
