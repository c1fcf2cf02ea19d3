"""Words in rows, and words in a tree."""

from collections.abc import Sequence
from typing import NamedTuple

from hanoilib._internal.wording import listed, shorten
from hanoilib.draw._svg import (
    HALF,
    MARGIN,
    TOP,
    Panel,
    chip,
    chip_width,
    flow,
    heading,
    lines,
    text,
)
from hanoilib.draw._tree import depths, leaf_count, tree_layout

MOST_WORDS = 200  # more than any panel has room for


class Word(NamedTuple):
    """A word, and how to draw it."""

    word: str
    fill: str | None = None
    struck: bool = False
    framed: bool = False


def words_panel(
    title: str, words: Sequence[Word], height: int, total: int | None = None
) -> Panel:
    """As many of the words as fit. `total` is their number, if these are only some."""
    total = len(words) if total is None else total
    size = 18 if total <= 20 else 14
    widths = [chip_width(shorten(w.word, 16), size) for w in words[:MOST_WORDS]]
    places = list(flow(widths, 5, size * 1.6, TOP, height))
    if len(places) < total:
        places = list(flow(widths, 5, size * 1.6, TOP, height - 18))
    shapes = [heading(title)]
    shapes += (
        _chip(x, y, word, size) for word, (x, y) in zip(words, places, strict=False)
    )
    if rest := total - len(places):
        shapes.append(text(MARGIN, height - 11, f"… and {rest:,} more", 13, "start"))
    names = [f"{w.word} (a repeat)" if w.struck else w.word for w in words[:20]]
    more = " …" if total > len(names) else "."
    return Panel(HALF, height, f"{title}: {listed(names, 20) or 'none'}{more}", shapes)


def tree_fits(
    parents: Sequence[int | None], longest: str, width: int, height: int
) -> bool:
    """Whether the words of such a tree would be large enough to read."""
    return _tree_font(parents, longest, width, height) >= 12


def tree_panel(
    title: str,
    parents: Sequence[int | None],
    words: Sequence[Word],
    width: int,
    height: int,
) -> Panel:
    """Each word below its parent. If the words run out, so does the tree."""
    size = _tree_font(parents, max((w.word for w in words), key=len), width, height)
    tall = min(height - TOP - 2 * size, 80 * max(depths(parents)))
    places = [
        (MARGIN + x * (width - 2 * MARGIN), TOP + size + y * tall)
        for x, y in tree_layout(parents)
    ]
    links = [(p, node) for node, p in enumerate(parents[: len(words)]) if p is not None]
    edge = size * 0.65
    strokes = [
        [(places[p][0], places[p][1] + edge), (places[n][0], places[n][1] - edge)]
        for p, n in links
    ]
    shapes = [heading(title), lines(strokes, 1.3)]
    shapes += (
        _chip(x, y, word, size) for word, (x, y) in zip(words, places, strict=False)
    )
    pairs = [f"{words[n].word} from {words[p].word}" for p, n in links]
    return Panel(
        width, height, f"{title}: {listed(pairs, 24) or words[0].word}.", shapes
    )


def _tree_font(
    parents: Sequence[int | None], longest: str, width: int, height: int
) -> float:
    across = (width - 2 * MARGIN) / leaf_count(parents) - 2
    down = (height - TOP) / (max(depths(parents)) + 1)
    return min(18, across / chip_width(shorten(longest, 16), 1), down / 2)


def _chip(x: float, y: float, word: Word, size: float) -> str:
    name = shorten(word.word, 16)
    return chip(x, y, name, word.fill, size, struck=word.struck, framed=word.framed)
