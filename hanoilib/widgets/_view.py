"""A view: controls above a player, with a still picture to fall back on."""

import base64
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import ipywidgets

from hanoilib._internal.kernel_stamp import WIDGET_VIEW, kernel_stamp
from hanoilib.widgets._player.controls import Control
from hanoilib.widgets._player.lifetime import close_when_cell_reruns
from hanoilib.widgets._player.scene import Action, Scene
from hanoilib.widgets._player.widget import Player


class View:
    """Shows itself as a cell's result, each time with widgets of its own.

    `make_scene` is called with the value of each control, by the control's name.
    """

    def __init__(self, make_scene: Callable[..., Scene], **controls: Control) -> None:
        self._make_scene = make_scene
        self._controls = controls
        self._scene = self._scene_with()  # so that a bad argument fails at the call

    def __repr__(self) -> str:
        return self._scene.still_picture().description()

    def _scene_with(self, **values: object) -> Scene:
        start = {name: control.value for name, control in self._controls.items()}
        return self._make_scene(**start | values)

    def _open(self) -> "LiveView":
        return LiveView(self._make_scene, self._controls, self._scene)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        live = self._open()
        close_when_cell_reruns(live.close)
        bundle: dict[str, Any] = {
            "text/plain": repr(self),
            WIDGET_VIEW: {
                "version_major": 2,
                "version_minor": 0,
                "model_id": live.box.model_id,
            },
        }
        if self._scene.png:
            bundle["image/png"] = base64.b64encode(self._scene.png()).decode()
        else:
            bundle["image/svg+xml"] = self._scene.still_picture().svg()
        return bundle, {"hanoilib": {"kernel": kernel_stamp()}}


class LiveView:
    """One showing of a view."""

    def __init__(
        self,
        make_scene: Callable[..., Scene],
        controls: Mapping[str, Control],
        scene: Scene,
    ) -> None:
        self._make_scene = make_scene
        self._keep_place = {name for name, c in controls.items() if c.keeps_place}
        self.controls = {name: c.make(value=c.value) for name, c in controls.items()}
        self.player = Player(scene, self._act)
        self._row = ipywidgets.Box(list(self.controls.values()))
        self._row.add_class("hanoi-controls")
        self.box = ipywidgets.VBox([self._row, self.player])
        self.box.add_class("hanoi-view")
        for name, widget in self.controls.items():
            keep = name in self._keep_place
            widget.observe(lambda _, keep=keep: self._redraw(keep), "value")

    def close(self) -> None:
        for widget in (self.box, self._row, self.player, *self.controls.values()):
            widget.close()
            widget.layout.close()
            if hasattr(widget, "style"):
                widget.style.close()

    def _redraw(self, keep_place: bool = False) -> None:
        with self.player.errors_in_words():
            values = {name: widget.value for name, widget in self.controls.items()}
            scene = self._make_scene(**values)
            if keep_place:
                place = _same_moment(self.player.showing, self.player.index(), scene)
                scene = replace(scene, first=place)
            self.player.show(scene)

    def _act(self, action: Action) -> None:
        if not (react := self.player.showing.react):
            return
        answer = react(action)
        if isinstance(answer, Scene):
            self.player.show(answer)
        elif all(self.controls[name].value == value for name, value in answer.items()):
            self._redraw()
        else:
            for name, value in answer.items():
                self.controls[name].value = value


def _same_moment(old: Scene, index: int, new: Scene) -> int:
    if old.moments is not None and new.moments is not None:
        index = bisect_left(new.moments, old.moments[index])
    return min(index, new.last)
