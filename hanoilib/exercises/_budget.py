"""Runs a student's function under a budget: a guard against accidents, no sandbox.

A trace function counts the lines that the student's code runs, and raises Stop in
it when they are too many. It takes no thread and no signal.
"""

import dis
import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType, ModuleType
from typing import Any, Literal, NoReturn

from hanoilib.exercises._source import (
    Place,
    code_of,
    is_blank,
    is_library,
    jumps_on_the_spot,
)
from hanoilib.exercises._stand_ins import Printed, stand_ins

Reason = Literal["endless", "depth", "size", "exit", "input", "waiting", "error"]
Watcher = Callable[[FrameType, str, Any], None]

MAX_ITEMS = 100_000  # taken from a returned iterator
MAX_BYTES = 20_000_000  # in one value that is still growing
MAX_BITS = 200_000  # in one number: multiplying is far slower than copying
MAX_DISPLAYS = 20
SLOW_STEP = 0.001  # seconds: after such a step, the sizes of the values are looked at

# Calls that do their harm before they raise anything: in a notebook, exit() asks
# the kernel to shut down.
_EXITS = {"ZMQExitAutocall.__call__", "ExitAutocall.__call__", "Quitter.__call__"}


@dataclass
class Budget:
    """How far one run may go. It may be raised while the run goes on."""

    steps: int = 500_000
    depth: int = 500
    seconds: float = 1.0  # for steps that are slow, such as `in` on a growing list


@dataclass(frozen=True)
class Fault:
    """Why a run did not end by itself, and where in the student's code."""

    reason: Reason
    place: Place | None
    error: BaseException | None = None
    error_text: str = ""


@dataclass(frozen=True)
class Outcome:
    value: object  # an iterator's items are in a list, as far as it came
    printed: str
    fault: Fault | None
    recursive: tuple[CodeType, ...]  # the functions that ran inside themselves
    blank: CodeType | None  # a function that was called, but is not written yet
    seconds: float


class Stop(BaseException):
    """Ends a run. It is no Exception, so that `except Exception` lets it through."""


def run(
    function: Callable[..., object],
    arguments: Sequence[object],
    budget: Budget | None = None,
    watcher: Watcher | None = None,
    printed: Printed | None = None,
) -> Outcome:
    """Call the function. The watcher sees each trace event in the student's code."""
    printed = printed or Printed()
    guard = _Guard(code_of(function), budget or Budget(), watcher)
    with stand_ins(printed, guard.refuse_input):
        value = guard.call(function, arguments)
    return Outcome(
        value,
        "".join(printed.pieces),
        guard.fault,
        tuple(guard.recursive),
        guard.blank,
        perf_counter() - guard.started,
    )


