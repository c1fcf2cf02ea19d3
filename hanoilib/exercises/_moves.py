"""Reads the moves out of whatever a student's function printed, returned or yielded."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from numbers import Integral
from typing import NamedTuple

from hanoilib._positions import after_move, broken_rule
from hanoilib.exercises._budget import Outcome

MAX_MOVES = 5000

_DISK = re.compile(r"\b(?:dis[ck]o?|skiva|bricka|scheibe|disque) #?(\d{1,4})\b", re.I)


class ReadMove(NamedTuple):
    source: str
    target: str
    disk: int | None = None  # if the student's move names one
    end: int = 0  # how much had been printed once the move was
    wording: str = ""  # its printed line, with pegs and numbers left out


class Reading(NamedTuple):
    """One way to take a function's output as moves."""

    printed: bool
    read: Callable[[Outcome], list[ReadMove]]


class Replay(NamedTuple):
    position: str  # after the legal moves
    made: int
    rule: str | None  # the one that the next move breaks


def replay(
    position: str,
    moves: Iterable[ReadMove],
    names: dict[str, str] | None = None,
    extra_rule: Callable[[str, str], str | None] = lambda source, target: None,
) -> Replay:
    """Make the moves, as far as the first that is illegal."""
    made = 0
    for source, target, *_ in moves:
        rule = broken_rule(position, source, target, names) or extra_rule(
            source, target
        )
        if rule:
            return Replay(position, made, rule)
        position, made = after_move(position, source, target), made + 1
    return Replay(position, made, None)


def moves_in(value: object, pegs: str) -> list[ReadMove]:
    """The moves in a value: pairs, triples or sentences, in lists nested or not."""
    moves: list[ReadMove] = []
    waiting = deque([value])
    for _ in range(4 * MAX_MOVES):  # a list may hold itself
        if not waiting:
            break
        item = waiting.popleft()
        if isinstance(item, str):
            moves += moves_in_text(item[:200_000], pegs)
        elif isinstance(item, list | tuple | deque):
            if move := _as_move(item, pegs):
                moves.append(move)
            else:
                waiting.extendleft(reversed(list(item)[:MAX_MOVES]))
    return moves[:MAX_MOVES]


def _as_move(parts: Sequence[object], pegs: str) -> ReadMove | None:
    if len(parts) not in (2, 3):
        return None
    named = [part for part in parts if isinstance(part, str) and part in tuple(pegs)]
    if len(named) != 2 or any(isinstance(part, list | tuple) for part in parts):
        return None
    numbers = [int(part) for part in parts if isinstance(part, Integral)]
    return ReadMove(named[0], named[1], numbers[0] if numbers else None)


def moves_in_text(text: str, pegs: str, three: bool = False) -> list[ReadMove]:
    """A line that names two pegs is a move, and one that names many is a row of moves.

    A line that names three different pegs once each is a move only if `three`.
    """
    peg = re.compile(rf"(?<![A-Za-zÀ-ÿ])(?:[Pp]eg)?([{pegs}]{{1,2}})(?![A-Za-zÀ-ÿ])")
    moves: list[ReadMove] = []
    start = 0
    for line in text.splitlines(keepends=True):
        found = [(name, m.end()) for m in peg.finditer(line) for name in m[1]]
        if len(found) == 3 and len(dict(found)) == 3:
            found = found[:2] if three else []
        elif len(found) == 3 or (
            len(found) == 4 and len(dict(found)) < 3 and _echo(found)
        ):
            found = found[-2:]  # "A disk goes from A to C", "from A to C (A->C)"
        if len(found) % 2 == 0:
            disk = _DISK.search(line) if len(found) == 2 else None
            wording = re.sub(r"[\d\s]+", "", peg.sub("", line))
            for (source, _), (target, end) in zip(found[::2], found[1::2], strict=True):
                number = int(disk[1]) if disk else None
                moves.append(ReadMove(source, target, number, start + end, wording))
        start += len(line)
        if len(moves) >= MAX_MOVES:
            break
    return moves[:MAX_MOVES]


def _echo(found: list[tuple[str, int]]) -> bool:
    return [name for name, _ in found[:2]] == [name for name, _ in found[2:]]


def readings(sample: Outcome, pegs: str) -> Iterator[Reading]:
    """Ways to read this function's output, the most natural first.

    The later ones keep one wording among the printed lines, and take lines such as
    "Moving 3 disks from A to C" as comments. `pegs` holds every name they will meet.
    """
    returned = Reading(False, lambda outcome: moves_in(outcome.value, pegs))
    printed = Reading(True, lambda outcome: moves_in_text(outcome.printed, pegs))
    if returned.read(sample):
        yield returned
        return
    yield printed
    lines = moves_in_text(sample.printed, pegs, three=True)
    for wording in list(dict.fromkeys(line.wording for line in lines))[:5]:
        if not _only_repeats(lines, wording):
            yield _one_wording(wording, pegs)


def _one_wording(wording: str, pegs: str) -> Reading:
    def read(outcome: Outcome) -> list[ReadMove]:
        lines = moves_in_text(outcome.printed, pegs, three=True)
        return [line for line in lines if line.wording == wording]

    return Reading(True, read)


def _only_repeats(lines: list[ReadMove], wording: str) -> bool:
    """Whether the other lines are no comments, but some moves made again."""
    others = [index for index, line in enumerate(lines) if line.wording != wording]
    return 0 < len(others) < len(lines) / 2 and all(
        any(
            near.wording == wording and near[:2] == lines[index][:2]
            for near in lines[max(index - 1, 0) : index + 2]
        )
        for index in others
    )
