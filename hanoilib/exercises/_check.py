"""The way in: check(exercise, function)."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hanoilib.exercises._report import Report

if TYPE_CHECKING:
    from hanoilib.exercises._exercise import Exercise


def check(exercise: "str | Exercise", function: Callable[..., object]) -> Report:
    """Try the function on small cases first, and say what is right or wrong with it.

    The exercise is a name or an Exercise. The report draws itself in a notebook, and
    has `.passed`, `.message`, `.cause` and `.remarks`.

    >>> check("count_moves", lambda n: 2**n - 1).passed
    True
    """
    # Imported here, so that `import hanoilib` does not wait for the judges.
    from hanoilib.exercises._exercise import Exercise
    from hanoilib.exercises._judges import EXERCISES
    from hanoilib.exercises._trial import Judge, judge

    if not isinstance(exercise, str | Exercise):
        raise TypeError(
            "The exercise's name comes first, in quotes, as in check('hanoi', hanoi)."
        )
    if isinstance(exercise, str) and exercise not in EXERCISES:
        raise ValueError(
            f"There is no exercise called {exercise[:40]!r}. "
            f"The exercises are {', '.join(sorted(EXERCISES))}."
        )
    if not callable(function):
        raise TypeError(
            "check needs the function itself, with no brackets after its name, "
            f"not a value of type {type(function).__name__}."
        )
    if isinstance(exercise, Exercise):
        return judge(Judge(exercise._first_call(), exercise.judge), function)
    return judge(EXERCISES[exercise], function)
