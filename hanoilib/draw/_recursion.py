"""A running function: its code, its stack of calls, and its tree of calls."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hanoilib._internal.wording import counted, shorten
from hanoilib.draw._colours import INK, MOVING, ROLE_COLOURS, THEME_INK
from hanoilib.draw._svg import (
    HALF,
    LETTER,
    MARGIN,
    MONO,
    TOP,
    Panel,
    box,
    chip,
    dot,
    heading,
    line,
    lines,
    text,
)
from hanoilib.draw._tree import depths, leaf_count, tree_layout

HEIGHT = 205
CODE_ROWS = 10
STACK_ROWS = 7


class OpenCall(NamedTuple):
    """A row of the stack. Any part may be unknown in a student's function."""

    n: object
    source: object
    target: object
    spare: object
    line: int | None


def code_panel(code: Sequence[str], current: int | None) -> Panel:
    """The lines around the current one, with each role in its colour."""
    if not code:
        return Panel(HALF, HEIGHT, "No code.", [heading("The code is not available")])
    first = max(0, min((current or 0) - CODE_ROWS // 2, len(code) - CODE_ROWS))
    shown = code[first : first + CODE_ROWS]
    left = 32
    room = HALF - left - 4
    # A long comment is cut, and does not make the code small.
    lengths = (len(row) for row in code if not row.lstrip().startswith(("#", '"""')))
    size = max(11, min(14, room / LETTER / max([1, *lengths])))
    letter, row_height = size * LETTER, min(26, (HEIGHT - TOP) / len(shown))

    shapes = [heading("The code")]
    for number, source in enumerate(shown, start=first):
        y = TOP + (number - first + 0.5) * row_height
        row = text(26, y, number + 1, 11, "end", opacity=0.75)
        if number == current:
            top = y - row_height / 2
            row += box(
                3, top, HALF - 5, row_height, MOVING, fill_opacity=0.25, stroke=MOVING
            )
            row += line([(7, y - 4), (12, y), (7, y + 4)], 2)
        for token in re.finditer(
            r"\w+|[^\w\s]+", shorten(source, round(room / letter))
        ):
            x, fill = left + token.start() * letter, ROLE_COLOURS.get(token[0])
            if fill:
                width = len(token[0]) * letter + 2
                row += box(x - 1, y - size * 0.62, width, size * 1.24, fill)
            ink = INK if fill else None
            row += text(x, y, token[0], size, "start", font_family=MONO, fill=ink)
        shapes.append(f"<g>{row}</g>")
    where = (
        "" if current is None else f", at line {current + 1}: {code[current].strip()}"
    )
    return Panel(HALF, HEIGHT, f"The code{where}.", shapes)


def stack_panel(stack: Sequence[OpenCall]) -> Panel:
    """The open calls, piled up from the outermost, each with its own values."""
    columns = {"n": 28, "source": 88, "target": 166, "spare": 244}
    shapes = [heading(f"The call stack: {counted(len(stack), 'open call')}")]
    shapes += (text(x, HEIGHT - 10, name, 13) for name, x in columns.items())
    shown = stack[-STACK_ROWS:]
    for level, call in enumerate(shown, start=1):
        y, running = HEIGHT - 10 - 22.5 * level, level == len(shown)
        row = box(
            MARGIN,
            y - 10.5,
            HALF - 2 * MARGIN,
            21,
            MOVING if running else THEME_INK,
            fill_opacity=0.25 if running else 0.08,
            stroke=MOVING if running else None,
        )
        for name, x in columns.items():
            value = getattr(call, name)
            row += chip(
                x,
                y,
                "?" if value is None else shorten(value, 8),
                ROLE_COLOURS.get(name),
                13,
            )
        state = "runs" if running else "waits"
        if call.line is not None:
            state += f" {'' if running else 'at '}line {call.line + 1}"
        row += text(296, y, state, 13, "start", font_weight="bold" if running else None)
        shapes.append(f"<g>{row}</g>")
    calls = "; ".join(f"n = {call.n}, {call.source} to {call.target}" for call in shown)
    return Panel(
        HALF, HEIGHT, f"Open calls, outermost first: {calls or 'none'}.", shapes
    )


def call_tree_panel(
    parents: Sequence[int | None],
    labels: Sequence[object],
    begun: int,
    open_calls: Sequence[int],
) -> Panel:
    """Every call: the first `begun` have started, and all but the open ones ended."""
    places = [
        (MARGIN + x * (HALF - 2 * MARGIN), TOP + 14 + y * (HEIGHT - TOP - 50))
        for x, y in tree_layout(parents)
    ]
    down = depths(parents)
    level_room = (HEIGHT - TOP - 50) / max([1, *down])
    leaf_room = (HALF - 2 * MARGIN) / leaf_count(parents)
    links = [(places[p], places[n]) for n, p in enumerate(parents) if p is not None]
    shapes = [
        heading("The call tree: each circle is a call, with its n"),
        lines(links, 1, opacity=0.4),
        lines([[places[call] for call in open_calls]] if open_calls else [], 3.5),
    ]
    deepest = max([0, *down])
    for call, (x, y) in enumerate(places):
        room = min(leaf_room * 2 ** min(deepest - down[call], 8), level_room + 2)
        state = "open" if call in open_calls else "ended" if call < begun else "to come"
        shapes.append(_call(x, y, min(11, room * 0.45), state, labels[call]))
    for x, state in ((100, "ended"), (180, "open"), (255, "to come")):
        key = _call(x, HEIGHT - 10, 6, state) + text(
            x + 11, HEIGHT - 10, state, 13, "start"
        )
        shapes.append(f"<g>{key}</g>")
    description = f"The call tree: {begun:,} of {counted(len(parents), 'call')} begun."
    return Panel(HALF, HEIGHT, description, shapes)


def _call(x: float, y: float, radius: float, state: str, label: object = None) -> str:
    fill = {"open": MOVING, "ended": "#aeb8c2", "to come": "#fff"}[state]
    shape = dot(
        x,
        y,
        radius,
        fill,
        stroke=THEME_INK,
        stroke_width=min(radius / 3, 2.5 if state == "open" else 1),
        stroke_dasharray="2 2" if state == "to come" else None,
    )
    if radius >= 7 and label is not None:
        shape += text(x, y, shorten(label, 3), radius * 1.25, fill=INK)
    return f"<g>{shape}</g>"
