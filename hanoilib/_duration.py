"""How long a number of moves takes, with nothing rounded."""

from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from hanoilib._checks import describe, whole_number

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY


class Duration(NamedTuple):
    """A span of time. The seconds are a Fraction if they are not whole."""

    years: int
    days: int
    hours: int
    minutes: int
    seconds: int | Fraction

    def __str__(self) -> str:
        amounts = (self.years, self.days, self.hours, self.minutes, self.seconds)
        parts = list(map(_with_unit, amounts, self._fields))
        used = [place for place, amount in enumerate(amounts) if amount]
        if not used:
            return "0 seconds"
        *larger, smallest = parts[used[0] : used[-1] + 1]
        return f"{', '.join(larger)} and {smallest}" if larger else smallest


def duration(
    moves: int,
    seconds_per_move: float | Fraction | Decimal = 1,
    days_per_year: float | Fraction | Decimal = 365,
) -> Duration:
    """The time that the moves take, in years, days, hours, minutes and seconds.

    >>> print(duration(2**64 - 1))
    584,942,417,355 years, 26 days, 7 hours, 0 minutes and 15 seconds
    >>> duration(2**15 - 1, seconds_per_move=3600)
    Duration(years=3, days=270, hours=7, minutes=0, seconds=0)
    """
    pace = _exact(seconds_per_move, "seconds_per_move")
    year = _exact(days_per_year, "days_per_year") * DAY
    years, rest = divmod(whole_number(moves, "moves", 0, None) * pace, year)
    days, rest = divmod(rest, DAY)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    seconds = int(rest) if rest.denominator == 1 else rest
    return Duration(years, days, hours, minutes, seconds)


def _exact(number: object, name: str) -> Fraction:
    """The number as it was written: 0.1 is a tenth, not the float nearest to it."""
    if isinstance(number, bool) or not isinstance(number, Real | Decimal):
        raise TypeError(f"{name} must be a number, not {describe(number)}.")
    try:
        exact = Fraction(str(number))
    except ValueError:
        raise ValueError(f"{name} must be a finite number, not {number}.") from None
    if exact <= 0:
        raise ValueError(f"{name} must be more than 0, not {number}.")
    return exact


def _with_unit(amount: int | Fraction, units: str) -> str:
    """Such as "1 day" or "1,000 days". A fraction is cut off after six digits."""
    if amount.denominator == 1:
        number = f"{int(amount):,}"
    else:
        six_digits = Context(prec=6, rounding=ROUND_DOWN)
        cut = six_digits.divide(amount.numerator, amount.denominator)
        number = f"{cut.normalize():f}"
    return f"{number} {units.removesuffix('s') if number == '1' else units}"
