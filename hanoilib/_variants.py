"""The tower under other rules: neighbouring pegs only, one way round, more pegs."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, count, islice, repeat
from math import comb
from string import ascii_uppercase
from typing import NamedTuple

from hanoilib._checks import MAX_DISKS, disk_count, whole_number
from hanoilib._moves import Move, Step, unfold

MAX_PEGS = len(ascii_uppercase)
NEXT_PEG = {"A": "B", "B": "C", "C": "A"}


# Neighbouring pegs only


def solve_adjacent(disks: int) -> Iterator[Move]:
    """The fewest moves from A to C, when no disk may go straight between the two.

    >>> [move.source + move.target for move in solve_adjacent(2)]
    ['AB', 'BC', 'AB', 'CB', 'BA', 'BC', 'AB', 'BC']
    """
    return unfold(AdjacentCall(disk_count(disks), "A", "C"))


def adjacent_count(disks: int) -> int:
    """The number of moves in `solve_adjacent`."""
    return AdjacentCall(disk_count(disks), "A", "C").length()


class AdjacentCall(NamedTuple):
    """Move a tower from one outer peg to the other. Every disk stops on B."""

    disks: int
    source: str
    target: str

    def steps(self) -> list[Step]:
        disks, source, target = self
        if disks == 0:
            return []
        return [
            AdjacentCall(disks - 1, source, target),
            Move(disks, source, "B"),
            AdjacentCall(disks - 1, target, source),
            Move(disks, "B", target),
            AdjacentCall(disks - 1, source, target),
        ]

    def length(self) -> int:
        positions: int = 3**self.disks  # it passes through every one
        return positions - 1


# One way round


def solve_cyclic(disks: int, target: str = "B") -> Iterator[Move]:
    """The fewest moves from A to the target, when disks only go A → B → C → A.

    >>> [move.source + move.target for move in solve_cyclic(2)]
    ['AB', 'BC', 'AB', 'CA', 'AB']
    """
    return unfold(_first_cyclic_call(disks, target))


def cyclic_count(disks: int, target: str = "B") -> int:
    """The number of moves in `solve_cyclic`."""
    return _first_cyclic_call(disks, target).length()


class CyclicCall(NamedTuple):
    """Move a tower one peg or two pegs round the circle."""

    disks: int
    source: str
    target: str

    def steps(self) -> list[Step]:
        disks, source, target = self
        if disks == 0:
            return []
        if target == NEXT_PEG[source]:
            spare = NEXT_PEG[target]
            return [
                CyclicCall(disks - 1, source, spare),
                Move(disks, source, target),
                CyclicCall(disks - 1, spare, target),
            ]
        between = NEXT_PEG[source]
        return [
            CyclicCall(disks - 1, source, target),
            Move(disks, source, between),
            CyclicCall(disks - 1, target, source),
            Move(disks, between, target),
            CyclicCall(disks - 1, source, target),
        ]

    def length(self) -> int:
        one_peg, two_pegs = _cyclic_lengths()[self.disks]
        return one_peg if self.target == NEXT_PEG[self.source] else two_pegs


def _first_cyclic_call(disks: int, target: str) -> CyclicCall:
    if target not in ("B", "C"):
        raise ValueError(
            f"The tower starts on peg A, so target must be 'B' or 'C', not {target!r}."
        )
    return CyclicCall(disk_count(disks), "A", target)


@cache
def _cyclic_lengths() -> list[tuple[int, int]]:
    """For each number of disks, the moves it takes to go one peg, and two pegs."""
    lengths = [(0, 0)]
    for _ in range(MAX_DISKS):
        one_peg, two_pegs = lengths[-1]
        lengths.append((2 * two_pegs + 1, 2 * two_pegs + one_peg + 2))
    return lengths


# More pegs


def solve_many_pegs(disks: int, pegs: int = 4) -> Iterator[Move]:
    """Frame and Stewart's moves from A to the last peg.

    They are proved to be the fewest for three and four pegs. For more pegs they are
    the best known.

    >>> [move.source + move.target for move in solve_many_pegs(3)]
    ['AB', 'AC', 'AD', 'CD', 'BD']
    """
    return unfold(_first_many_pegs_call(disks, pegs))


def many_pegs_count(disks: int, pegs: int = 4) -> int:
    """The number of moves in `solve_many_pegs`.

    >>> many_pegs_count(64, 4)
    18433
    """
    return _first_many_pegs_call(disks, pegs).length()


class ManyPegsCall(NamedTuple):
    """Move a pile of disks, with several spare pegs to use."""

    disks: range
    source: str
    target: str
    spares: str

    def steps(self) -> list[Step]:
        disks, source, target, spares = self
        if len(disks) <= 1:
            return [Move(disk, source, target) for disk in disks]
        # Park the top disks on one spare peg, move the rest without it, fetch them.
        parked = _best_to_park(len(disks), 2 + len(spares))
        top, rest = disks[:parked], disks[parked:]
        parking, others = spares[0], spares[1:]
        return [
            ManyPegsCall(top, source, parking, others + target),
            ManyPegsCall(rest, source, target, others),
            ManyPegsCall(top, parking, target, others + source),
        ]

    def length(self) -> int:
        return _many_pegs_lengths(2 + len(self.spares))[len(self.disks)]


def _first_many_pegs_call(disks: int, pegs: int) -> ManyPegsCall:
    names = ascii_uppercase[: whole_number(pegs, "pegs", 3, MAX_PEGS)]
    return ManyPegsCall(range(1, disk_count(disks) + 1), "A", names[-1], names[1:-1])


@cache
def _best_to_park(disks: int, pegs: int) -> int:
    """How many of the top disks to park, so that the moves are as few as can be."""
    if pegs == 3:
        return disks - 1
    all_pegs, one_fewer = _many_pegs_lengths(pegs), _many_pegs_lengths(pegs - 1)
    return min(range(1, disks), key=lambda k: 2 * all_pegs[k] + one_fewer[disks - k])


@cache
def _many_pegs_lengths(pegs: int) -> list[int]:
    """For each number of disks, the moves it takes on this many pegs."""
    if pegs == 2:
        return [0, 1]  # with no spare peg, only a single disk can move
    # Each further disk adds a power of two. On four pegs: 1, 2, 2, 4, 4, 4, 8, ...
    added = (
        extra
        for power in count()
        for extra in repeat(2**power, comb(power + pegs - 3, power))
    )
    return list(accumulate(islice(added, MAX_DISKS), initial=0))
