"""The Python half of the player. It knows no puzzle: it hands out a scene's pictures.

Picture numbers travel as text, because a browser rounds integers past 2**53.
"""

import base64
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from hanoicourse.player.scene import Action, Scene
from hanoicourse.wording import shorten
from hanoilib.support import progress

MOST_UPLOAD_BYTES = 5_000_000  # Jupyter drops the connection at 10 MB in one message
BATCH_SECONDS = 0.012  # so that a jump never waits long behind a batch

Message = dict[str, Any]
HERE = Path(__file__).parent


def _one_script() -> str:
    """The modules joined, since a widget's script cannot import from its folder."""
    paths = sorted(HERE.glob("*.js"), key=lambda path: (path.stem == "player", path))
    modules = (path.read_text(encoding="utf-8") for path in paths)
    return re.sub(r"^import .*|^export (?!default)", "", "".join(modules), flags=re.M)


SCRIPT = _one_script()
STYLE = (HERE / "player.css").read_text(encoding="utf-8")


class Player(anywidget.AnyWidget):
    # Given plain strings, anywidget loads its file watcher, which is slow in a browser.
    _esm = traitlets.Unicode(SCRIPT).tag(sync=True)
    _css = traitlets.Unicode(STYLE).tag(sync=True)

    scene = traitlets.Dict().tag(sync=True)
    place = traitlets.Dict().tag(sync=True)  # set by the page: the picture it shows
    problem = traitlets.Dict().tag(sync=True)
    view_id = traitlets.Unicode().tag(sync=True)  # of the widget that this is part of
    lays_over_still = traitlets.Bool().tag(sync=True)  # or else an output names it

    def __init__(
        self, scene: Scene, on_action: Callable[[Action], None], lays_over_still: bool
    ) -> None:
        super().__init__(
            scene=describe(scene, 1),
            view_id=uuid4().hex,
            lays_over_still=lays_over_still,
        )
        self.showing = scene
        self._on_action = on_action
        self.on_msg(self._receive)

    def show(self, scene: Scene) -> None:
        described = describe(scene, self.scene["id"] + 1)
        self.showing = scene
        with self.hold_sync():
            self.scene, self.problem = described, {}

    def index(self) -> int:
        """The number of the picture on the page."""
        moved = self.place.get("scene") == self.scene["id"]
        return int(self.place["index"]) if moved else self.showing.first

    @contextmanager
    def errors_in_words(self, *, hide_picture: bool = False) -> Iterator[None]:
        """Jupyter hides a callback's error and progress. Show them in the view.

        An error goes with the reader's next action. If it hides the picture, it
        stays until there is a new one.
        """
        listening = progress.listener.set(lambda line: self.send({"progress": line}))
        try:
            yield
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
            text = shorten(f"{kind}{error}" or "Something went wrong.", 400)
            if isinstance(error, KeyboardInterrupt):
                text = "That was interrupted before it had an answer."
            # The count makes the same words news to the page, if they come again.
            news = {"text": text, "count": self.problem.get("count", 0) + 1}
            lasting = {"refusal": text} if hide_picture else {}
            self.problem = self.problem | news | lasting
        finally:
            progress.listener.reset(listening)

    def _receive(self, _: object, message: Message, __: object) -> None:
        reply: Message = {"to": message["from"], "type": message["type"]}
        with self.errors_in_words():
            if message["type"] == "action":
                self._on_action(_action(message))
            elif message["type"] == "frames":
                reply |= {"scene": message["scene"], "first": message["first"]}
                if message["scene"] == self.scene["id"]:
                    reply["frames"] = self._batch(
                        int(message["first"]), message["count"]
                    )
        self.send(reply)

    def _batch(self, first: int, count: int) -> list[Message]:
        deadline = time.perf_counter() + BATCH_SECONDS
        frames = []
        for index in range(first, min(first + count, self.showing.last + 1)):
            frames.append(frame(self.showing, index))
            if time.perf_counter() > deadline:
                break
        return frames


def frame(scene: Scene, index: int) -> Message:
    picture = scene.picture(index)
    invitation = picture.invitation if scene.react else ""
    drawn: Message = {
        "panels": [panel.svg() for panel in picture.panels],
        "caption": f"{picture.caption} {invitation}".strip(),
    }
    if picture.listing:
        drawn["listing"] = vars(picture.listing)
    return drawn


def describe(scene: Scene, number: int) -> Message:
    """All that the page needs to open a scene, with its first picture."""
    return {
        "id": number,
        "first": str(scene.first),
        "last": str(scene.last),
        "plays": scene.last > 0 if scene.plays is None else scene.plays,
        "unit": scene.unit,
        "task": scene.task,
        "question": scene.question,
        "choices": list(scene.choices),
        "tone": scene.tone,
        "buttons": list(scene.buttons),
        "fields": list(scene.fields),
        "texts": dict(scene.fields) if isinstance(scene.fields, Mapping) else {},
        "reacts": scene.react is not None,
        "upload": scene.upload,
        "uploadLimit": MOST_UPLOAD_BYTES,
        "frame": frame(scene, scene.first),
    }


def _action(message: Message) -> Action:
    x, y = message.get("point", (0, 0))
    data = base64.b64decode(message.get("data", ""))
    named = {k: message[k] for k in ("value", "to", "held", "typed") if k in message}
    index = int(message.get("index", 0))
    return Action(message["name"], point=(x, y), data=data, index=index, **named)
