"""Positions of the tower: the rules, and the shortest way from one to another.

A position is a word: the peg of each disk, smallest first. In "BBA", disks 1 and 2
are on peg B and disk 3 is on peg A. A move changes one letter.
"""

import reprlib
from collections.abc import Iterator, Mapping
from itertools import permutations

from hanoilib._checks import MAX_DISKS, describe, peg_names, readable
from hanoilib._moves import Move, Step, total_length, unfold
from hanoilib._search import MAX_NODES
from hanoilib._tower import Call


def check_position(position: object, pegs: str = "ABC") -> str:
    """The position, if it is a word made of the pegs' letters."""
    if not isinstance(position, str):
        raise TypeError(
            "A position is a word such as 'BBA', the peg of each disk from the "
            f"smallest to the largest, not {describe(position)}."
        )
    if len(position) > MAX_DISKS:
        raise ValueError(
            f"A position has at most {MAX_DISKS:,} disks, not {len(position):,}."
        )
    for disk, peg in enumerate(position, start=1):
        if peg not in pegs:
            raise ValueError(
                f"The position {reprlib.repr(position)} puts disk {disk} on peg "
                f"{peg!r}, but the pegs are {', '.join(map(repr, pegs))}."
            )
    return position


def piles(position: str, pegs: str = "ABC") -> dict[str, list[int]]:
    """The disks on each peg, from the bottom up.

    >>> piles("BBA")
    {'A': [3], 'B': [2, 1], 'C': []}
    """
    disks = range(len(check_position(position, pegs)), 0, -1)
    return {peg: [disk for disk in disks if position[disk - 1] == peg] for peg in pegs}


def top_disk(position: str, peg: str) -> int | None:
    """The smallest disk on the peg, or None if the peg is empty.

    >>> top_disk("BBA", "A"), top_disk("BBA", "C")
    (3, None)
    """
    return position.index(peg) + 1 if peg in position else None


def broken_rule(
    position: str, source: str, target: str, names: Mapping[str, str] | None = None
) -> str | None:
    """Why the top disk may not go from source to target, or None if it may.

    `names` gives the pegs other names than their letters in the answer.

    >>> broken_rule("BBA", "A", "B")
    'Disk 3 cannot go on disk 1 on peg B: a disk may never lie on a smaller one.'
    """
    name = names or {}
    disk, below = top_disk(position, source), top_disk(position, target)
    if disk is None:
        return f"Peg {name.get(source, source)} is empty: there is no disk to move."
    if source == target:
        return (
            f"Disk {disk} is already on peg {name.get(target, target)}: "
            "a move takes a disk to another peg."
        )
    if below is not None and below < disk:
        return (
            f"Disk {disk} cannot go on disk {below} on peg {name.get(target, target)}: "
            "a disk may never lie on a smaller one."
        )
    return None


def after_move(position: str, source: str, target: str) -> str:
    """The position after the top disk goes from source to target, if it may.

    >>> after_move("BBA", "A", "C")
    'BBC'
    """
    if rule := broken_rule(position, source, target):
        raise ValueError(rule)
    return position.replace(source, target, 1)  # the first letter is the top disk


def next_positions(position: str, pegs: str = "ABC") -> list[str]:
    """The positions one move away, in alphabetical order: the neighbours in a search.

    >>> next_positions("BBA")
    ['ABA', 'BBC', 'CBA']
    """
    _check_pegs(pegs)
    disks = len(check_position(position, pegs))
    if len(pegs) ** disks > MAX_NODES:
        raise ValueError(
            f"{disks:,} disks on {len(pegs)} pegs have {readable(len(pegs) ** disks)} "
            f"positions, and a search takes at most {MAX_NODES:,}. Use fewer disks. "
            "On three pegs, solve_between and distance need no search."
        )
    return sorted(
        after_move(position, source, target)
        for source, target in permutations(pegs, 2)
        if not broken_rule(position, source, target)
    )


def solve_between(start: str, goal: str) -> Iterator[Move]:
    """The fewest moves from one three-peg position to another, one at a time.

    >>> [move.disk for move in solve_between("BBA", "AAB")]
    [3, 1, 2, 1, 3]
    """
    return unfold(*_best_plan(start, goal))


def distance(start: str, goal: str) -> int:
    """The number of moves in the shortest way between two three-peg positions.

    >>> distance("BBA", "AAB")
    5
    """
    return total_length(_best_plan(start, goal))


def _best_plan(start: str, goal: str) -> list[Step]:
    """The shortest way, as single moves and moves of whole towers."""
    if len(check_position(start)) != len(check_position(goal)):
        raise ValueError(
            "The start and the goal must have the same number of disks, "
            f"not {len(start)} and {len(goal)}."
        )
    if start == goal:
        return []
    # Disks larger than the largest misplaced one never have to move.
    disk = max(i + 1 for i in range(len(start)) if start[i] != goal[i])
    source, target = start[disk - 1], goal[disk - 1]
    spare = _third_peg(source, target)
    start, goal = start[: disk - 1], goal[: disk - 1]

    # That disk goes straight to its peg, or by way of the third: either can be best.
    once = [*_gather(start, spare), Move(disk, source, target), *_scatter(spare, goal)]
    twice = [
        *_gather(start, target),
        Move(disk, source, spare),
        Call(disk - 1, target, source, spare),
        Move(disk, spare, target),
        *_scatter(source, goal),
    ]
    return min(once, twice, key=total_length)


def _gather(position: str, peg: str) -> list[Step]:
    """The shortest way from the position to one tower on the peg."""
    last_first: list[Step] = []
    for disk, source, target, spare in _misplaced(position, peg):
        last_first += Call(disk - 1, spare, target, source), Move(disk, source, target)
    return last_first[::-1]


def _scatter(peg: str, position: str) -> list[Step]:
    """The shortest way from one tower on the peg to the position: _gather backwards."""
    steps: list[Step] = []
    for disk, target, source, spare in _misplaced(position, peg):
        steps += Call(disk - 1, source, spare, target), Move(disk, source, target)
    return steps


def _misplaced(position: str, peg: str) -> Iterator[tuple[int, str, str, str]]:
    """The disks that stand between the position and one tower on the peg.

    Gives each, largest first, with the peg it is on, the peg it must go to, and the
    third peg, where all the smaller disks must wait meanwhile.
    """
    for disk in range(len(position), 0, -1):
        now = position[disk - 1]
        if now != peg:
            spare = _third_peg(now, peg)
            yield disk, now, peg, spare
            peg = spare


def _third_peg(one: str, other: str) -> str:
    return "ABC".replace(one, "").replace(other, "")


def _check_pegs(pegs: object) -> None:
    if not isinstance(pegs, str):
        raise TypeError(
            f"pegs must be a letter for each peg, such as 'ABCD', not {describe(pegs)}."
        )
    if len(set(pegs)) < len(pegs):
        peg_names(*pegs)
