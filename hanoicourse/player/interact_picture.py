"""What an `ipywidgets.interact` shows, as a picture: to save, or for the site."""

import io
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from hanoicourse.draw.figures import text_panel
from hanoicourse.draw.plot import plot_panel, plot_png
from hanoicourse.draw.svg import Picture
from hanoicourse.player._lifetime import close_when_cell_reruns
from hanoicourse.player.controls import Control
from hanoicourse.player.scene import Scene
from hanoicourse.player.view import Output, View, can_lay_over_still
from hanoicourse.player.widget import SCRIPT

MOST_ROWS, MOST_COLUMNS = 40, 96  # of printed text
FORMATS = ("mimebundle", "html", "markdown", "latex", "svg", "png", "jpeg")
RICH = ["_ipython_display_", *(f"_repr_{name}_" for name in FORMATS)]
NO_PICTURE = "Run this cell to use its controls."


class _Overlay(anywidget.AnyWidget):
    """Never shown. Its script lays the widget `view_id` over that one's still."""

    _esm = SCRIPT
    _css = """
      .hanoi-still > .widget-interact:not(.jupyter-widgets-disconnected) ~ img,
      .hanoi-still > .widget-interact.jupyter-widgets-disconnected { display: none; }
      .hanoi-still:has(> .widget-interact.jupyter-widgets-disconnected)::before {
        content: "This has stopped, since its kernel is gone. Run this cell again, \
after those above it.";
        display: block;
      }"""
    view_id = traitlets.Unicode().tag(sync=True)
    lays_over_still = traitlets.Bool(True).tag(sync=True)


def with_still(widget: Any, pictures: Sequence[object]) -> Output:
    """The widget, and a picture of its last call. The function is not run for it."""
    if not pictures and widget.auto_display and _is_plain(widget.result):
        pictures = [widget.result]
    over_still = can_lay_over_still()
    if over_still:
        overlay = _Overlay(view_id=widget.model_id)
        close_when_cell_reruns(overlay.layout.close)
        close_when_cell_reruns(overlay.close)
    return View(lambda: _scene_of(pictures, "", NO_PICTURE))._output(widget, over_still)


def as_view(widget: Any) -> View:
    """A view that calls the widget's function itself, with controls like its own."""
    if widget.manual:
        return View(lambda: _scene_of([], "", NO_PICTURE))
    fixed, controls = {}, {}
    for control in widget.kwargs_widgets:
        if isinstance(control, ipywidgets.DOMWidget) and control._kwarg != "runs":
            controls[control._kwarg] = _like(control)
        else:
            fixed[control._kwarg] = control.get_interact_value()
    return View(partial(_call, partial(widget.f, **fixed)), **controls)


def _like(control: Any) -> Control:
    names = filter(control.has_trait, ("description", "min", "max", "step", "options"))
    kind: Callable[..., Any] = type(control)
    make = partial(kind, **{name: getattr(control, name) for name in names})
    return Control(control.get_interact_value(), make)


def _call(function: Callable[..., object], /, **values: object) -> Scene:
    with _things_shown() as things, redirect_stdout(io.StringIO()) as output:
        things.append(function(**values))
    is_blank = all(thing is None for thing in things)
    instead = "Nothing was drawn or printed." if is_blank else NO_PICTURE
    return _scene_of(things, output.getvalue(), instead)


def _is_plain(thing: object) -> bool:
    """Whether IPython shows it as text."""
    return thing is not None and not any(hasattr(thing, method) for method in RICH)


def _scene_of(things: Sequence[Any], output: str, instead: str) -> Scene:
    printed, figures, views = output.splitlines(), [], []
    for thing in things:
        if hasattr(thing, "savefig"):
            if thing not in figures:
                figures.append(thing)
        elif isinstance(thing, View):
            views.append(thing.scene())
        elif _is_plain(thing):
            printed += repr(thing).splitlines()
    if len(views) == 1 and not (printed or figures):
        return views[0]
    rows = _rows(printed)
    panels = [panel for view in views for panel in view.still_picture().panels]
    panels += map(plot_panel, figures)
    if rows:
        panels.append(text_panel("", rows))
    picture = Picture(panels or [text_panel("", [instead])])
    # A plot's pixels change with matplotlib's version, so they are kept out of the SVG.
    is_one_plot = len(figures) == 1 and not views
    png = partial(plot_png, figures[0], "\n".join(rows)) if is_one_plot else None
    return Scene(lambda _: picture, png=png)


@contextmanager
def _things_shown() -> Iterator[list[Any]]:
    """Takes what is displayed meanwhile, and the figures that are left open."""
    things: list[Any] = []
    shell: Any = get_ipython()
    displays = shell and shell.display_formatter.ipython_display_formatter
    before = _open_figures()
    if displays:
        displays.for_type(object, things.append)
    try:
        yield things
    finally:
        if displays:
            displays.pop(object, None)
        for number in sorted(_open_figures() - before):
            pyplot = sys.modules["matplotlib.pyplot"]
            things.append(pyplot.figure(number))
            pyplot.close(number)


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def _rows(lines: Sequence[str]) -> list[str]:
    rows = []
    for line in lines:
        start = line[: MOST_ROWS * MOST_COLUMNS + 1]
        rows += textwrap.wrap(start, MOST_COLUMNS) or [""]
        if len(rows) > MOST_ROWS:
            return [*rows[:MOST_ROWS], "… and more, for which there is no room."]
    return rows
