"""Ladders: one after another, or all the shortest ones woven together."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from hanoilib._internal.wording import counted, listed, shorten
from hanoilib.draw._colours import SEARCH, WRONG
from hanoilib.draw._svg import (
    HALF,
    MARGIN,
    TOP,
    Panel,
    Picture,
    chip,
    chip_width,
    flow,
    heading,
    line,
    lines,
    text,
)
from hanoilib.words import broken_step


def ladder_panel(
    title: str,
    ladder: Sequence[str],
    height: int,
    *,
    fill: str = SEARCH["path"],
    faults: Sequence[int] = (),
    note: str = "",
) -> Panel:
    """The words in order, with a cross before each fault. A long ladder is cut."""
    words = [shorten(word, 16) for word in ladder]
    for size in (18, 14) if height >= 100 else (14,):
        slot = max([0, *(chip_width(word, size) for word in words)]) + 20
        places = list(flow([slot] * len(words), 0, size * 1.75, TOP, height))
        if len(places) == len(words):
            break
    shown: list[int | None] = list(range(len(words)))
    if len(places) < len(words):
        half = len(places) // 2
        shown[half : len(words) - (len(places) - half - 1)] = [None]

    shapes = [heading(title)]
    for index, (x, y) in zip(shown, places, strict=False):
        if index is None:
            shapes.append(text(x, y, "…", size))
            continue
        wrong = index in faults
        shapes.append(chip(x + 10, y, words[index], WRONG if wrong else fill, size))
        if index:
            shapes.append(text(x - slot / 2 + 10, y, "×" if wrong else "→", 14))
    if note:
        shapes.append(text(MARGIN, TOP + 14, note, 14, "start"))
    return Panel(HALF, height, f"{title}: {listed(ladder, 30) or note}.", shapes)


def change_panel(before: str, word: str, height: int) -> Panel:
    """A word in large letters, with a frame round those that have just changed."""
    letters = shorten(word, 12)
    size = min(50, 300 / len(letters))
    shapes = []
    for place, letter in enumerate(letters):
        x = HALF / 2 + (place - (len(letters) - 1) / 2) * size * 1.25
        new = before[place : place + 1] != word[place]
        fill = SEARCH["hand" if new else "seen"]
        shapes.append(chip(x, height / 2, letter, fill, size, framed=new))
    return Panel(HALF, height, f"The word {letters}.", shapes)


def broken_steps(ladder: Sequence[str]) -> list[int]:
    """The places of the words that are not one letter from the word before."""
    steps = enumerate(pairwise(ladder), start=1)
    return [i for i, (a, b) in steps if broken_step(a, b)]


def ladders_svg(ladders: Mapping[str, Sequence[str]]) -> str:
    """A small picture that stands by itself."""
    height = 60 if max(map(len, ladders.values())) <= 7 else 104
    panels = [
        ladder_panel(title, ladder, height, faults=broken_steps(ladder))
        for title, ladder in ladders.items()
    ]
    return Picture(panels).svg()


def weave_panel(ladders: Sequence[Sequence[str]], reached: int, height: int) -> Panel:
    """Equally long ladders with their shared words drawn once, lit up to a layer."""
    if not ladders:
        return ladder_panel("Shortest ladders", [], height, note="There is no ladder")
    steps = len(ladders[0]) - 1
    column = (HALF - 2 * MARGIN) / (steps + 1)
    size = min(14, (column - 8) / chip_width(max(ladders[0], key=len), 1))
    if size < 11:
        title = f"One shortest ladder: {counted(steps, 'step')}"
        return ladder_panel(title, ladders[0], height)

    rows = int((height - TOP) / 20)
    shown = list(ladders)
    while max(len(set(words)) for words in zip(*shown, strict=True)) > rows:
        shown.pop()
    places = {}
    for layer, words in enumerate(zip(*shown, strict=True)):
        distinct = list(dict.fromkeys(words))
        for row, word in enumerate(distinct):
            y = TOP + (height - TOP - 4) * (row + 0.5) / len(distinct)
            places[word] = (MARGIN + (layer + 0.5) * column, y, layer)

    title = (
        "The shortest ladders" if shown == ladders else "Some of the shortest ladders"
    )
    half = chip_width(ladders[0][0], size) / 2
    shapes = [heading(f"{title}: {counted(steps, 'step')}")]
    for a, b in dict.fromkeys(link for ladder in shown for link in pairwise(ladder)):
        (x1, y1, _), (x2, y2, layer) = places[a], places[b]
        ends = [(x1 + half, y1), (x2 - half, y2)]
        shapes.append(
            line(ends, 2) if layer <= reached else lines([ends], 1, opacity=0.35)
        )
    for word, (x, y, layer) in places.items():
        fill = SEARCH["path"] if layer <= reached else None
        shapes.append(chip(x, y, word, fill, size, framed=layer == reached))
    described = "; ".join(" ".join(ladder) for ladder in shown[:4])
    return Panel(HALF, height, f"{title}: {described}.", shapes)
