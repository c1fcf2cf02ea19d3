"""The real calls, lines and moves of a student's tower function.

A student's mistake never raises here: it ends the recording, and `problem` names it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Literal

from hanoilib._internal.arguments import check_function, peg_names, whole_number
from hanoilib._internal.wording import counted
from hanoilib._running.budget import Outcome
from hanoilib._running.calls import Call, CallLog, Event, place_moves
from hanoilib._running.faults import in_a_sentence
from hanoilib._running.moves import ReadMove, is_peg, readings
from hanoilib._running.replay import Replay, replay
from hanoilib._running.roles import ROLES, arguments_for, role_of, way_of_calling
from hanoilib._running.runner import Runner
from hanoilib._running.source import name_of, source_lines

MAX_DISKS = 8
MAX_STEPS = 4000  # three times what eight disks need
EXTRA_DEPTH = 5  # calls shown below the last that a base case could have ended


@dataclass(frozen=True)
class CallRecord:
    """One call, with what it really received. None is what cannot be told."""

    parent: int | None
    name: str
    n: int | None
    source: str | None
    target: str | None
    spare: str | None


@dataclass(frozen=True)
class Step:
    """`call` indexes the calls: the one that begins, makes the move, or returns."""

    kind: Literal["call", "move", "return"]
    call: int | None
    line: int | None
    caller_line: int | None = None
    move: tuple[str, str] | None = None


@dataclass(frozen=True)
class HanoiRecording:
    lines: tuple[str, ...]
    calls: tuple[CallRecord, ...]
    steps: tuple[Step, ...]
    problem: str | None
    refused: tuple[str, str] | None
    stopped_at: tuple[int | None, int | None] = None, None  # a call, and its line


def record_hanoi(
    function: Callable[..., object], disks: int, pegs: Sequence[str] = ("A", "C", "B")
) -> HanoiRecording:
    """Run function(disks, source, target, spare), up to its first illegal move."""
    check_function(function)
    disks = whole_number(disks, "disks", 0, MAX_DISKS)
    peg_names(*pegs)
    # Pegs called "1" or "to" could not be told from the rest of a printed line.
    letters = "".join(pegs) if set(pegs) == set("ABC") else "XZY"
    names = dict(zip(letters, pegs, strict=True))

    runner, log = Runner(function), CallLog()
    if problem := runner.wrong_parameters(ROLES):
        return HanoiRecording((), (), (), problem.replace("`", ""), None)
    order, best = way_of_calling(runner, letters)
    outcome = runner.run(arguments_for(order, disks, letters), log, log.printed)
    events = log.until_error() if outcome.fault else log.events

    reading = best or next(readings(outcome, letters))
    moves = reading.read(outcome)
    played = replay(letters[0] * disks, moves, names)
    places = place_moves(events, moves, reading.printed, letters)

    shown = [code for code in runner.recursive if _is_plain_function(code)]
    shown = shown or ([runner.code] if runner.code else [])
    film = _Film(shown, disks, names)
    cut_short = film.shoot(events, moves[: played.made], places, outcome)
    refused = None
    if played.rule and not cut_short:
        source, target = moves[played.made][:2]
        refused = names[source], names[target]
        problem = (
            f"Move {played.made + 1}, from {refused[0]} to {refused[1]}, "
            f"is not allowed. {played.rule}"
        )
    elif outcome.fault:
        problem = in_a_sentence(outcome)
        if letters == "XZY":
            problem = re.sub(r"'([XYZ])'", lambda m: repr(names[m[1]]), problem)
    else:
        problem = _wrong_ending(played, letters[1] * disks, names[letters[1]])
    if problem and (blank := runner.not_written()):
        problem, refused = blank.replace("`", ""), None
    calls, steps = tuple(film.calls), tuple(film.steps)
    return HanoiRecording(film.lines, calls, steps, problem, refused, film.stopped_at)


def _is_plain_function(code: CodeType) -> bool:
    """Not a comprehension, nor a decorator's wrapper of *args."""
    named = code.co_name.isidentifier() or code.co_name == "<lambda>"
    return named and code.co_argcount > 0


