"""The layers of a search: how large each is, and the paths that cross them."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from hanoilib._internal.wording import listed
from hanoilib.draw._colours import MOVING, SEARCH, THEME_INK
from hanoilib.draw._svg import (
    HALF,
    MARGIN,
    TOP,
    Panel,
    box,
    element,
    heading,
    lines,
    text,
)
from hanoilib.draw._words import card, room_for

TALLEST_WEAVE = 270  # it leaves the room for a few rows of the layer's list
HEADER = 18  # the height of a row of layer numbers

Paths = Sequence[Sequence[Any]]


def sizes_panel(sizes: Sequence[int], current: int, height: int, things: str) -> Panel:
    """A bar for each layer. Those that the search has yet to reach are hollow."""
    left, base = 50, height - 22
    room = min(40, (HALF - left - MARGIN) / len(sizes))
    every = math.ceil(26 / room)
    largest = max(sizes)
    widest = 8 * len(f"{largest:,}")
    shapes = [
        heading(f"{things[:1].upper()}{things[1:]} in each layer"),
        text(MARGIN, base + 11, "layer", 14, "start"),
    ]
    for layer, size in enumerate(sizes):
        x, now = left + (layer + 0.5) * room, layer == current
        tall = max(1.5, (base - TOP - 14) * size / largest)
        fill = MOVING if now else SEARCH["seen"] if layer < current else "none"
        bar = box(
            x - room * 0.4,
            base - tall,
            room * 0.8,
            tall,
            fill,
            rx=1,
            stroke=THEME_INK,
            stroke_width=1.5 if now else 0.5,
        )
        weight = "bold" if now else None
        if now or (layer < current and widest <= room):
            middle = min(x, HALF - widest / 2)
            bar += text(middle, base - tall - 9, f"{size:,}", 14, font_weight=weight)
        if layer % every == 0:
            bar += text(x, base + 11, layer, 14, font_weight=weight)
        shapes.append(f"<g>{bar}</g>")
    description = f"Layer sizes so far: {listed(sizes[: current + 1], 20)}."
    return Panel(HALF, height, description, shapes)


def layer_panel(
    title: str, labels: Sequence[str], lit: Collection[str], height: int
) -> Panel | None:
    """A small layer, in type as large as will fit. None if it has to scroll."""
    across, down = room_for(labels)
    for size in (64, 48, 36, 28, 22, 18, 14):
        wide, tall = (across + 0.3) * size, (down + 0.2) * size
        columns = min(len(labels), int((HALF - 2 * MARGIN) / wide))
        if (
            columns
            and (rows := math.ceil(len(labels) / columns)) * tall <= height - TOP
        ):
            break
    else:
        return None
    left, top = (HALF - columns * wide) / 2, (TOP + height - rows * tall) / 2
    shapes = [heading(title)]
    for place, label in enumerate(labels):
        x, y = left + place % columns * wide, top + place // columns * tall
        fill = SEARCH["path" if label in lit else "seen"]
        shapes += [
            card(x + wide / 2, y + tall / 2, label, fill, size, framed=label in lit),
            box(x, y, wide, tall, "transparent", data_pick=f"#{place}"),
        ]
    return Panel(HALF, height, f"{title}: {listed(labels, 20)}.", shapes, True)


class Weave:
    """Equally long paths side by side, a column for each layer, shared nodes once.

    `paths` keeps those that there is room for. Long ones go on in bands further down.
    """

    def __init__(
        self, paths: Paths, label: Callable[[Any], str], glosses: Mapping[Any, str]
    ) -> None:
        self._label, self._length = label, len(paths[0])
        nodes = dict.fromkeys(node for path in paths for node in path)
        across, down = room_for(map(label, nodes))
        is_short = self._length * (across * 17 + 20) <= HALF - 2 * MARGIN
        self._size = 17 if is_short else 14
        self._half = across * self._size / 2
        fit = max(1, int((HALF - MARGIN) / (2 * self._half + (12 if down < 2 else 6))))
        self._columns = math.ceil(self._length / math.ceil(self._length / fit))
        self._glosses = (
            glosses if self._length <= 5 and nodes.keys() <= glosses.keys() else {}
        )
        self._tall = down * self._size
        self._row = self._tall + (19 if self._glosses else 4)
        self.paths = list(paths[:1])
        for path in paths[1:]:
            bands = self._bands([*self.paths, path])
            if max(bands) <= 5 and self._height(bands) <= TALLEST_WEAVE:
                self.paths.append(path)
        self._stacks = self._stacks_of(self.paths)
        self._rows = self._bands(self.paths)
        self.height = min(TALLEST_WEAVE, self._height(self._rows))

    def panel(self, title: str, now: int) -> Panel:
        """Lit up to layer `now`. If the bands are too many, it shows those near it."""
        shown = range(len(self._rows))
        if self._height(self._rows) > self.height:
            fit = max(1, int((self.height - TOP) / (HEADER + self._row)))
            first = max(0, min(now // self._columns - fit // 2, len(shown) - fit))
            shown = shown[first : first + fit]
        shapes, top = [heading(title)], float(TOP)
        for band in shown:
            shapes += self._band(band, top, now)
            top += HEADER + self._rows[band] * self._row
        described = "; ".join(
            listed([*map(self._label, p)], 20) for p in self.paths[:4]
        )
        return Panel(HALF, self.height, f"{title}: {described}.", shapes)

    def _band(self, band: int, top: float, now: int) -> list[str]:
        first, wide = band * self._columns, (HALF - MARGIN) / self._columns
        places, shapes = {}, []
        for k, nodes in enumerate(self._stacks[first : first + self._columns], first):
            x = MARGIN / 2 + (k - first + 0.5) * wide
            name, weight = (
                f"layer {k}" if wide > 62 else k,
                "bold" if k == now else None,
            )
            column = [text(x, top + 6, name, 14, font_weight=weight)]
            for row, node in enumerate(nodes):
                down = row + (self._rows[band] - len(nodes)) / 2
                y = top + HEADER + down * self._row + self._tall / 2
                places[node] = x, y
                fill = SEARCH["path" if k <= now else "seen"]
                label = self._label(node)
                column.append(card(x, y, label, fill, self._size, framed=k == now))
                if gloss := self._glosses.get(node):
                    column.append(
                        text(x, y + self._tall / 2 + 9, gloss, 14, font_style="italic")
                    )
            steps = dict.fromkeys((p[k - 1], p[k]) for p in self.paths if k > first)
            runs = [
                [
                    (places[a][0] + self._half, places[a][1]),
                    (x - self._half, places[b][1]),
                ]
                for a, b in steps
            ]
            column.insert(0, lines(runs, 1.5))
            shapes.append(
                element("g", "".join(column), opacity=0.55 if k > now else None)
            )
        return shapes

    @staticmethod
    def _stacks_of(paths: Paths) -> list[list[Any]]:
        return [list(dict.fromkeys(nodes)) for nodes in zip(*paths, strict=True)]

    def _bands(self, paths: Paths) -> list[int]:
        """How many rows each band needs."""
        rows = list(map(len, self._stacks_of(paths)))
        starts = range(0, self._length, self._columns)
        return [max(rows[first : first + self._columns]) for first in starts]

    def _height(self, bands: Sequence[int]) -> int:
        return math.ceil(TOP + 4 + len(bands) * HEADER + sum(bands) * self._row)
