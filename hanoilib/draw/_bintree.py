"""A binary search tree, with each word to the left or right of the one above it."""

from collections.abc import Sequence
from itertools import pairwise

from hanoilib._internal.wording import listed, shorten
from hanoilib.draw._colours import SEARCH
from hanoilib.draw._svg import FULL, Panel, chip, lines, text

LEFT = 90  # the room for the levels' numbers
ROW = 42


def bintree_panel(walks: Sequence[Sequence[str]], shown: int) -> Panel:
    """The first `shown` words. A walk goes from the top of the tree to one word."""
    columns = sorted(walk[-1] for walk in walks)
    width = (FULL - LEFT) / len(columns)
    place = {
        walk[-1]: (LEFT + (columns.index(walk[-1]) + 0.5) * width, _row(len(walk)))
        for walk in walks
    }

    def link(above: str, below: str) -> list[tuple[float, float]]:
        (x0, y0), (x1, y1) = place[above], place[below]
        return [(x0, y0 + 12), (x1, y1 - 12)]

    there, newest = walks[:shown], walks[shown - 1]
    levels = range(1, max(map(len, there)) + 1)
    links = [walk[-2:] for walk in there if len(walk) > 1]
    shapes = [
        lines([link(*pair) for pair in links], 1),
        lines([link(*pair) for pair in pairwise(newest)], 3.5),
        *(text(10, _row(level), f"level {level}", 15, "start") for level in levels),
    ]
    for *_, word in there:
        new = word == newest[-1]
        fill = SEARCH["hand" if new else "seen"]
        shapes.append(chip(*place[word], shorten(word, 6), fill, 19, framed=new))
    hung = [f"{b} {'left' if b < a else 'right'} of {a}" for a, b in links]
    said = listed([f"{walks[0][0]} at the top", *hung])
    height = ROW * max(map(len, walks))
    return Panel(FULL, height, f"A binary search tree: {said}.", shapes)


def _row(level: int) -> float:
    return ROW * (level - 0.5)
