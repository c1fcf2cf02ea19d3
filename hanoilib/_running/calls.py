"""A log of the calls and lines of one run, and where in it each move was made."""

import ast
import dis
import inspect
from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, NamedTuple

from hanoilib._running.moves import ReadMove, is_peg, moves_in
from hanoilib._running.source import calls_to, syntax_of
from hanoilib._running.stand_ins import Printed

MAX_EVENTS = 40_000

_PAUSED = (dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"])


@dataclass(eq=False)
class Call:
    code: CodeType
    caller: "Call | None"
    arguments: dict[str, object]


class Event(NamedTuple):
    kind: str  # call, resume, line, yield, return or exception
    call: Call
    line: int
    printed: int  # how many characters had been printed before it
    value: object


class CallLog:
    """A watcher for a run. A generator's resumptions belong to its first call."""

    def __init__(self) -> None:
        self.printed = Printed()
        self.events: list[Event] = []
        self._calls: dict[FrameType, Call] = {}
        self._open: list[Call] = []

    def __call__(self, frame: FrameType, kind: str, value: Any) -> None:
        if len(self.events) >= MAX_EVENTS or kind == "opcode":
            return
        code = frame.f_code
        if kind == "call":
            if frame in self._calls:
                kind = "resume"
            else:
                names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
                arguments = {name: frame.f_locals.get(name) for name in names}
                caller = self._open[-1] if self._open else None
                self._calls[frame] = Call(code, caller, arguments)
            self._open.append(self._calls[frame])
        elif kind == "return":
            self._open.pop()
            generator = code.co_flags & inspect.CO_GENERATOR
            if generator and code.co_code[frame.f_lasti] in _PAUSED:
                kind = "yield"
        call = self._calls[frame]
        self.events.append(
            Event(kind, call, frame.f_lineno, self.printed.length, value)
        )

    def until_error(self) -> list[Event]:
        """The events, without the returns that an error forced on its way out."""
        end = len(self.events)
        for index in reversed(range(end)):
            if self.events[index].kind == "line":
                break
            if self.events[index].kind == "exception":
                end = index
        return self.events[:end]


def place_moves(
    events: list[Event], moves: list[ReadMove], printed: bool, pegs: str
) -> list[int]:
    """For each move, how many events came before it: all, where that cannot be told."""
    if printed:
        lengths = [event.printed for event in events]
        return [bisect_left(lengths, move.end) for move in moves]
    wanted = [move[:2] for move in moves]
    for find in (_first_yields, _built_moves, _between_inner_calls):
        places = list(find(events, pegs))[: len(moves) + 1]
        if [move for _, move in places] == wanted:
            return [index for index, _ in places]
    return [len(events)] * len(moves)


Placed = tuple[int, tuple[object, ...]]


def _first_yields(events: list[Event], pegs: str) -> Iterator[Placed]:
    """The yielded moves, but for those that a call only passes on."""
    received: defaultdict[Call | None, deque[ReadMove]] = defaultdict(deque)
    running: list[Call | None] = [None]
    for index, event in enumerate(events):
        if event.kind in ("call", "resume"):
            running.append(event.call)
        elif event.kind in ("yield", "return"):
            running.pop()
        if event.kind == "yield":
            for move in moves_in(event.value, pegs):
                waiting = received[event.call]
                if waiting and waiting[0][:2] == move[:2]:
                    waiting.popleft()
                else:
                    yield index, move[:2]
                received[running[-1]].append(move)


def _between_inner_calls(events: list[Event], pegs: str) -> Iterator[Placed]:
    """For `before + [move] + after`: each move comes when its `before` is done."""
    ended: defaultdict[Call | None, list[tuple[int, int]]] = defaultdict(list)
    found: list[Placed] = []
    for index, event in enumerate(events):
        if event.kind == "return":
            moves = moves_in(event.value, pegs)
            place, before = next(iter(ended[event.call]), (index, 0))
            found += [(place, move[:2]) for move in moves[before : before + 1]]
            ended[event.call.caller].append((index + 1, len(moves)))
    yield from sorted(found, key=lambda placed: placed[0])


class _Builder(NamedTuple):
    """An expression such as `(source, target)`, which builds a move for a list."""

    pegs: tuple[str, ...]  # the two variables
    calls_before: int  # recursive calls to its left on the same line


def _built_moves(events: list[Event], pegs: str) -> Iterator[Placed]:
    """Where a move is written down. The caller holds this against the real moves."""
    builders: dict[CodeType, dict[int, _Builder]] = {}
    line_of: dict[Call, int] = {}
    returns: Counter[tuple[Call, int]] = Counter()
    done: set[tuple[Call, int]] = set()
    for index, event in enumerate(events):
        call = event.call
        if event.kind == "line":
            line_of[call] = event.line
        elif event.kind == "return" and call.caller in line_of:
            call = call.caller
            returns[call, line_of[call]] += 1
        else:
            continue
        if call.code not in builders:
            names = {n for n, v in call.arguments.items() if is_peg(v, pegs)}
            builders[call.code] = _builders(call.code, names)
        here = call, line_of[call]
        builder = builders[call.code].get(line_of[call])
        if builder and here not in done and returns[here] == builder.calls_before:
            done.add(here)
            yield index + 1, tuple(call.arguments[name] for name in builder.pegs)


def _builders(code: CodeType, peg_names: set[str]) -> dict[int, _Builder]:
    tree = syntax_of(code)
    recursive = calls_to(code.co_name, tree)
    builders = {}
    for node in ast.walk(tree):
        if not isinstance(node, ast.Tuple | ast.List | ast.JoinedStr | ast.Call):
            continue
        names = [
            name
            for name in ast.walk(node)
            if isinstance(name, ast.Name) and name.id in peg_names
        ]
        if len(names) == 2 and not calls_to(code.co_name, node):
            names.sort(key=lambda name: (name.lineno, name.col_offset))
            before = sum(
                call.lineno == node.lineno and call.col_offset < node.col_offset
                for call in recursive
            )
            builders[node.lineno] = _Builder(tuple(name.id for name in names), before)
    return builders
