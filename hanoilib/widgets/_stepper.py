"""The search, word by word or layer by layer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from hanoilib._internal.graphs import Neighbours
from hanoilib._internal.word_files import words_from_bytes
from hanoilib._internal.wording import counted, shorten
from hanoilib.draw._colours import SEARCH
from hanoilib.draw._figures import tally_panel
from hanoilib.draw._ladder import ladder_panel
from hanoilib.draw._svg import HALF, Panel, Picture
from hanoilib.draw._words import MOST_WORDS, Word, tree_fits, tree_panel, words_panel
from hanoilib.widgets._graphs import Graph, Question, prepare, question
from hanoilib.widgets._player.controls import choice, switch, word_field
from hanoilib.widgets._player.scene import Action, Scene
from hanoilib.widgets._search_trace import Trace, trace_search
from hanoilib.widgets._view import View
from hanoilib.words import WordGraph, load_words

UPPER, LOWER = 150, 215
LISTS = {
    "this cell's": "given",
    "Swedish": "sv",
    "English": "en",
    "uploaded": "uploaded",
}


def search_stepper(
    start: str, goal: str, graph: Graph, *, things: str = "word"
) -> View:
    """A search through `graph`: a collection of words, or a neighbours function.

    `things` is what the pictures call one node of the graph.
    """
    given = prepare(graph)
    takes_words = isinstance(given, WordGraph)
    uploads: list[tuple[WordGraph, str]] = []  # the latest one, with a note about it

    def upload(action: Action) -> dict[str, object]:
        words, left_out = words_from_bytes(action.data, action.value)
        note = f"{shorten(action.value, 40)} gave {counted(len(words), 'word')}."
        uploads[:] = [(WordGraph(words), f"{note} {left_out}".strip())]
        return {"source": "uploaded"}

    def scene(
        start: str,
        goal: str,
        stack: bool,
        remember: bool,
        by_layer: bool,
        source: str = "given",
    ) -> Scene:
        chosen: WordGraph | Neighbours[str]
        if source == "uploaded":
            if not uploads:
                raise ValueError(
                    "There is no uploaded list yet. Press “Upload a list”."
                )
            chosen, note = uploads[0]
        else:
            chosen, note = given if source == "given" else _shipped(source), ""
        story = _Story(question(start, goal, chosen), stack, remember, things, note)
        made = story.scene(by_layer)
        return (
            replace(made, upload="Upload a list", react=upload) if takes_words else made
        )

    return View(
        scene,
        start=word_field("Start", start),
        goal=word_field("Goal", goal),
        **({"source": choice("Word list", LISTS)} if takes_words else {}),
        by_layer=choice("Step by", {things: False, "layer": True}, keeps_place=True),
        stack=choice(
            "Wait in",
            {
                "a queue: first in, first out": False,
                "a stack: last in, first out": True,
            },
        ),
        remember=switch(f"Remember seen {things}s", True),
    )


@cache
def _shipped(language: str) -> WordGraph:
    return WordGraph(load_words(language))


class _Story:
    """A traced search, drawn after any number of its turns."""

    def __init__(
        self, asked: Question, stack: bool, remember: bool, thing: str, note: str
    ) -> None:
        self.asked, self.thing, self.note, self.remember = asked, thing, note, remember
        self.trace: Trace = trace_search(*asked, stack=stack, remember=remember)
        self.line = "stack" if stack else "queue"
        self.total = len(self.trace.turns)

    def scene(self, by_layer: bool) -> Scene:
        moments: Sequence[int] = range(self.total + 1)
        by_layer = by_layer and not self.trace.stack  # a stack keeps no layers
        if by_layer:
            layer = [self.trace.entries[turn.entry].layer for turn in self.trace.turns]
            moments = [
                0,
                *(i for i in range(1, self.total) if layer[i] != layer[i - 1]),
                self.total,
            ]
        last = len(moments) - 1

        def picture(k: int) -> Picture:
            return self.picture(moments[max(0, k - 1)], moments[k])

        still = min(4, last) if self.trace.ending == "found" else last
        return Scene(
            picture,
            last,
            "layer" if by_layer else self.thing,
            still=still,
            moments=moments,
        )

    def picture(self, before: int, turns: int) -> Picture:
        """What the turns from `before` up to `turns` did."""
        panels = [
            self._hand(before, turns),
            self._waiting(turns),
            self._links(turns),
            self._work(turns),
        ]
        return Picture(panels, self._caption(before, turns))

    def _hand(self, before: int, turns: int) -> Panel:
        if turns == 0:
            return words_panel("In hand: nothing yet", [], UPPER)
        word, _, layer = self.trace.entries[self.trace.turns[turns - 1].entry]
        looked = (
            pair for turn in range(before, turns) for pair in self.trace.looked_at(turn)
        )
        children = [
            Word(child, SEARCH["queue" if put else "seen"], struck=not put)
            for child, put in islice(looked, MOST_WORDS)
        ]
        put, repeats = self._new(before, turns)
        total = put + repeats * self.remember
        if turns - before > 1:
            many = counted(turns - before, self.thing)
            title = f"The children of {many} of layer {layer}"
            return words_panel(title, children, UPPER, total)
        hand = Word(word, SEARCH["hand"], framed=True)
        title = f"The {self.thing} in hand" + (
            ", then its children" if children else ""
        )
        return words_panel(title, [hand, *children], UPPER, total + 1)

    def _waiting(self, turns: int) -> Panel:
        entries, size = self.trace.entries, self.trace.put_by(turns) - turns
        if size == 0 and self.trace.ending == "empty":
            island = [
                Word(entry.word, SEARCH["seen"]) for entry in entries[:MOST_WORDS]
            ]
            many = counted(len(entries), self.thing)
            title = f"The island of {shorten(self.asked.start, 12)}: {many}"
            return words_panel(title, island, UPPER, len(entries))
        waiting = [
            Word(entries[i].word, SEARCH["queue"], framed=place == 0)
            for place, i in enumerate(self.trace.waiting(turns, MOST_WORDS))
        ]
        title = f"The {self.line}, next one first: {counted(size, self.thing)}"
        return words_panel(title, waiting, UPPER, size)

    def _links(self, turns: int) -> Panel:
        trace = self.trace
        chain = trace.chain(trace.turns[turns - 1].entry) if turns else []
        done = turns == self.total and trace.ending == "found"
        if len(trace.entries) <= 40:
            parents = [entry.parent for entry in trace.entries]
            if tree_fits(
                parents, max((e.word for e in trace.entries), key=len), HALF, LOWER
            ):
                fills = {turn.entry: "seen" for turn in trace.turns[:turns]}
                fills |= (
                    dict.fromkeys(chain, "path")
                    if done
                    else dict.fromkeys(chain[:1], "hand")
                )
                words = [
                    Word(
                        entry.word, SEARCH[fills.get(i, "queue")], framed=i in chain[:1]
                    )
                    for i, entry in enumerate(trace.entries[: trace.put_by(turns)])
                ]
                return tree_panel(
                    f"Parent links: each {self.thing} below its parent",
                    parents,
                    words,
                    HALF,
                    LOWER,
                )
        steps = counted(max(0, len(chain) - 1), "step")
        return ladder_panel(
            f"Parent links back to the start: {steps}",
            [trace.entries[i].word for i in chain],
            LOWER,
            fill=SEARCH["path" if done else "seen"],
            note="" if chain else "None yet",
        )

    def _work(self, turns: int) -> Panel:
        repeats = "Repeats struck out" if self.remember else "Repeats put in again"
        rows = {
            f"Taken from the {self.line}": (turns, self.total),
            f"Put in the {self.line}": (
                self.trace.put_by(turns),
                self.trace.put_by(self.total),
            ),
            repeats: (self._new(0, turns)[1], self._new(0, self.total)[1]),
        }
        entry = self.trace.entries[self.trace.turns[-1].entry]
        result = {
            "found": f"In the end: a ladder of {counted(entry.layer, 'step')}",
            "empty": "In the end: no ladder",
            "limit": "In the end: stopped, with no ladder found",
        }[self.trace.ending]
        return tally_panel("The work", ("so far", "in all"), rows, result, LOWER)

    def _new(self, before: int, turns: int) -> tuple[int, int]:
        """How many entries those turns put in line, and how many repeats they met."""
        met = [self.trace.turns[t - 1].repeats if t else 0 for t in (before, turns)]
        return self.trace.put_by(turns) - self.trace.put_by(before), met[1] - met[0]

    def _caption(self, before: int, turns: int) -> str:
        start, goal = shorten(self.asked.start, 20), shorten(self.asked.goal, 20)
        if turns == 0:
            opening = f"The {self.line} starts with {start} alone. The goal is {goal}."
            return f"{self.note} {opening}".strip()
        word, _, layer = self.trace.entries[self.trace.turns[turns - 1].entry]
        if turns == self.total:
            return {
                "found": f"{goal} is in hand. Its parent links lead back to {start} "
                f"in {counted(layer, 'step')}.",
                "empty": f"The {self.line} is empty, so there is no ladder: {goal} "
                f"is not on the island of all that can be reached from {start}.",
                "limit": f"Stopped after taking {counted(turns, self.thing)}, "
                "with no sign of an end.",
            }[self.trace.ending]
        put, repeats = self._new(before, turns)
        took = shorten(word, 20) if turns - before == 1 else f"all of layer {layer}"
        fate = "struck out" if self.remember else "among them"
        return (
            f"Took {took} from the {self.line}, {counted(layer, 'step')} from {start}. "
            f"Put in {counted(put, self.thing)}; {counted(repeats, 'repeat')} {fate}."
        )
