"""Small exercises with one right answer for each case."""

from collections.abc import Callable
from functools import partial

from hanoilib._internal.move_counts import many_pegs_count
from hanoilib.clock import YEAR, duration
from hanoilib.exercises._trial import Trial, exercise
from hanoilib.towers import move_count

_WHOLE_NUMBERS = (
    "Stay with whole numbers: `//` and `**` do, but `/` and `math.pow` do not."
)
_ROUNDED = (
    "The number seems to have been a float on the way, and a float keeps only about "
    f"16 digits. {_WHOLE_NUMBERS}"
)


@exercise("backwards", "word")
def backwards(trial: Trial) -> None:
    def cause(word: str, value: object) -> str:
        if value == word:
            return "The letters come out as they went in: the first must end up last."
        if isinstance(value, list):
            return "The answer is a string, not a list of letters."
        if isinstance(value, str) and len(value) < len(word):
            return "Letters are lost. Check the base case, and what each call adds."
        return ""

    for word in ["i", "is", "fan", "gård", "hanoi", "abba", "rekursion"]:
        trial.expect([word], word[::-1], partial(cause, word))
    if trial.run([""]).value != "":
        trial.remark("Only the empty word goes wrong: make that the base case.")
    if not trial.recursive:
        trial.remark(
            "It does not call itself, though. Can you write it so that it does?"
        )


@exercise("count_moves", "n")
def count_moves(trial: Trial) -> None:
    def cause(value: object) -> str:
        def fits(formula: Callable[[int], int]) -> bool:
            return all(_is(trial.run([k]).value, formula(k)) for k in (2, 3, 5))

        if fits(lambda k: k * k - 1):
            return (
                "That is n² − 1, which is right for 2 and 4 disks and for no other "
                "tower. Each new disk doubles the work, so n belongs in the exponent."
            )
        if fits(lambda k: 2 ^ k - 1) or fits(lambda k: (2 ^ k) - 1):
            return "In Python a power is `2 ** n`. The sign `^` is something else."
        if fits(lambda k: 1 << k):
            return "That is 2ⁿ, which is one too many."
        if fits(lambda k: 1 << (k - 1)):
            return (
                "That is 2ⁿ⁻¹. The 1 is taken from the whole power, not the exponent."
            )
        return _float_cause(value)

    for n in [1, 2, 3, 4, 5, 10]:
        trial.expect([n], move_count(n), cause)
    answer = move_count(64)
    trial.expect_if_quick([64], answer, partial(_rounding_cause, answer))
    _remark_on_no_disks(trial)


@exercise("whole_years", "seconds")
def whole_years(trial: Trial) -> None:
    def cause(seconds: int, value: object) -> str:
        if isinstance(value, float):
            return _float_cause(value)
        if _is(value, seconds // YEAR + 1) and seconds < 2**53:
            return (
                "That is one too many. A year that has begun is not a whole year, so "
                "round down, with `//`."
            )
        if seconds > 2**53 and _is(value, int(seconds / YEAR)):
            return _ROUNDED
        if seconds == YEAR and _is(value, 0):
            return "A year here is 365 days of 24 hours, each of 3,600 seconds."
        return ""

    for seconds in [YEAR, 0, 1, YEAR - 1, 2 * YEAR, 3 * YEAR - 1, 100 * YEAR + 1]:
        trial.expect([seconds], duration(seconds).years, partial(cause, seconds))
    for seconds in [move_count(64), 10**12 * YEAR - 1]:
        years = duration(seconds).years
        trial.expect_if_quick([seconds], years, partial(cause, seconds))


@exercise("most_disks", "moves")
def most_disks(trial: Trial) -> None:
    def cause(moves: int, value: object) -> str:
        disks = answer(moves)
        if _is(value, disks + 1):
            return f"That tower takes {move_count(disks + 1):,}, which is too many."
        if _is(value, disks - 1) and moves == move_count(disks):
            return "A tower that takes exactly that many moves still counts."
        return _float_cause(value)

    def answer(moves: int) -> int:
        return (moves + 1).bit_length() - 1

    for moves in [1, 2, 3, 6, 7, 8, 0, 14, 15, 100, 1022, 1023]:
        trial.expect([moves], answer(moves), partial(cause, moves))
    trial.expect_if_quick([move_count(64)], 64, partial(cause, move_count(64)))
    # Lessons never go so near a power of two, so a logarithm's rounding is no failure.
    if _is(trial.run([move_count(64) - 1]).value, 64):
        trial.remark(
            f"It says 64 for {move_count(64) - 1:,} moves too, which is one short. A "
            "logarithm is a float, and cannot tell such large neighbours apart."
        )


@exercise("four_pegs", "n")
def four_pegs(trial: Trial) -> None:
    def cause(n: int, value: object) -> str:
        if _is(value, move_count(n)):
            return "That is the count for three pegs: the fourth is not being used."
        if type(value) is int and value > many_pegs_count(n):
            return "There is a shorter way. Try every number of disks to set aside."
        if type(value) is int:
            return (
                "No solution is that short. The disks that are set aside move twice, "
                "and the others have only three pegs."
            )
        return _float_cause(value)

    for n in range(1, 12):
        trial.expect([n], many_pegs_count(n), partial(cause, n), large=n > 4)
    trial.expect_if_quick([64], many_pegs_count(64), partial(cause, 64))
    _remark_on_no_disks(trial)


def _remark_on_no_disks(trial: Trial) -> None:
    if not _is(trial.run([0]).value, 0):
        trial.remark("Only a tower of no disks goes wrong: it takes 0 moves.")


def _is(value: object, number: int) -> bool:
    return isinstance(value, int) and value == number


def _float_cause(value: object) -> str:
    if not isinstance(value, float):
        return ""
    return f"That is a float, which keeps only about 16 digits. {_WHOLE_NUMBERS}"


def _rounding_cause(answer: int, value: object) -> str:
    return _ROUNDED if _is(value, int(float(answer))) else _float_cause(value)
