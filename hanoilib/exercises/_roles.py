"""Which of a tower function's parameters is n, the source, the target and the spare."""

import inspect
import re
from collections.abc import Sequence

from hanoilib.exercises._moves import moves_in, moves_in_text
from hanoilib.exercises._trial import Trial

ROLES = ("n", "source", "target", "spare")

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
    try:
        parameters = list(inspect.signature(trial.function).parameters)
    except ValueError:
        parameters = []
    if roles := roles_by_name(parameters):
        return roles
    outcome = trial.run([1, "A", "C", "B"])
    moves = moves_in(outcome.value, "ABC") or moves_in_text(outcome.printed, "ABC")
    if outcome.fault or not moves or moves[0].source == moves[-1].target:
        return ROLES
    role = {moves[0].source: "source", moves[-1].target: "target"}
    return ("n", *(role.get(peg, "spare") for peg in "ACB"))


def arguments_for(order: Sequence[str], disks: int, pegs: str) -> list[object]:
    """`pegs` holds the source, the target and the spare, a letter each."""
    values = dict(zip(ROLES, [disks, *pegs], strict=True))
    return [values[role] for role in order]
