"""The one recording of a run: its calls, and how things stood at each moment.

A student's mistake never raises here. It ends the recording, which says what it was.
"""

import dis
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from hanoicourse.running._caches import watched_caches
from hanoicourse.running.budget import Budget, Outcome
from hanoicourse.running.printer import Printer, written
from hanoicourse.running.runner import Runner
from hanoicourse.running.source import code_of, variables_of
from hanoicourse.running.stand_ins import Printed

MOST_CALLS = 2000
MOST_MOMENTS = 40_000  # from half of them on, lines are no longer noted
MOST_WORK = 1_600_000  # of the printer, and likewise
ROOM = 70  # characters for one value, roughly
BUDGET = Budget(seconds=3, depth=1000)  # as deep as Python itself goes

Kind = Literal[
    "start", "call", "hit", "line", "print", "yield", "resume",
    "return", "error", "raise", "end",
]  # fmt: skip
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


@dataclass(eq=False)
class RecordedCall:
    number: int
    code: CodeType
    caller: "RecordedCall | None"
    given: Mapping[str, object]  # by parameter; these objects may have changed since
    arguments: Mapping[str, str]  # the same, as they were and as a call writes them
    began: int  # the time of its first moment
    space: Mapping[str, object]  # its global variables, which may have changed too
    ending: "Moment | None" = None  # a return, a raise or a hit
    inner: list["RecordedCall"] = field(default_factory=list)
    yielded: list[object] = field(default_factory=list)


class Stack(NamedTuple):
    """The top call, on those below it. Moments share what they have in common."""

    call: RecordedCall
    line: int | None
    below: "Stack | None"
    depth: int


class Moment(NamedTuple):
    """A call that yields, returns or raises is still on the stack. A hit never is."""

    time: int
    kind: Kind
    call: RecordedCall | None = None
    stack: Stack | None = None
    variables: tuple[tuple[str, str], ...] = ()  # of the top call
    printed: int = 0  # how many characters had been printed
    text: str = ""  # what was handed over, printed or raised
    value: object = None
    below: tuple[tuple[str, str], ...] = ()  # the caller's variables, as a call leaves


class Recording(NamedTuple):
    calls: Sequence[RecordedCall]
    moments: Sequence[Moment]  # from a start to an end
    outcome: Outcome
    whole: bool  # False if the run went on past the limits above


def record(runner: Runner, arguments: Sequence[object]) -> Recording:
    """Call the function once. The runner puts back whatever it changes."""
    recorder = _Recorder()
    with watched_caches(recorder.hit):
        outcome = runner.run(arguments, recorder, recorder.printed, BUDGET)
    return recorder.finish(outcome)


