"""The word list that a student's search is given, and what makes a ladder wrong."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from collections.abc import Set as AbstractSet
from typing import Any

from hanoilib.exercises._wording import count, shorten


class WordList(frozenset[str]):
    """A frozenset in alphabetical order, which tells `on_ask` of each word looked at.

    The order makes a report the same in every process.
    """

    shown_as = "words"

    def __init__(self, words: Iterable[str]) -> None:
        self._in_order = sorted(frozenset.__iter__(self))
        self.on_ask: Callable[[str], None] = lambda word: None

    def __contains__(self, word: Any) -> bool:
        if frozenset.__contains__(self, word):
            self.on_ask(word)
            return True
        return False

    def __iter__(self) -> Iterator[str]:
        for word in self._in_order:
            self.on_ask(word)
            yield word

    def __and__(self, other: AbstractSet[object]) -> frozenset[str]:
        found = frozenset.intersection(self, other)
        for word in sorted(found):
            self.on_ask(word)
        return found

    def __deepcopy__(self, memo: object) -> "WordList":
        return self


def as_words(value: object) -> tuple[str, ...] | None:
    """The value, if it is a sequence of strings."""
    if isinstance(value, list | tuple | deque) and all(
        isinstance(w, str) for w in value
    ):
        return tuple(value)
    return None


def letters_changed(word: str, other: str) -> int | None:
    """In how many places the words differ; None if their lengths do."""
    if len(word) != len(other):
        return None
    return sum(a != b for a, b in zip(word, other, strict=True))


def ladder_flaw(
    ladder: tuple[str, ...], start: str, goal: str, words: frozenset[str]
) -> str | None:
    """Why this is no ladder from start to goal, or None if it is one."""
    if not ladder:
        return "The ladder is empty."
    if start != goal and (ladder[0] == goal or ladder[-1] == start):
        return (
            "The chain is written backwards, with the goal first. Parent links lead "
            "from the goal to the start, so turn the chain round."
        )
    if ladder[0] != start:
        return f"A ladder begins with the start word, {start}."
    if ladder[-1] != goal:
        return f"A ladder ends with the goal word, {goal}."
    for before, word in zip(ladder, ladder[1:], strict=False):
        step = f"{shorten(before, 20)} → {shorten(word, 20)}"
        changed = letters_changed(before, word)
        if changed is None:
            return f"The step {step} changes the length of the word."
        if changed != 1:
            return f"The step {step} changes {count(changed, 'letter')}, not one."
        if not frozenset.__contains__(words, word):
            return f"The step {step} goes to a word that is not in the list given."
    return None
