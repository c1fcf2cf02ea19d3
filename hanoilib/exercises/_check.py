"""The way in: check(exercise, function)."""

from collections.abc import Callable

from hanoilib.exercises._report import Report


def check(exercise: str, function: Callable[..., object]) -> Report:
    """Try the function on small cases first, and say what is right or wrong with it.

    The report has `.passed` and `.message`, and draws itself in a notebook.

    >>> check("count_moves", lambda n: 2**n - 1).passed
    True
    """
    # Imported here, so that `import hanoilib` does not wait for the judges.
    from hanoilib.exercises._judges import EXERCISES
    from hanoilib.exercises._trial import judge

    if not isinstance(exercise, str):
        raise TypeError(
            "The exercise's name comes first, in quotes, as in check('hanoi', hanoi)."
        )
    if exercise not in EXERCISES:
        raise ValueError(
            f"There is no exercise called {exercise[:40]!r}. "
            f"The exercises are {', '.join(sorted(EXERCISES))}."
        )
    if not callable(function):
        raise TypeError(
            "check needs the function itself, with no brackets after its name, "
            f"not a value of type {type(function).__name__}."
        )
    return judge(EXERCISES[exercise], function)
