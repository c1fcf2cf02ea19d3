"""What the search views search: a list of words, or any `neighbours` function."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from hanoilib._internal.arguments import clean_ends, clean_word
from hanoilib._internal.graphs import Neighbours
from hanoilib._internal.wording import shorten
from hanoilib.words import WordGraph

LONGEST_WORD = 40
Graph = Iterable[str] | Neighbours[str]


class Question(NamedTuple):
    start: str
    goal: str
    neighbours: Neighbours[str]


def prepare(graph: Graph) -> WordGraph | Neighbours[str]:
    """Links the words once, so that each new question is quick."""
    return (
        graph if callable(graph) or isinstance(graph, WordGraph) else WordGraph(graph)
    )


def question(start: str, goal: str, graph: WordGraph | Neighbours[str]) -> Question:
    """The ends as they were meant. A goal that is not in the list can be reached."""
    for word in (start, goal):
        if len(clean_word(word)) > LONGEST_WORD:
            raise ValueError(
                f"“{shorten(word, 20)}” is over {LONGEST_WORD} letters long."
            )
    if not isinstance(graph, WordGraph):
        return Question(start.strip(), goal.strip(), graph)
    start, goal = clean_ends(start, goal)
    return Question(start, goal, partial(graph._children_or_goal, goal))