class _Recorder:
    """A watcher for a run. A comprehension is part of the call that it runs in."""

    def __init__(self) -> None:
        self.printed = Printed()
        self.printer = Printer()
        self.calls: list[RecordedCall] = []
        self.moments = [Moment(0, "start")]
        self.whole = True
        self.stack: Stack | None = None
        self.frames: list[FrameType] = []  # those of the stack
        self.paused: dict[FrameType, RecordedCall] = {}
        self.codes: set[CodeType | None] = set()
        self.errors: dict[int, Moment] = {}  # where each was first seen, by its id
        self.error: Moment | None = None  # the latest
        self.thrown = False  # whether the last event was an error
        self.pieces_seen = 0

    def __call__(self, frame: FrameType, event: str, value: Any) -> bool:
        """True ends the run: the recording is full."""
        if self.whole and event != "opcode" and _is_function(frame.f_code):
            self.notice(frame, event, value)
        return not self.whole

    def write(self, value: object) -> str:
        return self.printer.write(value, ROOM)

    def notice(self, frame: FrameType, event: str, value: Any) -> None:
        self.notice_printing()
        thrown, self.thrown = self.thrown, False
        if event == "call":
            self.enter(frame)
        elif self.stack is None or frame is not self.frames[-1]:
            return
        elif event == "return":
            self.leave(frame, value, thrown)
        elif event == "exception":
            self.notice_error(frame, value[1])
        elif frame.f_lineno != self.stack.line:
            self.stack = self.stack._replace(line=frame.f_lineno)
            if self.fullness() < 0.5:
                self.note("line")

    def enter(self, frame: FrameType) -> None:
        resumed = self.paused.pop(frame, None)
        call = resumed or self.begin(frame.f_code, frame.f_locals, frame.f_globals)
        if call:
            depth = len(self.frames) + 1
            self.stack = Stack(call, frame.f_lineno, self.stack, depth)
            self.frames.append(frame)
            self.note("resume" if resumed else "call")

    def leave(self, frame: FrameType, value: object, thrown: bool) -> None:
        """Python reports a yield, a return and an error's way out in the same way."""
        assert self.stack
        call = self.stack.call
        last = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if last in ("YIELD_VALUE", "RESUME") and not thrown:
            self.paused[frame] = call
            call.yielded.append(value)
            self.note("yield", self.write(value), value)
        elif last.startswith("RETURN") or not self.error:
            call.ending = self.note("return", self.write(value), value)
        else:
            call.ending = self.note("raise", self.error.text)
        self.stack = self.stack.below
        self.frames.pop()

    def hit(
        self,
        function: Callable[..., object],
        arguments: Sequence[object],
        keywords: Mapping[str, object],
        answer: object,
    ) -> None:
        code = code_of(function)
        if not self.whole or not code or code not in self.codes:
            return
        self.notice_printing()
        bound = inspect.signature(function).bind_partial(*arguments, **keywords)
        bound.apply_defaults()
        call = self.begin(code, bound.arguments, {})
        if call:
            call.ending = self.note("hit", self.write(answer), answer, call)

    def begin(
        self, code: CodeType, values: Mapping[str, Any], space: Mapping[str, object]
    ) -> RecordedCall | None:
        if len(self.calls) == MOST_CALLS:
            self.whole = False
            return None
        caller = self.stack.call if self.stack else None
        arguments = _arguments(code, values, self.write)
        given = {name: values[name] for name in arguments}
        number, time = len(self.calls), len(self.moments)
        self.calls.append(
            RecordedCall(number, code, caller, given, arguments, time, space)
        )
        self.codes.add(code)
        if caller:
            caller.inner.append(self.calls[-1])
        return self.calls[-1]

    def notice_printing(self) -> None:
        pieces = self.printed.pieces[self.pieces_seen :]
        if pieces:
            self.pieces_seen += len(pieces)
            if self.stack and any(pieces):
                self.note("print", "".join(pieces))

    def notice_error(self, frame: FrameType, error: BaseException) -> None:
        assert self.stack
        self.thrown = True
        self.stack = self.stack._replace(line=frame.f_lineno)
        at = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if isinstance(error, StopIteration) and at.endswith(("_ITER", "SEND", "_FOR")):
            return  # that is only how a loop learns that it is over
        if id(error) not in self.errors:
            self.errors[id(error)] = self.note("error", type(error).__name__, error)
        self.error = self.errors[id(error)]

    def note(
        self,
        kind: Kind,
        text: str = "",
        value: object = None,
        call: RecordedCall | None = None,
    ) -> Moment:
        time, stack, printed = len(self.moments), self.stack, self.printed.length
        call = call or (stack.call if stack else None)
        variables = self.variables(self.frames[-1]) if stack else ()
        leaves = kind in ("return", "yield", "raise") and len(self.frames) > 1
        below = (
            self.variables(self.frames[-2]) if leaves and self.fullness() < 0.5 else ()
        )
        self.moments.append(
            Moment(time, kind, call, stack, variables, printed, text, value, below)
        )
        self.whole = self.fullness() <= 1
        return self.moments[-1]

    def fullness(self) -> float:
        return max(len(self.moments) / MOST_MOMENTS, self.printer.work / MOST_WORK)

    def variables(self, frame: FrameType) -> tuple[tuple[str, str], ...]:
        """Its own, and then those that it shares with a function around it."""
        code, values = frame.f_code, frame.f_locals
        shared = [name for name in code.co_freevars if not callable(values.get(name))]
        names = [name for name in (*variables_of(code), *shared) if name in values]
        return tuple((name, self.write(values[name])) for name in names)

    def finish(self, outcome: Outcome) -> Recording:
        """A run that did not end by itself is left standing where it went wrong."""
        moments, last = self.moments, self.moments[-1]
        if self.whole and not outcome.fault:
            text = written(outcome.value, ROOM)
            last = Moment(0, "end", printed=self.printed.length, text=text)
        elif self.whole and last.kind == "raise" and self.error:
            last = self.error
            del moments[last.time :]
        elif self.stack and last.stack and last.stack.call is not self.stack.call:
            last = Moment(0, "end", self.stack.call, self.stack, (), last.printed)
        time = len(moments)
        calls = [call for call in self.calls if call.began < time]
        for call in calls:
            call.inner = [inner for inner in call.inner if inner.began < time]
            call.ending = (
                call.ending if call.ending and call.ending.time < time else None
            )
        moments.append(last._replace(time=time, kind="end"))
        return Recording(calls, moments, outcome, self.whole)


def _is_function(code: CodeType) -> bool:
    """Not a comprehension, nor the body of a class."""
    is_optimized = code.co_flags & inspect.CO_OPTIMIZED
    return bool(is_optimized) and code.co_name not in _COMPREHENSIONS


def _arguments(
    code: CodeType, values: Mapping[str, Any], write: Callable[[object], str]
) -> dict[str, str]:
    """For each parameter, what stands for it between the brackets of the call."""
    names, star, stars = inspect.getargs(code)
    by_place, by_name = names[: code.co_argcount], names[code.co_argcount :]
    found = {name: write(values[name]) for name in by_place if name in values}
    if star and values[star]:
        found[star] = write(list(values[star]))[1:-1]
    found |= {n: f"{n}={write(values[n])}" for n in by_name if n in values}
    if stars and values[stars]:
        found[stars] = ", ".join(f"{k}={write(v)}" for k, v in values[stars].items())
    return found
