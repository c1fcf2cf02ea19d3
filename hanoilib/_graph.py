"""Word ladders: a list of words as a graph, with a link where one letter differs."""

import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import comb
from os import PathLike

from hanoilib._checks import clean_word, describe
from hanoilib._longest import Links, farthest_pair
from hanoilib._progress import Progress
from hanoilib._search import all_shortest_paths, spread

MAX_LINKS = 25_000_000

Ladder = list[str]


class WordGraph:
    """The words of a list, each linked to those that differ from it in one letter.

    Only the words between the ends of a ladder have to be in the list.

    >>> graph = WordGraph(["bad", "ban", "bud", "gud", "man"])
    >>> graph.children("fan")
    ['ban', 'man']
    >>> graph.ladder("fan", "gud")
    ['fan', 'ban', 'bad', 'bud', 'gud']
    """

    def __init__(self, words: Iterable[str]) -> None:
        if isinstance(words, str | bytes | PathLike) or not isinstance(words, Iterable):
            raise TypeError(
                "WordGraph takes a collection of words, such as ['fan', 'man'] or "
                f"load_words('sv'), not {describe(words)}."
            )
        self._links = _link(sorted(set(map(clean_word, words))))
        self._alphabet = set("".join(self._links))

    def __len__(self) -> int:
        return len(self._links)

    def __iter__(self) -> Iterator[str]:
        return iter(self._links)

    def __contains__(self, word: object) -> bool:
        is_word = isinstance(word, str) and word.strip() != ""
        return is_word and clean_word(word) in self._links

    def __repr__(self) -> str:
        links = sum(map(len, self._links.values())) // 2
        return f"<WordGraph: words {len(self):,}, links {links:,}>"

    def children(self, word: str) -> list[str]:
        """The words in the list that differ from this one in one letter, sorted."""
        return list(self._children(clean_word(word)))

    def layers(self, start: str) -> list[list[str]]:
        """The words 0, 1, 2, ... steps from the start, each layer sorted."""
        return [sorted(layer) for layer in spread(clean_word(start), self._children)]

    def farthest(self, word: str) -> list[str]:
        """The words that take the most steps to reach from this one: the last layer."""
        return self.layers(word)[-1]

    def ladders(self, start: str, goal: str) -> Iterator[Ladder]:
        """Every shortest ladder, one at a time, in alphabetical order."""
        start, goal = _clean_ends(start, goal)
        return all_shortest_paths(start, goal, partial(self._children_or_goal, goal))

    def ladder(self, start: str, goal: str) -> Ladder | None:
        """The first of `ladders`, or None if there is no ladder.

        It searches from both ends at once: two small circles of words meet long
        before one large circle reaches from the start to the goal.
        """
        start, goal = _clean_ends(start, goal)
        if start == goal:
            return [start]
        if letters_changed(start, goal) == 1:
            return [start, goal]
        first, last = self._children(start), self._children(goal)
        between = _meet_halfway(set(first), set(last), self._links)
        return [start, *between, goal] if between else None

    def longest_ladder(self) -> Ladder:
        """The shortest ladder between the two words that are farthest apart.

        >>> WordGraph(["bad", "ban", "bud", "gud", "man", "ute"]).longest_ladder()
        ['gud', 'bud', 'bad', 'ban', 'man']
        """
        if not self._links:
            return []
        return self.ladder(*sorted(farthest_pair(self._links))) or []

    def _children_or_goal(self, goal: str, word: str) -> Sequence[str]:
        """The goal can be reached even if it is not in the list."""
        children = self._children(word)
        reaches_goal = letters_changed(word, goal) == 1 and goal not in children
        return sorted([*children, goal]) if reaches_goal else children

    def _children(self, word: str) -> Sequence[str]:
        if word in self._links:
            return self._links[word]
        tries = (
            word[:place] + letter + word[place + 1 :]
            for place in range(len(word))
            for letter in self._alphabet
        )
        return sorted(child for child in tries if child in self._links)


def _clean_ends(start: str, goal: str) -> tuple[str, str]:
    start, goal = clean_word(start), clean_word(goal)
    if len(start) != len(goal):
        raise ValueError(
            f"The words of a ladder must have the same length, but {start!r} has "
            f"length {len(start)} and {goal!r} has length {len(goal)}."
        )
    return start, goal


def letters_changed(word: str, other: str) -> int | None:
    """In how many places the words differ; None if their lengths do."""
    if len(word) != len(other):
        return None
    return sum(map(operator.ne, word, other))


def _link(words: list[str]) -> Links:
    """Each word's children, sorted."""
    links: dict[str, tuple[str, ...]] = dict.fromkeys(words, ())
    link_count = 0
    letters_done, letters = 0, sum(map(len, words))
    with Progress("Linking the words") as progress:
        for place in range(max(map(len, words), default=0)):
            words = [word for word in words if len(word) > place]
            for group in _alike_except_at(place, words):
                link_count += comb(len(group), 2)
                if link_count > MAX_LINKS:
                    raise ValueError(
                        f"These words have more than {MAX_LINKS:,} links between "
                        "them, which is the limit. Use a shorter list."
                    )
                for i, word in enumerate(group):
                    links[word] += group[:i] + group[i + 1 :]
            letters_done += len(words)
            progress.show(letters_done, letters)
        return {word: tuple(sorted(children)) for word, children in links.items()}


def _alike_except_at(place: int, words: list[str]) -> Iterator[tuple[str, ...]]:
    """The groups of words that differ only at this place.

    With its first letter left out, "fan" is "an", and so are "ban" and "man". That
    finds them without comparing every word with every other.

    >>> list(_alike_except_at(0, ["ban", "fan", "gud", "man"]))
    [('ban', 'fan', 'man')]
    """
    first_with: dict[str, str] = {}
    others = defaultdict(list)
    for word in words:
        first = first_with.setdefault(word[:place] + word[place + 1 :], word)
        if first != word:
            others[first].append(word)
    return ((first, *rest) for first, rest in others.items())


def _meet_halfway(starts: set[str], goals: set[str], links: Links) -> Ladder | None:
    """The alphabetically first shortest ladder from any start to any goal."""
    ahead, behind = [starts], [goals]  # the layers from each end
    met = starts & goals
    while not met:
        side, other = ahead, behind
        if len(behind[-1]) < len(ahead[-1]):  # the smaller layer is less work
            side, other = behind, ahead
        if not side[-1]:
            return None
        children = _all_children(side[-1], links)
        layer = met = other[-1].intersection(children)
        if not met:
            # A link goes both ways, so a repeat can only be from the last two layers.
            layer = set(children)
            layer.difference_update(*side[-2:])
        side.append(layer)

    # Going back from where the two sides met, keep only the words that lead there.
    route = [met]
    for layer in reversed(ahead[:-1]):
        route.insert(0, layer.intersection(_all_children(route[0], links)))
    ladder = [min(route[0])]
    for layer in route[1:] + behind[-2::-1]:
        for child in links[ladder[-1]]:
            if child in layer:
                ladder.append(child)
                break
    return ladder


def _all_children(words: set[str], links: Links) -> list[str]:
    children: list[str] = []
    for word in words:
        children += links[word]
    return children
