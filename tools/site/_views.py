"""An IPython extension: a view's output becomes its frames, to play without Python."""

import base64
import gzip
import json
from dataclasses import replace
from itertools import product
from typing import Any

from hanoilib.draw._svg import HALF, Panel
from hanoilib.exercises._report import Report
from hanoilib.widgets._player.scene import Scene
from hanoilib.widgets._player.widget import describe, frame
from hanoilib.widgets._view import View

VIEW = "application/vnd.hanoilib.view+json"
REPORT = "application/vnd.hanoilib.report+json"
MOST_FRAMES = 1100  # in one scene: enough for ten disks
MOST_DISKS = 10

Json = dict[str, Any]


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(View, lambda view: {VIEW: for_page(view)})
    formatter.for_type(Report, lambda report: {REPORT: {}})


def for_page(view: View) -> Json:
    """The still picture, the frames if it can play, and what it cannot do there."""
    scene = view._scene
    widgets = {name: c.make(value=c.value) for name, c in view._controls.items()}
    plays = 0 < scene.last < MOST_FRAMES
    controls = {}
    if plays:
        for name, widget in widgets.items():
            if name == "disks":
                controls[name] = _disk_slider(view, widget)
            elif view._controls[name].keeps_place:
                controls[name] = _choice(widget)
    still = scene.still_picture()
    left_out = [w.description for name, w in widgets.items() if name not in controls]
    left_out += [*scene.fields, *scene.buttons]
    if any(panel.interactive for panel in still.panels):
        left_out.append("clicks in the picture")
    if "disks" in controls:
        most = controls["disks"]["values"][-1]
        left_out += [f"more than {most} disks"] if most < widgets["disks"].max else []
    return {
        "panels": [_still(panel) for panel in still.panels],
        "caption": still.caption,
        "controls": list(controls.values()),
        "frames": _packed(view, controls) if plays else "",
        "moves_in_python": bool(scene.last or scene.react or widgets),
        "left_out": left_out,
    }


def _still(panel: Panel) -> Json:
    """Without the handles for clicks, which would be buttons that do nothing."""
    shapes = [shape for shape in panel.shapes if " data-pick=" not in shape]
    svg = replace(panel, shapes=shapes, interactive=False).svg()
    return {"svg": svg, "half": panel.width <= HALF}


def _disk_slider(view: View, slider: Any) -> Json:
    """From one disk up, for as long as the frames are few enough."""
    fewest, most = min(1, slider.value), slider.value
    while (
        most < min(slider.max, MOST_DISKS)
        and view._scene_with(disks=most + 1).last < MOST_FRAMES
    ):
        most += 1
    return {
        "label": slider.description,
        "values": list(range(fewest, most + 1)),
        "start": slider.value,
    }


def _choice(dropdown: Any) -> Json:
    names, values = zip(*dropdown.options, strict=True)
    return {
        "label": dropdown.description,
        "values": values,
        "names": names,
        "start": dropdown.value,
    }


def _packed(view: View, controls: dict[str, Json]) -> str:
    """A scene for each setting of the controls. site.js reads this format.

    Frames share most of their lines, so a panel is a list of line numbers.
    """
    lines: dict[str, int] = {}

    def pooled(scene: Scene, index: int) -> Json:
        drawn = frame(scene, index)
        panels = [
            [lines.setdefault(line, len(lines)) for line in panel.split("\n")]
            for panel in drawn["panels"]
        ]
        return drawn | {"panels": panels}

    scenes = {}
    for values in product(*(control["values"] for control in controls.values())):
        scene = view._scene_with(**dict(zip(controls, values, strict=True)))
        no_python: Json = {"buttons": [], "fields": [], "upload": "", "frame": None}
        scenes[",".join(map(str, values))] = {
            "scene": describe(scene, 0) | no_python,
            "moments": scene.moments and list(scene.moments),
            "frames": [pooled(scene, i) for i in range(scene.last + 1)],
        }
    text = json.dumps({"lines": list(lines), "scenes": scenes}, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
