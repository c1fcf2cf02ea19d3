"""The Towers of Hanoi: all the moves of a tower, or any one of them on its own."""

from collections.abc import Iterator
from typing import NamedTuple

from hanoilib._checks import disk_count, peg_names, whole_number
from hanoilib._moves import Move as Move
from hanoilib._moves import Step, unfold


def textbook_solve(
    disks: int, source: str = "A", target: str = "C", spare: str = "B"
) -> Iterator[Move]:
    """The recursion as the textbook has it. `solve` gives the same moves, faster.

    >>> [move.disk for move in textbook_solve(3)]
    [1, 2, 1, 3, 1, 2, 1]
    """
    if disks > 0:
        yield from textbook_solve(disks - 1, source, spare, target)
        yield Move(disks, source, target)
        yield from textbook_solve(disks - 1, spare, target, source)


class Call(NamedTuple):
    """One call of the recursion: move this many disks from source to target."""

    disks: int
    source: str
    target: str
    spare: str

    def steps(self) -> list[Step]:
        disks, source, target, spare = self
        if disks == 0:
            return []
        return [
            Call(disks - 1, source, spare, target),
            Move(disks, source, target),
            Call(disks - 1, spare, target, source),
        ]

    def length(self) -> int:
        return (1 << self.disks) - 1  # 2**disks - 1


def solve(
    disks: int, source: str = "A", target: str = "C", spare: str = "B"
) -> Iterator[Move]:
    """The fewest moves that take a tower from source to target, one at a time.

    >>> for move in solve(2):
    ...     print(move)
    Move disk 1 from peg A to peg B
    Move disk 2 from peg A to peg C
    Move disk 1 from peg B to peg C
    """
    return unfold(Call(disk_count(disks), *peg_names(source, target, spare)))


def move_count(disks: int) -> int:
    """The number of moves that a tower needs, exactly.

    >>> move_count(64)
    18446744073709551615
    """
    return Call(disk_count(disks), "A", "C", "B").length()


def stack_at(disks: int, k: int) -> list[Call]:
    """The calls that are open while move number k is made, outermost first.

    >>> for call in stack_at(3, 6):
    ...     print(call)
    Call(disks=3, source='A', target='C', spare='B')
    Call(disks=2, source='B', target='C', spare='A')
    """
    disks = disk_count(disks)
    if disks == 0:
        raise ValueError("A tower of 0 disks has no moves.")
    k = whole_number(k, "The move number", 1, move_count(disks))
    stack = []
    for call, made in _calls_around(disks, k):
        stack.append(call)
        if made == 2 ** (call.disks - 1):  # a call's own move is its middle one
            break
    return stack


def move_at(disks: int, k: int) -> Move:
    """Move number k, counted from 1, of the tower from A to C.

    >>> move_at(64, 2**63)
    Move(disk=64, source='A', target='C')
    """
    call = stack_at(disks, k)[-1]
    return Move(call.disks, call.source, call.target)


def position_at(disks: int, k: int) -> str:
    """The peg of each disk, smallest first, after k moves of the tower from A to C.

    >>> [position_at(2, k) for k in range(4)]
    ['AA', 'BA', 'BC', 'CC']
    """
    disks = disk_count(disks)
    k = whole_number(k, "The move number", 0, move_count(disks))
    largest_first = [
        call.source if made < 2 ** (call.disks - 1) else call.target
        for call, made in _calls_around(disks, k)
    ]
    return "".join(reversed(largest_first))


def _calls_around(disks: int, made: int) -> Iterator[tuple[Call, int]]:
    """Go down the call tree to the moment when `made` moves have been made.

    Gives the call of each size on the way, and how many of its moves have been made.
    """
    source, target, spare = "A", "C", "B"
    for size in range(disks, 0, -1):
        yield Call(size, source, target, spare), made
        middle = 2 ** (size - 1)
        if made < middle:  # the smaller disks are on their way to the spare peg
            target, spare = spare, target
        else:  # they are on their way from it
            source, spare = spare, source
            made -= middle
