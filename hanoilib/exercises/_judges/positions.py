"""Exercises on the rules of the tower, and on its positions."""

from functools import partial
from itertools import product

from hanoilib._running.budget import Outcome
from hanoilib._running.values import show
from hanoilib.draw._tower import piles, tower_svg
from hanoilib.exercises._judges._collections import compare
from hanoilib.exercises._trial import Trial, Wrong, exercise
from hanoilib.positions import broken_rule, distance, next_positions
from hanoilib.words import letters_changed


def _positions(*sizes: int) -> list[str]:
    return ["".join(pegs) for size in sizes for pegs in product("ABC", repeat=size)]


@exercise("may_move", "from_pile", "to_pile")
def may_move(trial: Trial) -> None:
    def cause(source: list[int], target: list[int], value: object) -> str:
        if not isinstance(value, bool):
            return "" if value is None else "The answer is `True` or `False`."
        if not source:
            return "An empty pile has no disk to move."
        if not target:
            return "Any disk may go on an empty peg."
        if len(source + target) > 2:
            return "A pile is listed from the bottom up, so its top disk is `pile[-1]`."
        return "A disk may go on a larger disk, and never on a smaller one."

    def explain(outcome: Outcome) -> str:
        if outcome.fault and outcome.fault.error is IndexError:
            return "An empty pile has no top disk. Deal with empty piles first."
        return ""

    for position in sorted(_positions(4), key=lambda p: -p.count("C")):
        source, target, _ = piles(position).values()
        allowed = not broken_rule(position, "A", "B")
        why = partial(cause, source, target)
        trial.expect([source, target], allowed, why, explain=explain)
    source, target = [3, 1], [2]
    trial.run([source, target])
    if (source, target) != ([3, 1], [2]):
        trial.remark("It changes the piles, though, when it should only look at them.")


@exercise("next_positions", "position")
def neighbours(trial: Trial) -> None:
    def too_many(position: str, other: str) -> str:
        if other == position:
            return "A move takes a disk to another peg, so the position must change."
        if letters_changed(position, other) != 1 or set(other) - set("ABC"):
            return "A move changes exactly one letter, to A, B or C."
        index = next(i for i, peg in enumerate(other) if peg != position[i])
        if position[index] in position[:index]:
            return f"Disk {index + 1} has a smaller disk on it, so it cannot move."
        return broken_rule(position, position[index], other[index]) or ""

    def too_few(position: str, other: str) -> str:
        index = next(i for i, peg in enumerate(other) if peg != position[i])
        return (
            f"Disk {index + 1} is free to go from {position[index]} to "
            f"{other[index]}, which gives {show(other)}."
        )

    def verify(position: str, outcome: Outcome) -> None:
        extra, missing = partial(too_many, position), partial(too_few, position)
        try:
            compare(outcome, next_positions(position), "positions", extra, missing)
        except Wrong as wrong:
            wrong.picture, wrong.caption = tower_svg(position), f"Position {position}"
            raise

    for position in [*_positions(1, 2, 3), "CCAB", "BBBA", "AAAAC"]:
        trial.case([position], partial(verify, position))


@exercise("gather", "position", "peg")
def gather(trial: Trial) -> None:
    def cause(peg: str, value: object) -> str:
        if isinstance(value, list):
            return "The answer is the number of moves, not a list."
        if trial.run([peg, peg]).value == 1:
            return "It says 1 for a tower that is in place. Count moves, not positions."
        if all(
            trial.run([other, peg]).value == distance(other[::-1], peg * len(other))
            for other in _positions(2)
        ):
            return "That would be right if the largest disk came first. It comes last."
        return ""

    for position in [*_positions(1, 2, 3), "CCAB", "BACA"]:
        for peg in "CAB":
            answer = distance(position, peg * len(position))
            try:
                trial.expect([position, peg], answer, partial(cause, peg))
            except Wrong as wrong:
                wrong.picture = tower_svg(position)
                wrong.caption = f"Position {position}"
                raise
