"""Watches a student's search on a small list, for evidence of the usual mistakes."""

from collections import Counter, deque
from collections.abc import Sequence
from queue import Queue
from types import FrameType
from typing import Any

from hanoilib._running.budget import Budget
from hanoilib._running.source import Place
from hanoilib.exercises._trial import Trial
from hanoilib.lab import LinkedQ


class Evidence:
    """What happens to the lists, queues and dicts in the search's variables."""

    def __init__(self, trial: Trial, arguments: Sequence[object]) -> None:
        self.stack: Place | None = None  # the newest item was taken out first
        self.overwrite: Place | None = None  # a word's parent was replaced
        self.longest_queue = 0
        self.meetings: Counter[tuple[str, str]] = Counter()  # a variable got a word
        self._word_in: dict[tuple[FrameType, str], str] = {}
        self._word_length = len(str(arguments[0]))
        self._before: dict[int, tuple[object, Any]] = {}
        self._arrived: dict[int, list[object]] = {}
        self._last_line: dict[FrameType, int] = {}
        budget = Budget(steps=12_000, seconds=0.3)
        self.recursive = trial.run(arguments, self._watch, budget=budget).recursive

    def _watch(self, frame: FrameType, event: str, argument: object) -> None:
        if event != "line":
            return
        place = Place(frame.f_code, self._last_line.get(frame, frame.f_lineno))
        self._last_line[frame] = frame.f_lineno
        for name, value in list(frame.f_locals.items()):
            if isinstance(value, str):
                if (
                    len(value) == self._word_length
                    and self._word_in.get((frame, name)) != value
                ):
                    self._word_in[frame, name] = value
                    self.meetings[name, value] += 1
            elif isinstance(value, dict) and len(value) < 200:
                self._watch_dict(value, place)
            elif (items := _waiting_in(value)) is not None:
                self._watch_queue(value, items, place)

    def _watch_dict(self, value: dict[Any, Any], place: Place) -> None:
        _, before = self._before.get(id(value), (value, {}))
        self._before[id(value)] = value, dict(value)
        for word, parent in before.items():
            new = value.get(word)
            replaced = isinstance(parent, str | None) and isinstance(new, str)
            if replaced and new != parent and len(new or "") == len(str(word)):
                self.overwrite = self.overwrite or place

    def _watch_queue(self, value: object, items: list[object], place: Place) -> None:
        _, before = self._before.get(id(value), (value, []))
        self._before[id(value)] = value, items
        if len(items) == len(before):
            return
        arrived = self._arrived.setdefault(id(value), [])
        now, earlier = set(map(id, items)), set(map(id, before))
        arrived += [item for item in items if id(item) not in earlier]
        if len(items) == len(before) - 1:
            self.longest_queue = max(self.longest_queue, len(before))
            if len(before) > 1 and arrived and id(arrived[-1]) not in now:
                self.stack = self.stack or place
        arrived[:] = [item for item in arrived if id(item) in now]


def _waiting_in(value: object) -> list[object] | None:
    """The first items of a list or a queue."""
    if isinstance(value, Queue):
        value = value.queue
    if isinstance(value, list | deque):
        return list(value) if len(value) < 200 else None
    if isinstance(value, LinkedQ):
        items: list[object] = []
        link = value._first
        while link and len(items) < 200:
            items.append(link.item)
            link = link.next
        return items
    return None


def why_too_long(trial: Trial, arguments: Sequence[object]) -> str:
    evidence = Evidence(trial, arguments)
    if evidence.stack:
        return (
            "It takes out the word that went in last, which makes a stack of the "
            "queue. Only taking the oldest first finds a shortest ladder. "
            f"Look at {evidence.stack}"
        )
    if evidence.overwrite:
        return _overwritten(evidence.overwrite)
    if trial.code in evidence.recursive:
        return (
            "It calls itself. If each call follows one child to the end before it "
            "tries the next, the calls act as a stack, and it takes a queue to find "
            "a shortest ladder."
        )
    return ""


def why_endless(trial: Trial, arguments: Sequence[object], possible: bool) -> str:
    evidence = Evidence(trial, arguments)
    if possible and evidence.overwrite:
        return (
            _overwritten(evidence.overwrite) + " Parent links can then form a circle."
        )
    if possible and evidence.stack:
        return (
            "It takes out the word that went in last, as from a stack, and can walk "
            f"back and forth between the same words. Look at {evidence.stack}"
        )
    if possible:
        return ""
    cause = (
        "It found the ladders that exist, fan → gud among them. This pair has none, "
        "so the search must end by running out of words."
    )
    if max(evidence.meetings.values(), default=0) > 12:
        cause += (
            " But it meets the same words again and again. Every word must be marked "
            "as seen, stay marked, and not be queued a second time."
        )
    return cause


def _overwritten(place: Place) -> str:
    return (
        "A word's parent is overwritten when the word is met again. Keep the first "
        f"parent, which lies on a shortest way. Look at {place}"
    )


def marks_late(trial: Trial, arguments: Sequence[object], island: int) -> str:
    """A remark, if the queue grows longer than there are words to put in it."""
    longest = Evidence(trial, arguments).longest_queue
    if longest <= island:
        return ""
    return (
        f"Its queue held {longest} entries at once in a search among {island} words. "
        "A word gets in more than once unless it is marked as seen before it is taken "
        "out, and on a full list that is several times the work, or worse. Mark it "
        "when it is put in."
    )