def _wrong_ending(played: Replay, goal: str, target: str) -> str | None:
    if played.position == goal:
        return None
    if not played.made:
        return "The function ended, but it printed, returned and yielded no move."
    return (
        f"The function ended after {counted(played.made, 'move')}, "
        f"but the tower is not on peg {target}."
    )


class _Film:
    """Turns a log into the calls and steps of the functions that are shown."""

    def __init__(
        self,
        shown: list[CodeType],
        disks: int,
        names: dict[str, str],
    ) -> None:
        self.shown, self.disks, self.names = shown, disks, names
        self.lines = source_lines(shown[0]) if shown else ()
        self.calls: list[CallRecord] = []
        self.steps: list[Step] = []
        self.stopped_at: tuple[int | None, int | None] = None, None
        self.index: dict[Call, int] = {}
        self.line: dict[Call, int] = {}
        self.parameters: dict[CodeType, dict[str, str]] = {}

    def shoot(
        self,
        events: list[Event],
        moves: list[ReadMove],
        places: list[int],
        outcome: Outcome,
    ) -> bool:
        """Record up to the first move not among `moves`. True if it ends sooner."""
        made_at = defaultdict(list)
        for move, place in zip(moves, places, strict=False):
            made_at[place].append((self.names[move.source], self.names[move.target]))
        end = places[len(moves)] if len(places) > len(moves) else len(events)
        endless = outcome.fault is not None and outcome.fault.reason == "depth"
        running: list[Call | None] = [None]
        for place in range(end + 1):
            call = self.nearest_shown(running[-1])
            self.stopped_at = self.position_of(call)
            for pair in made_at[place]:
                self.steps.append(Step("move", *self.stopped_at, move=pair))
            if place == end:
                break
            too_deep = endless and self.depth(call) > self.disks + EXTRA_DEPTH
            if too_deep or (outcome.fault and len(self.steps) >= MAX_STEPS):
                return True
            event = events[place]
            if event.kind in ("call", "resume"):
                running.append(event.call)
            elif event.kind in ("yield", "return"):
                running.pop()
            if event.call.code in self.shown:
                self.add(event)
        return False

    def add(self, event: Event) -> None:
        call = event.call
        self.line[call] = event.line
        if event.kind not in ("call", "return"):
            return
        parent, waits_at = self.position_of(self.nearest_shown(call.caller))
        if event.kind == "call":
            self.index[call] = len(self.calls)
            self.calls.append(self.record(call, parent))
            self.steps.append(Step("call", *self.position_of(call), waits_at))
        else:
            self.steps.append(Step("return", *self.position_of(call), waits_at))

    def nearest_shown(self, call: Call | None) -> Call | None:
        while call and call not in self.index:
            call = call.caller
        return call

    def depth(self, call: Call | None) -> int:
        return 1 + self.depth(self.nearest_shown(call.caller)) if call else 0

    def position_of(self, call: Call | None) -> tuple[int | None, int | None]:
        """The call's index, and that of its current line."""
        if call is None:
            return None, None
        line = (self.line[call] or 0) - call.code.co_firstlineno
        listed = call.code is self.shown[0] and 0 <= line < len(self.lines)
        return self.index[call], line if listed else None

    def record(self, call: Call, parent: int | None) -> CallRecord:
        if call.code not in self.parameters:
            self.parameters[call.code] = dict(self.roles_of(call, parent is None))
        parameter = self.parameters[call.code]
        n, *pegs = (call.arguments.get(parameter.get(role, "")) for role in ROLES)
        source, target, spare = (
            self.names.get(peg, peg[:20]) if isinstance(peg, str) else None
            for peg in pegs
        )
        number = n if isinstance(n, int) and n.bit_length() < 64 else None
        return CallRecord(parent, name_of(call.code), number, source, target, spare)

    def roles_of(self, call: Call, first: bool) -> Iterator[tuple[str, str]]:
        """Each role with its parameter: by name, or by what the first call received."""
        letters = "".join(self.names)
        for name, value in reversed(call.arguments.items()):
            if type(value) is int and (role_of(name) == "n" or value == self.disks):
                yield "n", name
            elif is_peg(value, letters):
                by_value = ROLES[1 + letters.index(str(value))] if first else None
                if role := role_of(name) or by_value:
                    yield role, name
