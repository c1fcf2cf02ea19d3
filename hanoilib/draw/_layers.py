"""The layers of a search: how large each is, and the words in one of them."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from hanoilib._internal.wording import listed, shorten
from hanoilib.draw._colours import MOVING, SEARCH, THEME_INK
from hanoilib.draw._svg import (
    HALF,
    LETTER,
    MARGIN,
    TOP,
    Panel,
    box,
    chip,
    chip_width,
    flow,
    heading,
    text,
)

FONT_SIZES = (24, 20, 17, 15, 14, 13, 12)
Family = tuple[str | None, Sequence[str]]  # a parent, and the children that it found


def sizes_panel(sizes: Sequence[int], current: int, height: int, things: str) -> Panel:
    """A bar for each layer. Those that the search has yet to reach are hollow."""
    left, base = 44, height - 22
    room = min(40, (HALF - left - MARGIN) / len(sizes))
    every = math.ceil(22 / room)
    shapes = [
        heading(f"{things.capitalize()} in each layer"),
        text(MARGIN, base + 11, "layer", 12, "start"),
    ]
    for layer, size in enumerate(sizes):
        x, now = left + (layer + 0.5) * room, layer == current
        tall = max(1.5, (base - TOP - 14) * size / max(sizes))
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
        if now or (every == 1 and layer < current):
            bar += text(x, base - tall - 8, f"{size:,}", 12, font_weight=weight)
        if layer % every == 0:
            bar += text(x, base + 11, layer, 12, font_weight=weight)
        shapes.append(f"<g>{bar}</g>")
    description = f"Layer sizes so far: {listed(sizes[: current + 1], 20)}."
    return Panel(HALF, height, description, shapes)


def family_panels(
    families: Mapping[str | None, Sequence[str]], lit: Collection[str], height: int
) -> list[Panel]:
    """A layer's words over two panels, each word in a box behind its parent."""
    for size in FONT_SIZES:
        parts = _split(families, size)
        left = _place(parts, size, height)
        right = _place(parts[len(left) :], size, height)
        if len(left) + len(right) == len(parts):
            break
    hidden = sum(map(len, families.values())) - sum(
        len(children) for _, children in parts[: len(left) + len(right)]
    )
    titles = (
        "Each box: a parent (grey), then its new children",
        f"No room for {hidden:,} more words" if hidden else "",
    )
    panels = []
    for title, places, shown in zip(
        titles, (left, right), (parts, parts[len(left) :]), strict=True
    ):
        placed = list(zip(shown, places, strict=False))
        shapes = [_family(family, x, y, size, lit) for family, (x, y) in placed]
        words = [word for (_, children), _ in placed for word in children]
        description = f"Words: {listed(words, 20)}." if words else "No more words."
        panels.append(Panel(HALF, height, description, [heading(title), *shapes]))
    return panels


def _split(families: Mapping[str | None, Sequence[str]], size: float) -> list[Family]:
    """The families, each cut so that it fits on a row."""
    parts: list[Family] = []
    for parent, children in islice(families.items(), 400):
        words = [shorten(child, 16) for child in children[:800]]
        most = max(1, int((HALF - 30) / _slot(max(words, key=len), size)) - 1)
        name = parent and shorten(parent, 16)
        parts += ((name, words[i : i + most]) for i in range(0, len(words), most))
    return parts


def _place(
    parts: Sequence[Family], size: float, height: int
) -> list[tuple[float, float]]:
    widths = (_width(family, size) for family in parts)
    return list(flow(widths, size * 0.3, size * 1.5, TOP, height))


def _slot(word: str, size: float) -> float:
    return (len(word) * LETTER + 0.45) * size


def _width(family: Family, size: float) -> float:
    parent, children = family
    head = chip_width(parent, size) if parent else 0
    return head + sum(_slot(child, size) for child in children) + 2


def _family(
    family: Family, x: float, y: float, size: float, lit: Collection[str]
) -> str:
    parent, children = family
    width = _width(family, size)
    x -= width / 2
    outline = {"stroke": THEME_INK, "stroke_opacity": "0.45"}
    shapes = box(x, y - size * 0.65, width, size * 1.3, "none", **outline)
    if parent:
        shapes += chip(
            x + chip_width(parent, size) / 2, y, parent, SEARCH["seen"], size
        )
        x += chip_width(parent, size)
    for child in children:
        fill = SEARCH["path"] if child in lit else None
        middle = x + 1 + _slot(child, size) / 2
        shapes += chip(middle, y, child, fill, size, framed=child in lit)
        x += _slot(child, size)
    return f"<g>{shapes}</g>"
