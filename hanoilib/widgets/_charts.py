"""Charts of how the number of moves grows."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from hanoilib._internal.arguments import whole_number
from hanoilib._internal.wording import counted
from hanoilib.clock import DAY, HOUR, MINUTE, YEAR, duration
from hanoilib.draw._colours import CURVES
from hanoilib.draw._svg import Picture
from hanoilib.towers import move_count
from hanoilib.widgets._player.controls import choice_slider, disk_slider
from hanoilib.widgets._player.scene import Scene
from hanoilib.widgets._view import View

if TYPE_CHECKING:
    from hanoilib.draw._charts import Chart

Count = Callable[[int], int]

MOST_DISKS = 64
LANDMARKS = {
    "an hour": HOUR,
    "a lifetime": 80 * YEAR,
    "age of the universe": 13_800_000_000 * YEAR,
}
PACES = {"a move an hour": HOUR, "a move a minute": MINUTE, "a move a second": 1}


def moves_chart(
    curves: Mapping[str, Count], disks: int = 10, things: str = "moves"
) -> View:
    """Up to five counts, each a function of n, on a linear and a logarithmic scale."""
    whole_number(len(curves), "The number of curves", 1, len(CURVES))

    def scene(disks: int) -> Scene:
        from hanoilib.draw._charts import Chart, brief  # matplotlib is slow to import

        counts = {str(name): _counts(count, disks) for name, count in curves.items()}
        ends = "; ".join(f"{brief(c[-1])} for {name}" for name, c in counts.items())
        charts = [Chart(counts, log, things=things) for log in (False, True)]
        return _scene(charts, f"At n = {disks}: {ends}.")

    return View(scene, disks=disk_slider(disks, 2, MOST_DISKS))


def time_chart(
    count: Count = move_count, disks: int = 64, paces: Mapping[str, float] = PACES
) -> View:
    """How long `count(n)` moves take, with sliders for the disks and the pace.

    `paces` is from a name to the seconds that one move takes.
    """
    whole_number(len(paces), "The number of paces", 1, 20)
    for seconds in paces.values():
        duration(0, seconds)  # refuses a pace that is not a positive number
    counts = _counts(count, MOST_DISKS)

    def scene(disks: int, pace: str) -> Scene:
        from hanoilib.draw._charts import Chart

        moves, seconds = counts[disks - 1], paces[pace]
        mark = (disks, _roughly(moves * Fraction(str(seconds))))
        landmarks = {name: span / seconds for name, span in LANDMARKS.items()}
        room = disks == MOST_DISKS  # lower down, the label would hit a landmark's
        charts = [
            Chart({"moves": counts[:disks]}, False, marked=mark),
            Chart({"moves": counts}, True, landmarks, mark if room else (disks, "")),
        ]
        work = f"{counted(disks, 'disk')}, {counted(moves, 'move')}"
        return _scene(charts, f"{work}, {pace}: {duration(moves, seconds)}.")

    start = "a move a second" if "a move a second" in paces else next(iter(paces))
    return View(
        scene,
        disks=disk_slider(disks, 1, MOST_DISKS),
        pace=choice_slider("Pace", {name: name for name in paces}, start),
    )


def _counts(count: Count, disks: int) -> list[int]:
    return [
        whole_number(count(n), f"The count for n = {n}", 0, 10**300)
        for n in range(1, disks + 1)
    ]


def _scene(charts: "Sequence[Chart]", caption: str) -> Scene:
    from hanoilib.draw._charts import chart_panel, charts_png

    picture = Picture([chart_panel(chart) for chart in charts], caption)
    return Scene(lambda _: picture, png=lambda: charts_png(charts, caption))


def _roughly(seconds: Fraction) -> str:
    """The whole number of the largest unit that fits, such as "584 billion years"."""
    for scale, name in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
        if seconds >= scale * YEAR:
            return f"{seconds // (scale * YEAR):,} {name} years"
    units = {"year": YEAR, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
    for name, size in units.items():
        if seconds >= size:
            return counted(seconds // size, name)
    return "under a second"
