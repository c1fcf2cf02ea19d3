"""The word list that a student's search is given, and what makes a ladder wrong."""

from collections import deque
from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from itertools import pairwise
from typing import Any

from hanoilib._running.values import one_line
from hanoilib.words import broken_step

MAX_ASKED = 20_000


class WordList(frozenset[str]):
    """A frozenset in alphabetical order, which notes in `asked` each word looked at.

    The order makes a report the same in every process.
    """

    shown_as = "words"

    def __init__(self, words: Iterable[str]) -> None:
        self.asked: list[str] = []

    def _noted(self, words: list[str]) -> list[str]:
        self.asked += words[: MAX_ASKED - len(self.asked)]
        return words

    def __contains__(self, word: Any) -> bool:
        return frozenset.__contains__(self, word) and bool(self._noted([word]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._noted(sorted(frozenset.__iter__(self))))

    def __and__(self, other: AbstractSet[object]) -> frozenset[str]:
        return frozenset(self._noted(sorted(frozenset.intersection(self, other))))

    def __or__(self, other: AbstractSet[Any]) -> frozenset[Any]:
        # `words | {goal}` adds nothing, and what is asked of it is still noted.
        return self if frozenset.issuperset(self, other) else super().__or__(other)

    def __deepcopy__(self, memo: object) -> "WordList":
        return self


def as_words(value: object) -> tuple[str, ...] | None:
    """The value, if it is a sequence of strings."""
    if isinstance(value, list | tuple | deque) and all(
        isinstance(w, str) for w in value
    ):
        return tuple(value)
    return None


def ladder_flaw(
    ladder: tuple[str, ...], start: str, goal: str, words: frozenset[str]
) -> str | None:
    """Why this is no ladder from start to goal, or None if it is one."""
    if not ladder:
        return "The ladder is empty."
    if start != goal and (ladder[0], ladder[-1]) == (goal, start):
        return (
            "The chain is written backwards, with the goal first. Parent links lead "
            "from the goal to the start, so turn the chain round."
        )
    if ladder[0] != start:
        return f"A ladder begins with the start word, {start}."
    if ladder[-1] != goal:
        return f"A ladder ends with the goal word, {goal}."
    listed = frozenset(words)  # a plain copy, so that our own questions are not noted
    for before, word in pairwise(ladder):
        if reason := broken_step(before, word, listed):
            step = f"{one_line(before, 20)} → {one_line(word, 20)}"
            return f"In the step {step}, the new word {reason}."
    return None
