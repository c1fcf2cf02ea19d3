"""A sheet: the player showing real text, fields and buttons in place of pictures.

Only its cover is part of the widget's state. Every other sheet travels in a message,
so a saved notebook never holds one.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from html import escape
from pathlib import Path
from typing import Any, Literal, NamedTuple
from uuid import uuid4

import anywidget
import ipywidgets
import traitlets

from hanoicourse.player._lifetime import close_when_cell_reruns
from hanoicourse.player.view import can_lay_over_still, widget_output
from hanoicourse.player.widget import SCRIPT
from hanoicourse.wording import shorten

Tone = Literal["", "heading", "question", "right", "wrong", "note"]
Placed = Sequence[tuple[int, int]]  # each line's number, and its levels of indentation


@dataclass(frozen=True)
class Text:
    """A paragraph. What stands between `backticks` is shown as code."""

    text: str
    tone: Tone = ""


@dataclass(frozen=True)
class Code:
    text: str
    can_copy: bool = False


@dataclass(frozen=True)
class Html:
    """Markup of the course's own, in which a user's text is already escaped."""

    html: str


@dataclass(frozen=True)
class Button:
    name: str
    label: str
    stands_out: bool = False


@dataclass(frozen=True)
class Buttons:
    """Choices stand one below the other, and their labels are code."""

    buttons: Sequence[Button]
    style: Literal["row", "tabs", "choices", "foot"] = "row"


@dataclass(frozen=True)
class Field:
    """What is typed stays in it for as long as the next sheet has an equal field."""

    name: str
    label: str  # for a screen reader
    button: str


@dataclass(frozen=True)
class Lines:
    """Lines of code to choose from, order and indent. The first few may be fixed."""

    name: str
    texts: Sequence[str]  # "" for a line that is no longer on offer
    placed: Placed
    fixed: int


Block = Text | Code | Html | Buttons | Field | Lines


@dataclass(frozen=True)
class Sheet:
    blocks: Sequence[Block]
    focus: str = ""  # the name of the button, field or lines that get the keys


class Press(NamedTuple):
    """A button that was pressed, and what the sheet held at that moment."""

    name: str
    typed: str = ""
    placed: Placed | None = None


React = Callable[[Press], Sheet]
_COVER = 0  # the number of the first sheet


class SheetPlayer(anywidget.AnyWidget):
    _esm = SCRIPT
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

    cover = traitlets.Dict().tag(sync=True)
    view_id = traitlets.Unicode().tag(sync=True)
    lays_over_still = traitlets.Bool().tag(sync=True)

    def __init__(self, cover: Sheet, react: React, **state: object) -> None:
        super().__init__(cover=_described(cover, _COVER), view_id=uuid4().hex, **state)
        self._react, self._sheet, self._number = react, cover, _COVER
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        problem = ""
        # A second window may still show an older sheet. It only gets the new one.
        if message["sheet"] in (_COVER, self._number):
            press = Press(message["name"], message["typed"], message["placed"])
            try:
                self._sheet = self._react(press)
                self._number += 1
            except KeyboardInterrupt:
                problem = "That was interrupted before it had an answer."
            except Exception as error:  # which Jupyter would hide
                problem = shorten(f"{type(error).__name__}: {error}", 400)
        self.send({"sheet": _described(self._sheet, self._number), "problem": problem})


class SheetView:
    """Shows itself as a cell's result. Each showing calls `begin` for its own `react`.

    `still` is the sentence that stands in its place wherever no kernel is running.
    """

    def __init__(self, cover: Sheet, still: str, begin: Callable[[], React]) -> None:
        self.cover, self.begin, self._still = cover, begin, still

    def __repr__(self) -> str:
        return self._still

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        over_still, layout = can_lay_over_still(), ipywidgets.Layout()
        player = SheetPlayer(
            self.cover, self.begin(), lays_over_still=over_still, layout=layout
        )
        no_controls = ipywidgets.Box(layout=layout)
        box = ipywidgets.VBox(
            [no_controls, player],
            _dom_classes=["hanoi-view"],
            model_id=player.view_id,
            layout=layout,
        )
        for widget in (box, no_controls, player, layout):
            close_when_cell_reruns(widget.close)
        if over_still:
            # A saved reference to a widget would one day show as "model not found".
            return self._without_kernel(f"hanoi-still hanoi-{box.model_id}"), {}
        data, metadata = widget_output(box, player)
        return self._without_kernel("hanoi-still") | data, metadata

    def _without_kernel(self, classes: str) -> dict[str, Any]:
        sentence = f'<p class="hanoi-sheet-still"><em>{escape(self._still)}</em></p>'
        html = f'<div class="{classes}">{sentence}</div>'
        return {"text/plain": self._still, "text/html": html}


def _described(sheet: Sheet, number: int) -> dict[str, Any]:
    blocks = [{"kind": type(block).__name__} | asdict(block) for block in sheet.blocks]
    return {"number": number, "blocks": blocks, "focus": sheet.focus}
