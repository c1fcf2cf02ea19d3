"""How to call a tower function, and how to read the moves that it gives."""

import re
from collections.abc import Sequence
from itertools import permutations

from hanoilib._running.moves import Reading, ReadMove, readings
from hanoilib._running.replay import replay
from hanoilib._running.runner import Runner

ROLES = ("n", "source", "target", "spare")
ALL_PEGS = "ABCXYZ"  # the names that a function is ever given

# The two usual orders come first.
_ORDERS = [("n", *pegs) for pegs in permutations(ROLES[1:])]
_ORDERS += [(*pegs, "n") for pegs in permutations(ROLES[1:])]

_NAMES = {
    "n": "n disks discs disk disc height count num number size antal skivor brickor",
    "source": "source src start from frm fr origin orig begin first fran från källa",
    "target": "target tgt dest destination dst to end goal final finish till mal mål",
    "spare": (
        "spare helper help aux auxiliary via temp tmp temporary mid middle other "
        "using with extra buffer work inter intermediate through hjalp hjälp mellan"
    ),
}


def role_of(parameter: str) -> str | None:
    """The role that a name such as `from_peg` or `auxRod` stands for."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_|(peg|pole|rod|pinne)$", " ", parameter)
    words = set(spaced.lower().split())
    roles = [role for role, names in _NAMES.items() if words & set(names.split())]
    return roles[0] if len(roles) == 1 else None


def roles_by_name(parameters: Sequence[str]) -> tuple[str, ...] | None:
    """The roles of the first four parameters, if their names leave no doubt."""
    roles = [role_of(parameter) for parameter in parameters[:4]]
    missing = [role for role in ROLES if role not in roles]
    if len(roles) < 4 or roles.count(None) != len(missing):
        return None
    if len(missing) == 1 or (len(missing) == 2 and "n" in missing and not roles[0]):
        return tuple(role or missing.pop(0) for role in roles)
    return None if missing else tuple(role for role in roles if role)


def way_of_calling(
    runner: Runner, pegs: str, fewest: Sequence[int] = (1, 3)
) -> tuple[tuple[str, ...], Reading | None]:
    """The roles in the order that the function takes them, and how to read its moves.

    The parameters' names tell the order, or else it is one in which two disks come out
    right, or at least one disk. `fewest` is the number of moves for one and for two.
    """
    named = roles_by_name(runner.parameters())
    nearly_right = []
    for order in [named] if named else _ORDERS:
        one = runner.run(arguments_for(order, 1, pegs))
        two = one if one.fault else runner.run(arguments_for(order, 2, pegs))
        if two.fault and two.fault.error is not TypeError:
            break
        for reading in readings(two, ALL_PEGS):
            if _solves(reading.read(two), 2, pegs, fewest[1]):
                return order, reading
            # One disk is too little to tell a comment from a move, or an odd order.
            likely = not reading.comment and (named or order in _ORDERS[:2])
            if likely and _solves(reading.read(one), 1, pegs, fewest[0]):
                nearly_right.append((order, reading))
    return nearly_right[0] if nearly_right else (named or ROLES, None)


def _solves(moves: list[ReadMove], disks: int, pegs: str, fewest: int) -> bool:
    played = replay(pegs[0] * disks, moves)
    return played.made == len(moves) == fewest and played.position == pegs[1] * disks


def arguments_for(order: Sequence[str], disks: int, pegs: str) -> list[object]:
    """`pegs` holds the source, the target and the spare, a letter each."""
    values = dict(zip(ROLES, [disks, *pegs], strict=True))
    return [values[role] for role in order]
