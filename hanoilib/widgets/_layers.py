"""A search seen from above: its layers as a ripple."""

import math
import sys
from collections.abc import Callable, Hashable, Sequence
from itertools import islice
from typing import Any

from hanoilib._internal.graphs import in_order, paths_through
from hanoilib._internal.wording import counted, shorten
from hanoilib.draw._layers import Weave, layer_panel, sizes_panel
from hanoilib.draw._ripple import Ripple
from hanoilib.draw._svg import TALLEST, Listing, Picture
from hanoilib.widgets._graphs import (
    MOST_LAYERS,
    MOST_NODES,
    WORD,
    Layer,
    Puzzle,
    WordsOrGraph,
    layers_of,
)
from hanoilib.widgets._player.scene import Action, Scene
from hanoilib.widgets._problem_tree import problem_tree as problem_tree
from hanoilib.widgets._question import Question, expect, sentences
from hanoilib.widgets._view import View

MOST_PATHS = 200
MOST_LISTED, SAMPLE = 1000, 200  # in a layer; but every word of a word list is listed
PAST_THE_GOAL = 5000  # nodes that are searched unasked, to see if the graph ends
SEARCH_ON = "Search past the goal"
BARS = 170


def layer_player(
    start: Any,
    goal: Any,
    graph: WordsOrGraph,
    *,
    things: str | tuple[str, str] = WORD,
    label: Callable[[Any], str] | None = None,
) -> View:
    """The layers round the start as a ripple, with the shortest paths lit up.

    The arguments are those of `search_stepper`. A goal of None asks for no path.
    """
    puzzle = Puzzle(start, goal, graph, things, label)

    def scene(**typed: str) -> Scene:
        return _Layers(puzzle, puzzle.ask(**typed), PAST_THE_GOAL).scene()

    return View(scene, runs=[graph, goal, label], **puzzle.controls)


