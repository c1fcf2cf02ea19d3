"""The likely cause behind a wrong row of moves, where the evidence points to one."""

from collections.abc import Sequence
from inspect import isgenerator

from hanoilib._running.budget import Outcome
from hanoilib._running.calls import CallLog
from hanoilib._running.moves import ReadMove, is_peg, moves_in
from hanoilib._running.roles import ROLES, arguments_for
from hanoilib._running.source import dropped_result, name_of
from hanoilib._running.values import code, show, show_call
from hanoilib.exercises._trial import Trial
from hanoilib.towers import solve


def unreadable_cause(
    trial: Trial, order: Sequence[str], disks: int, outcome: Outcome
) -> str:
    """For a run in which no move could be found."""
    if disks == 1 and _has_moves(trial, order, 2):
        return "It makes moves for two disks, but none for one. Look at the base case."
    if outcome.value:
        return (
            f"It returned {show(outcome.value)}. A move is a pair of pegs such as "
            "`(source, target)`, and the answer is a list of them."
        )
    if lines := outcome.printed.strip().splitlines():
        return (
            f"It printed {code(lines[0])}. A printed move names two pegs: first the "
            "one that the disk leaves, then the one that it goes to."
        )
    if outcome.value is None:
        return (
            "It printed nothing and returned `None`. Print each move, `yield` it, or "
            "collect the moves in a list and `return` that."
        )
    return "It printed nothing, and what it returned or yielded is empty."


def hanoi_cause(
    trial: Trial,
    order: Sequence[str],
    disks: int,
    pegs: str,
    outcome: Outcome,
    moves: list[ReadMove],
) -> str:
    made = [move[:2] for move in moves]
    right = [move[1:] for move in solve(disks, *pegs)]
    if disks == 1 and len(made) == 1:
        return (
            "With one disk the only move is the call's own, and it goes from the "
            "source to the target, named in that order."
        )
    if disks == 2 and sorted(made) == sorted(right):
        if made == [right[1], right[0], right[2]]:
            return _misplaced_move("before")
        if made == [right[0], right[2], right[1]]:
            return _misplaced_move("after")
    if isinstance(outcome.value, list) and any(map(isgenerator, outcome.value)):
        return (
            "It yields a whole generator as if that were one move. To pass on the "
            "moves of a recursive call, use `yield from`."
        )
    if len(made) < len(right) and isinstance(outcome.value, list | tuple | str):
        for function in (*outcome.recursive, trial.code):
            if function and (place := dropped_result(function)):
                return (
                    "The result of a recursive call is dropped, and its moves with "
                    "it. Add it to your list, or use `yield from` in a generator. "
                    f"Look at {place}"
                )
    if disks == 1 and made == 2 * right:
        return (
            "It makes the one move twice. If the base case makes a move, it must "
            "`return` afterwards. And any printed line that names two pegs counts."
        )
    if disks == 1 and outcome.recursive and _has_moves(trial, order, 0):
        return (
            "It makes a move even when `n` is 0, and there is no disk. (Any printed "
            "line that names two pegs counts as a move.)"
        )
    return _wrong_calls(trial, order, disks, pegs) if outcome.recursive else ""


def _has_moves(trial: Trial, order: Sequence[str], disks: int) -> bool:
    outcome = trial.run(arguments_for(order, disks, "ACB"))
    return not outcome.fault and bool(moves_in([outcome.value, outcome.printed], "ABC"))


def _misplaced_move(when: str) -> str:
    return (
        f"The move of the largest disk comes {when} both recursive calls. It belongs "
        "between them: clear the way, move the disk, and put the rest on top."
    )


def _wrong_calls(trial: Trial, order: Sequence[str], disks: int, pegs: str) -> str:
    """Compare the outermost call's own recursive calls with the two that it needs."""
    log = CallLog()
    arguments = arguments_for(order, disks, pegs)
    outcome = trial.run(arguments, log)
    calls = [
        event.call
        for event in log.events
        if event.kind == "call" and event.call.code in outcome.recursive[:1]
    ]
    if not calls or list(calls[0].arguments.values())[:4] != arguments or disks == 0:
        return ""
    inner = [list(c.arguments.values())[:4] for c in calls if c.caller is calls[0]]
    if len(inner) == 1 and disks > 1:
        return (
            "It makes only one recursive call. The smaller tower moves twice: off "
            "the largest disk, and back on top of it."
        )
    if len(inner) != 2:
        return ""
    source, target, spare = tuple(pegs)
    jobs = [("first", source + spare + target), ("second", spare + target + source)]
    for made, (which, wanted) in zip(inner, jobs, strict=True):
        call = show_call(name_of(calls[0].code), made)
        given = dict(zip(order, made, strict=True))
        if type(given["n"]) is not int or given["n"] != disks - 1:
            return f"The {which} recursive call, {call}, should move one disk fewer."
        roles = [given[role] for role in ROLES[1:]]
        if all(is_peg(peg, pegs) for peg in roles) and roles != list(wanted):
            return (
                f"The pegs' roles are swapped in the {which} recursive call. It was "
                f"{call}, but its job is to move the smaller tower from {wanted[0]} "
                f"to {wanted[1]}, with {wanted[2]} as the spare."
            )
    return ""
