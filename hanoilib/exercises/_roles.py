"""How to call a tower function, and how to read the moves that it gives."""

import re
from collections.abc import Sequence

from hanoilib.exercises._moves import Reading, moves_in, moves_in_text, readings, replay
from hanoilib.exercises._trial import Trial

ROLES = ("n", "source", "target", "spare")
ALL_PEGS = "ABCXYZ"  # the names that a function is ever given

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


def parameter_order(trial: Trial) -> tuple[str, ...]:
    """The roles in the order that the function takes them.

    Their names tell, or else the first and the last peg in the moves of one disk.
    """
    parameters = trial.parameters()
    if roles := roles_by_name(parameters):
        return roles
    last = len(parameters) > 3 and role_of(parameters[3]) == "n"
    usual = (*ROLES[1:], "n") if last else ROLES
    outcome = trial.run(arguments_for(usual, 1, "ACB"))
    moves = moves_in(outcome.value, "ABC") or moves_in_text(outcome.printed, "ABC")
    if outcome.fault or not moves or moves[0].source == moves[-1].target:
        return usual
    role = {moves[0].source: "source", moves[-1].target: "target"}
    pegs = [role.get(peg, "spare") for peg in "ACB"]
    return (*pegs, "n") if last else ("n", *pegs)


def best_reading(
    trial: Trial, order: Sequence[str], pegs: str, fewest: Sequence[int] = (1, 3)
) -> Reading | None:
    """How to read the moves, if some way makes two disks, or else one, come out right.

    `fewest` is the number of moves that one disk takes, and that two take.
    """
    one = trial.run(arguments_for(order, 1, pegs))
    two = one if one.fault else trial.run(arguments_for(order, 2, pegs))
    if two.fault:
        return None
    for disks, sample in (2, two), (1, one):
        for reading in readings(two, ALL_PEGS):
            moves = reading.read(sample)
            played = replay(pegs[0] * disks, moves)
            shortest = played.made == len(moves) == fewest[disks - 1]
            # One disk is too few to tell a comment from a move.
            sure = disks == 2 or not reading.comment
            if shortest and sure and played.position == pegs[1] * disks:
                return reading
    return None


def arguments_for(order: Sequence[str], disks: int, pegs: str) -> list[object]:
    """`pegs` holds the source, the target and the spare, a letter each."""
    values = dict(zip(ROLES, [disks, *pegs], strict=True))
    return [values[role] for role in order]
