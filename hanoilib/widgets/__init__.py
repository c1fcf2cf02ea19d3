"""The lessons' moving pictures. Put a call last in a cell, and it shows itself."""

from hanoilib.widgets._calls import call_stepper
from hanoilib.widgets._charts import moves_chart, time_chart
from hanoilib.widgets._game import tower_game
from hanoilib.widgets._interact import adopt_interact
from hanoilib.widgets._ladder_game import ladder_game
from hanoilib.widgets._ladder_player import ladder_player
from hanoilib.widgets._layers import layer_player
from hanoilib.widgets._my_search import my_search
from hanoilib.widgets._problem_tree import problem_tree
from hanoilib.widgets._recursion import recursion_stepper
from hanoilib.widgets._stepper import search_stepper
from hanoilib.widgets._temple import temple
from hanoilib.widgets._towers import move_player, show_towers, tower_player
from hanoilib.widgets._tree_player import tree_player
from hanoilib.widgets._triangle import triangle_layers, triangle_path

__all__ = [
    "call_stepper",
    "ladder_game",
    "ladder_player",
    "layer_player",
    "move_player",
    "moves_chart",
    "my_search",
    "problem_tree",
    "recursion_stepper",
    "search_stepper",
    "show_towers",
    "temple",
    "time_chart",
    "tower_game",
    "tower_player",
    "tree_player",
    "triangle_layers",
    "triangle_path",
]

adopt_interact()
