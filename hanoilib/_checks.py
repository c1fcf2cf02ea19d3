"""Checks on arguments. Each says what is wrong with a bad one, in plain words."""

import math
import reprlib
import unicodedata
from numbers import Integral

MAX_DISKS = 1000


def whole_number(value: object, name: str, low: int, high: int | None) -> int:
    """The value as a plain int from low to high. A high of None means no limit.

    >>> whole_number(-1, "disks", 0, 1000)
    Traceback (most recent call last):
    ValueError: disks must be from 0 to 1,000, not -1.
    """
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {describe(value)}.")
    number = int(value)
    if number < low or (high is not None and number > high):
        allowed = (
            f"{low:,} or more" if high is None else f"from {low:,} to {readable(high)}"
        )
        raise ValueError(f"{name} must be {allowed}, not {readable(number)}.")
    return number


def disk_count(disks: object) -> int:
    """The number of disks, as a plain int."""
    return whole_number(disks, "disks", 0, MAX_DISKS)


def peg_names(*names: str) -> tuple[str, ...]:
    """The names, if they tell the pegs apart. A number will do as a name."""
    seen = set()
    for name in names:
        if not isinstance(name, str | Integral):
            raise TypeError(
                f"A peg's name must be text or a whole number, not {describe(name)}."
            )
        label = str(name).strip()
        if not label:
            raise ValueError("A peg's name cannot be blank.")
        if label in seen:
            raise ValueError(
                f"Two pegs have the same name, {reprlib.repr(name)}. "
                "Give each peg a different name."
            )
        seen.add(label)
    return names


def clean_word(word: object) -> str:
    """The word in small letters, with no spaces around it, and å as one character.

    >>> clean_word("  FA\\N{COMBINING RING ABOVE}N ")
    'fån'
    """
    if not isinstance(word, str):
        raise TypeError(f"A word must be text, such as 'fan', not {describe(word)}.")
    cleaned = unicodedata.normalize("NFC", word.strip().lower())
    if not cleaned:
        raise ValueError("A word cannot be empty: it needs at least one letter.")
    return cleaned


def check_function(function: object) -> None:
    """Refuse `hanoi(3)` where `hanoi` is meant."""
    if not callable(function):
        raise TypeError("Give the function itself, with no brackets after its name.")


def describe(value: object) -> str:
    """A short name for a value in an error message, with its type."""
    return f"{reprlib.repr(value)} ({type(value).__name__})"


def counted(number: int, thing: str) -> str:
    """Such as "1 move" or "1,023 moves"."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def readable(number: int) -> str:
    """The number in full or, if it would fill the line, its size.

    >>> readable(2**20), readable(2**1000)
    ('1,048,576', 'about 10^301')
    """
    if abs(number) < 10**30:
        return f"{number:,}"
    sign = "-" if number < 0 else ""
    return f"about {sign}10^{round(math.log10(abs(number)))}"
