"""Moves, and how a recursion becomes a stream of them.

Every puzzle states its recursion as a task whose steps are moves and smaller tasks.
`unfold` does the steps in order, one at a time, however many there are.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Protocol, TypeAlias, cast

from hanoilib._checks import readable

MAX_LISTED_MOVES = 20_000_000
BLOCK_MOVES = 5000  # a task this short is worked out once, and then remembered


class Move(NamedTuple):
    """One disk goes from one peg to another. Disk 1 is the smallest.

    >>> print(Move(1, "A", "C"))
    Move disk 1 from peg A to peg C
    """

    disk: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"Move disk {self.disk} from peg {self.source} to peg {self.target}"


class Task(Hashable, Protocol):
    """One call of a recursion, not yet made."""

    def steps(self) -> Sequence["Step"]:
        """The moves and smaller tasks that get this task done, in order."""

    def length(self) -> int:
        """The number of moves that it takes in all."""


Step: TypeAlias = Move | Task


class Moves(chain[Move]):
    """An iterator of moves that refuses to become a list too long for the memory."""

    total: int

    def __length_hint__(self) -> int:
        # list() and sorted() ask this before they take the first move.
        if self.total > MAX_LISTED_MOVES:
            raise ValueError(
                f"{readable(self.total)} moves are too many for a list: the limit is "
                f"{MAX_LISTED_MOVES:,}. Loop over them one at a time, or take the "
                "first few with itertools.islice(moves, 10)."
            )
        return self.total

    def __repr__(self) -> str:
        return f"<iterator of moves, {readable(self.total)} in all>"


def total_length(steps: Sequence[Step]) -> int:
    """The number of moves that the steps take."""
    return sum(1 if isinstance(step, Move) else step.length() for step in steps)


def unfold(*steps: Step) -> Iterator[Move]:
    """The moves that the steps come to, each made only when it is asked for."""
    moves = cast(Moves, Moves.from_iterable(_blocks(steps)))
    moves.total = total_length(steps)
    return moves


def _blocks(steps: Sequence[Step]) -> Iterator[tuple[Move, ...]]:
    """The moves, some thousands at a time."""

    # A large tower moves the same few small towers over and over.
    @lru_cache(maxsize=100)
    def block(task: Task) -> tuple[Move, ...]:
        moves: tuple[Move, ...] = ()
        for step in task.steps():
            moves += (step,) if isinstance(step, Move) else block(step)
        return moves

    # Python's own call stack is too shallow for 1,000 disks, so we keep our own.
    stack = list(reversed(steps))
    while stack:
        step = stack.pop()
        if isinstance(step, Move):
            yield (step,)
        elif step.length() <= BLOCK_MOVES:
            yield block(step)
        else:
            stack.extend(reversed(step.steps()))