class _Layers:
    """A finished search, drawn a layer at a time."""

    def __init__(self, puzzle: Puzzle, asked: Question, past_the_goal: int) -> None:
        self.puzzle, self.asked, self.things = puzzle, asked, asked.things
        self.layers: list[Layer] = []
        self.goals: list[Hashable] = []
        self.steps: int | None = None  # to the goal
        self.is_whole = self._search(past_the_goal)
        self.can_go_on = (
            not self.is_whole and bool(self.goals) and past_the_goal < MOST_NODES
        )
        if self.can_go_on:
            del self.layers[(self.steps or 0) + 1 :]
        self.sizes = list(map(len, self.layers))
        before = self.layers[: self.steps]
        every = paths_through(asked.start, before, set(self.goals), asked.children)
        self.paths = list(islice(every, MOST_PATHS + 1))
        self.lit = dict.fromkeys(node for path in self.paths for node in path)
        expect(self.lit, asked.label)
        self.weave = self.paths and Weave(self.paths, asked.label, asked.glosses)
        drawn = self.weave.paths if self.weave else []
        self.ripple = Ripple(self.layers, drawn, asked.label)

    def _search(self, past_the_goal: int) -> bool:
        """Fills in the layers and the goals, and says if the graph came to an end."""
        room: float = math.inf
        try:
            for layer in layers_of(self.asked):
                self.layers.append(layer)
                if self.goals:  # a node that has grown large counts as many
                    room -= sum(1 + sys.getsizeof(node) // 1000 * 50 for node in layer)
                elif goals := [*filter(self.asked.is_goal, layer)]:
                    self.goals, self.steps = goals, len(self.layers) - 1
                    room = past_the_goal
                too_many = room < 0 or sum(map(len, self.layers)) > MOST_NODES
                if too_many and not self.asked.finite:
                    return False
        except ValueError:
            # Nodes that grow too large beyond the goal must not spoil the way there.
            if not self.goals or past_the_goal == MOST_NODES:
                raise
            return False
        return len(self.layers) <= MOST_LAYERS

    def scene(self, first: int = 0, picked: Sequence[Hashable] = ()) -> Scene:
        last = len(self.layers) - 1
        scene = Scene(
            lambda k: self._picture(k, picked if k == first else ()),
            last,
            "layer",
            first=first,
            still=last if self.steps is None else self.steps,
            buttons=[SEARCH_ON] if self.can_go_on else [],
            react=self._react,
            plays=True,
        )
        return self.puzzle.with_upload(scene)

    def _react(self, action: Action) -> Scene:
        if action.name == SEARCH_ON:
            return _Layers(self.puzzle, self.asked, MOST_NODES).scene(action.index)
        nodes = self._listed(action.index)
        by_name = {str(self.asked.label(node)): node for node in nodes}
        by_name |= {f"#{place}": node for place, node in enumerate(nodes)}
        if action.value in by_name:
            node = by_name[action.value]
        elif action.name == "pick":
            node = self.ripple.nearest(action.point)
        else:
            return self.scene(action.index)
        k = next(k for k, layer in enumerate(self.layers) if node in layer)
        path = [node]
        for layer in self.layers[k:0:-1]:
            path.append(layer[path[-1]])
        return self.scene(action.index, path[::-1])

    def _listed(self, k: int) -> list[Hashable]:
        """The goal, then those on a shortest path, then the rest or some of them."""
        layer = self.layers[k]
        rest = list(layer)
        if len(rest) > MOST_LISTED and not self.asked.finite:
            rest = rest[:: math.ceil(len(rest) / SAMPLE)]
        first = [node for node in self.lit if node in layer]
        nodes = list(dict.fromkeys([*first, *in_order(rest)]))
        expect(nodes, self.asked.label)
        return nodes

    def _picture(self, k: int, picked: Sequence[Hashable]) -> Picture:
        label, many = self.asked.label, self.things.counted(self.sizes[k])
        rings = f"A ripple with a ring for each layer, out to layer {k}."
        ripple = self.ripple.panel(k, self._verdict(k), picked, rings)
        if self.weave:
            above = self.weave.panel(self._paths_title(len(self.weave.paths)), k)
        else:
            above = sizes_panel(self.sizes, k, BARS, self.things.many)
        nodes = self._listed(k)
        labels = [label(node) for node in nodes]
        lit = {label(node) for node in nodes if node in self.lit}
        title = f"Layer {k}: {many}"
        if len(nodes) < self.sizes[k]:
            title += f", of which here are {len(nodes)}"
        height = TALLEST - above.height
        below = layer_panel(title, labels, lit, height) if len(nodes) < 100 else None
        return Picture(
            [ripple, above, below] if below else [ripple, above],
            self._about(picked) if picked else self._caption(k),
            "Click a dot to name it.",
            None if below else Listing(title, labels, height, lit, picks=True),
        )

    def _paths_title(self, drawn: int) -> str:
        found, path = len(self.paths), self.things.path
        which = (
            f"The shortest {path}" if found == 1 else f"All {found} shortest {path}s"
        )
        if drawn < found:
            every = f"over {MOST_PATHS}" if found > MOST_PATHS else found
            which = f"{drawn} of {every} shortest {path}s"
        return f"{which}: {counted(self.steps or 0, 'step')}"

    def _verdict(self, k: int) -> list[str]:
        """A few short lines, for the corner of the ripple."""
        if not self.asked.has_goal:
            return []
        name = "" if self.asked.test else self.asked.name(self.asked.goal)
        name = name if 0 < len(name) <= 8 else "goal"
        if self.steps is None:
            ended = self.is_whole and k == len(self.layers) - 1
            return [f"no {name}", "at all" if ended else "yet"]
        if k > self.steps:
            return [f"past {name}"]
        return (
            [f"{name} in", counted(k, "step")]
            if k == self.steps
            else [f"no {name}", "yet"]
        )

    def _caption(self, k: int) -> str:
        asked, things, path = self.asked, self.things, self.things.path
        start, is_last = asked.name(asked.start), k == len(self.layers) - 1
        parts = [
            f"Layer {k}: {things.counted(self.sizes[k])}, "
            f"{counted(k, 'step')} from {start}."
        ]
        if k == 0:
            parts += [asked.note, "" if self.steps == 0 else asked.aim()]
            parts += ["The dots are a sample."] * self.ripple.is_sample
        if k == self.steps:
            passes = f", which passes {asked.test}" if asked.test else ""
            parts.append(f"Here is {asked.name(self.goals[0])}{passes}!")
            parts += [f"No ring inside held the goal, so no {path} is shorter."] * (
                k > 0
            )
        elif (
            k
            and asked.has_goal
            and (self.steps is None or k < self.steps)
            and not is_last
        ):
            parts.append(f"The goal is not here, so no {path} is this short.")
        if is_last and self.is_whole:
            parts.append(
                f"That is all: {things.counted(sum(self.sizes))} can be reached."
            )
            if asked.has_goal and not self.goals:
                parts.append(f"There is no {path}: {asked.goal_is_not('among them')}.")
        elif is_last:
            why = "at the goal" if self.can_go_on else "at this view's limit"
            parts.append(
                f"The search stopped {why}, after {things.counted(sum(self.sizes))}."
            )
        return sentences(*parts)

    def _about(self, path: Sequence[Hashable]) -> str:
        """What is said of a picked node: the end of this path."""
        steps = len(path) - 1
        names = [self.asked.name(node) for node in [path[0], *path[1:][-8:]]]
        while len(names) > 3 and len("".join(names)) > 90:
            del names[1]
        names[1:1] = ["…"] * (len(names) <= steps)
        if not steps:
            return f"{names[0]} is the start."
        return f"{names[-1]} is in layer {steps}: {shorten(' → '.join(names), 190)}."
