"""Word ladders: a list of words as a graph, with a link where one letter differs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from os import PathLike

from hanoilib._checks import clean_word, describe
from hanoilib._longest import farthest_pair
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

        def children_or_goal(word: str) -> set[str]:
            children = set(self._children(word))
            return children | {goal} if _one_apart(word, goal) else children

        return all_shortest_paths(start, goal, children_or_goal)

    def ladder(self, start: str, goal: str) -> Ladder | None:
        """The first of `ladders`, or None if there is no ladder.

        It searches from both ends at once: two small circles of words meet long
        before one large circle reaches from the start to the goal.
        """
        start, goal = _clean_ends(start, goal)
        if start == goal:
            return [start]
        if _one_apart(start, goal):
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
        return next(self.ladders(*sorted(farthest_pair(self._links))))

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


def _one_apart(word: str, other: str) -> bool:
    return sum(map(str.__ne__, word, other)) == 1


def _link(words: list[str]) -> dict[str, list[str]]:
    """Each word's children, sorted.

    With its first letter left out, "fan" is "an", and so are "ban" and "man". Words
    that look alike with one letter left out are each other's children, so there is
    no need to compare every word with every other.
    """
    links: dict[str, list[str]] = {word: [] for word in words}
    link_count = 0
    letters_done, letters = 0, sum(map(len, words))
    with Progress("Linking the words") as progress:
        for place in range(max(map(len, words), default=0)):
            words = [word for word in words if len(word) > place]
            alike = defaultdict(list)
            for word in words:
                alike[word[:place] + word[place + 1 :]].append(word)
            for group in alike.values():
                if len(group) > 1:
                    link_count += len(group) * (len(group) - 1) // 2
                    if link_count > MAX_LINKS:
                        raise ValueError(
                            f"These words have more than {MAX_LINKS:,} links between "
                            "them, which is the limit. Use a shorter list."
                        )
                    for i, word in enumerate(group):
                        links[word] += group[:i] + group[i + 1 :]
            letters_done += len(words)
            progress.show(letters_done, letters)
        for children in links.values():
            children.sort()
    return links


def _meet_halfway(
    starts: set[str], goals: set[str], links: Mapping[str, Sequence[str]]
) -> Ladder | None:
    """The alphabetically first shortest ladder from any start to any goal."""

    def around(words: set[str]) -> set[str]:
        return set(chain.from_iterable(map(links.__getitem__, words)))

    ahead, behind = [set(), starts], [set(), goals]  # the layers from each end
    while ahead[-1].isdisjoint(behind[-1]):
        side = ahead if len(ahead[-1]) <= len(behind[-1]) else behind
        if not side[-1]:
            return None
        # A link goes both ways, so a repeat can only be from the last two layers.
        side.append(around(side[-1]).difference(side[-1], side[-2]))

    # Going back from where the two sides met, keep only the words that lead there.
    route = [ahead.pop() & behind.pop()]
    for layer in reversed(ahead[1:]):
        route.insert(0, layer & around(route[0]))
    route += reversed(behind[1:])

    ladder = [min(route[0])]
    for layer in route[1:]:
        ladder.append(min(layer.intersection(links[ladder[-1]])))
    return ladder