class _Guard:
    """The trace function, and what it has seen of one run."""

    def __init__(
        self, code: CodeType | None, budget: Budget, watcher: Watcher | None
    ) -> None:
        self.budget, self.watcher = budget, watcher
        self.fault: Fault | None = None
        self.recursive: dict[CodeType, None] = {}
        self.blank: CodeType | None = None
        self.home = code.co_filename if code else None
        self.is_students: dict[int, bool] = {}
        self.codes_met: list[CodeType] = []  # held, so that their ids stay their own
        self.open_calls: Counter[int] = Counter()
        self.steps = self.depth = self.displays = 0
        self.largest = 0.0
        self.late_lines: dict[FrameType, int] = {}
        self.started = self.last_step = perf_counter()
        # Python's own limit must not be met first, inside the trace function.
        self.room = (sys.getrecursionlimit() - len(list(walk_stack(None)))) - 100
        self.running = False

    def call(
        self, function: Callable[..., object], arguments: Sequence[object]
    ) -> object:
        value: object = None
        tracer, limit = sys.gettrace(), sys.getrecursionlimit()
        # Python 3.12 sends opcode events only if they were asked for before settrace.
        if sys.version_info[:2] == (3, 12):
            sys._getframe().f_trace_opcodes = True
        self.started = self.last_step = perf_counter()
        self.running = True
        try:
            sys.settrace(self.on_call)
            try:
                value = function(*arguments)
                if isinstance(value, Iterator):
                    iterator, value = value, []
                    self.drain(iterator, value)
            except (KeyboardInterrupt, Stop):
                raise
            except BaseException as error:
                self.fault = self.fault or self.fault_of(error)
        except Stop:
            pass
        finally:
            self.running = False
            sys.settrace(tracer)
            sys.setrecursionlimit(limit)
            self.late_lines.clear()
        return value

    def drain(self, iterator: Iterator[object], items: list[object]) -> None:
        for item in iterator:
            items.append(item)
            if len(items) == MAX_ITEMS:
                if not self.is_running_students_code(iterator):
                    self.fault = Fault("endless", None)
                    return
                self.steps = max(self.steps, self.budget.steps - 1000)

    def is_running_students_code(self, iterator: object) -> bool:
        frame = getattr(iterator, "gi_frame", None)
        return frame is not None and self.owns(frame)

    def owns(self, frame: FrameType) -> bool:
        """Whether the frame runs the student's own code."""
        code = frame.f_code
        if id(code) not in self.is_students:
            mine = code.co_filename == self.home or not is_library(frame)
            self.is_students[id(code)] = mine
            self.codes_met.append(code)
            if mine and code.co_name.isidentifier() and is_blank(code):
                self.blank = self.blank or code
        return self.is_students[id(code)]

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not self.owns(frame):
            return self.on_library_call(frame)
        code = frame.f_code
        self.depth += 1
        self.open_calls[id(code)] += 1
        if self.open_calls[id(code)] == 2:
            self.recursive[code] = None
        if self.depth > min(self.budget.depth, self.room // 2):
            self.stop("depth", self.recursive_call(frame))
        if jumps_on_the_spot(code):  # such a loop sends no line events
            frame.f_trace = self.on_event
            frame.f_trace_opcodes = True
        if self.watcher and not self.fault:
            self.watcher(frame, event, argument)
        return self.on_event

    def on_library_call(self, frame: FrameType) -> Any:
        """Library code runs untraced, unless it is about to do harm or never ends."""
        name = frame.f_code.co_qualname
        if name in _EXITS:
            self.stop("exit", self.innermost(frame))
        elif name == "Condition.wait" and _caller(frame) in ("Queue.get", "Queue.put"):
            self.stop("waiting", self.innermost(frame))
        elif name == "display":
            self.displays += 1
            if self.displays <= MAX_DISPLAYS:
                return None
            self.stop("endless", self.innermost(frame))
        elif name == "_find_and_load":
            return self.pause_clock(perf_counter(), self.started)
        else:
            return None
        return self.on_stopped_library

    def pause_clock(self, paused: float, started: float) -> Any:
        """An import may be slow the first time, through no fault of the student's."""

        def on_import(frame: FrameType, event: str, argument: Any) -> Any:
            if event == "return":
                self.last_step = perf_counter()
                self.started = started + self.last_step - paused
            return on_import

        return on_import

    def on_stopped_library(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self.halt(frame, None)

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line" or event == "opcode":
            if not self.fault:
                self.step(frame)
            if self.fault and self.running and (event == "line" or _spinning(frame)):
                self.halt(frame, self.on_event)
        elif event == "return":
            self.depth -= 1
            self.open_calls[id(frame.f_code)] -= 1
        if self.watcher and not self.fault:
            self.watcher(frame, event, argument)
        return self.on_event

    def step(self, frame: FrameType) -> None:
        self.steps += 1
        now, budget = perf_counter(), self.budget
        if now - self.last_step > SLOW_STEP:
            size = _largest_value(frame)
            if 1 < self.largest < size:
                self.stop("size", self.loop_around(frame))
            self.largest = max(self.largest, size)
            now = perf_counter()
        self.last_step = now
        spent = now - self.started
        late = self.steps * 2 > budget.steps or spent * 2 > budget.seconds
        if late or self.largest > 1:
            line = frame.f_lineno
            if line and line < self.late_lines.get(frame, sys.maxsize):
                self.late_lines[frame] = line
            if self.steps > budget.steps or spent > budget.seconds:
                self.stop("endless", self.loop_around(frame))

    def stop(self, reason: Reason, place: Place | None) -> None:
        """From now on, every line of the student's code raises Stop."""
        self.fault = self.fault or Fault(reason, place)

    def halt(self, frame: FrameType, tracer: Any) -> NoReturn:
        frame.f_trace = _Rearm(self, frame, tracer)  # type: ignore[assignment]
        raise Stop

    def refuse_input(self, *arguments: object, **keywords: object) -> NoReturn:
        self.stop("input", self.innermost(sys._getframe()))
        raise Stop

    def fault_of(self, error: BaseException) -> Fault:
        places = [
            Place(frame.f_code, line)
            for frame, line in walk_tb(error.__traceback__)
            if self.owns(frame)
        ]
        place = places[-1] if places else None
        if isinstance(error, SystemExit):
            return Fault("exit", place)
        if isinstance(error, RecursionError):
            return Fault("depth", place)
        if isinstance(error, MemoryError):
            return Fault("size", place)
        try:
            text = str(error)  # under the budget: it may run the student's __repr__
        except Exception:
            text = ""
        return Fault("error", place, error.with_traceback(None), text)

    def students_frames(self, frame: FrameType | None) -> list[FrameType]:
        """The student's open calls in this run, innermost first."""
        frames = []
        while frame and frame.f_code is not _Guard.call.__code__:
            if self.owns(frame):
                frames.append(frame)
            frame = frame.f_back
        return frames

    def innermost(self, frame: FrameType) -> Place | None:
        frames = self.students_frames(frame)
        return Place(frames[0].f_code, frames[0].f_lineno) if frames else None

    def recursive_call(self, frame: FrameType) -> Place:
        """The line that most of the open calls wait at."""
        waiting = Counter(
            Place(caller.f_code, caller.f_lineno)
            for caller in reversed(self.students_frames(frame))
        )
        return waiting.most_common(1)[0][0]

    def loop_around(self, frame: FrameType) -> Place | None:
        """The head of the loop that does not end, wherever in it the budget ran out.

        That is the topmost line run lately, in the outermost call that ran any.
        """
        for caller in reversed(self.students_frames(frame)):
            if caller in self.late_lines:
                return Place(caller.f_code, self.late_lines[caller])
        return self.innermost(frame)


class _Rearm:
    """Turns tracing on again, so that a bare `except:` cannot swallow Stop for good.

    When a trace function raises, Python turns tracing off and then drops the frame's
    f_trace. This object is put there to be dropped.
    """

    def __init__(self, guard: _Guard, frame: FrameType, tracer: Any) -> None:
        self.guard, self.frame, self.tracer = guard, frame, tracer

    def __del__(self) -> None:
        if self.guard.running:
            sys.settrace(self.guard.on_call)
            self.frame.f_trace = self.tracer
            if self.frame.f_trace_opcodes:
                self.frame.f_trace_opcodes = True  # Python 3.13 has to be told again


def _caller(frame: FrameType) -> str:
    return frame.f_back.f_code.co_qualname if frame.f_back else ""


def _spinning(frame: FrameType) -> bool:
    """Whether the frame is at a jump: elsewhere inside a line, raising is unsafe."""
    return frame.f_code.co_code[frame.f_lasti] == dis.opmap["JUMP_BACKWARD"]


def _largest_value(frame: FrameType) -> float:
    """The size of the largest value near the frame, where 1 is the most allowed."""
    named = (frame.f_globals.get(name) for name in frame.f_code.co_names)
    values = [*frame.f_locals.values(), *named]
    largest = 0.0
    for index, value in enumerate(values):
        if isinstance(value, int):
            largest = max(largest, value.bit_length() / MAX_BITS)
        elif not isinstance(value, ModuleType) and not callable(value):
            size = sys.getsizeof(value, 0)
            largest = max(largest, size / MAX_BYTES)
            if size < 2000 and index < 100:
                values += gc.get_referents(value)
    return largest
