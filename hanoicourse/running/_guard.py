"""Holds a run to its budget: a guard against accidents, and no sandbox.

A trace function counts the lines that the student's code runs, and raises Stop in
it when they are too many. It takes no thread and no signal.
"""

import dis
import gc
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, NoReturn

from hanoicourse.running._meters import Meters
from hanoicourse.running.budget import (
    BACKSTOP,
    MAX_BITS,
    MAX_BYTES,
    MAX_ITEMS,
    Budget,
    Fault,
    Outcome,
    Reason,
    Watcher,
)
from hanoicourse.running.operations import failed_operation
from hanoicourse.running.source import (
    Place,
    has_unseen_loop,
    is_blank,
    is_library,
)
from hanoicourse.running.stand_ins import Printed

LOOK_EVERY = 0.005  # seconds between looks at the clock's and the memory's limits

# Calls that do their harm before they raise anything: in a notebook, exit() asks
# the kernel to shut down.
_EXITS = {"ZMQExitAutocall.__call__", "ExitAutocall.__call__", "Quitter.__call__"}
_WAITERS = {"threading", "queue", Printed.__module__}
_HELPERS = {"Thread.start", "ThreadPoolExecutor.submit"}  # who may end a wait


class Stop(BaseException):
    """Ends a run. It is no Exception, so that `except Exception` lets it through."""


class Guard:
    """The trace function, and what it has seen of one run."""

    def __init__(
        self,
        code: CodeType | None,
        budget: Budget,
        watcher: Watcher | None,
        trusted: bool,
    ) -> None:
        self.budget, self.watcher, self.trusted = budget, watcher, trusted
        self.outermost: FrameType | None = None
        self.fault: Fault | None = None
        self.recursive: dict[CodeType, None] = {}
        self.blank: CodeType | None = None
        self.ended: Place | None = None
        self.home = code.co_filename if code else None
        # By id, since hashing code is slow. The code is held to keep its id its own.
        self.known: dict[int, tuple[bool, bool, CodeType]] = {}
        self.open_calls: Counter[int] = Counter()
        self.steps = self.depth = 0
        self.late_from = budget.steps // 2
        self.late_lines: dict[FrameType, int] = {}
        self.meters = Meters()
        self.next_look = perf_counter() + LOOK_EVERY
        self.running = self.yielded = self.importing = self.has_help = False

    def call(
        self, function: Callable[..., object], arguments: Sequence[object]
    ) -> object:
        value: object = None
        tracer, limit = sys.gettrace(), sys.getrecursionlimit()
        # Python's own limit must not be met first, inside the trace function. Nor may
        # it stay raised, or a circle in untraced code would crash the process.
        room = len(list(walk_stack(sys._getframe()))) + 2 * self.budget.depth + 500
        collects = gc.isenabled()
        self.running = True
        try:
            # Collecting the whole kernel's garbage can take longer than the budget.
            gc.disable()
            self.meters.restart()  # only now, since a collection may just have run
            sys.setrecursionlimit(room)
            sys.settrace(self.on_call)
            try:
                value = function(*arguments)
                if isinstance(value, Iterator):
                    iterator, value, self.yielded = value, [], True
                    self.drain(iterator, value)
                elif isinstance(value, range) and value[MAX_ITEMS:]:
                    self.stop("endless", None)  # no judge could go through it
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
            self.outermost = None
            self.meters.close()
            if collects:
                gc.enable()
        return value

    def outcome(self, value: object, printed: str) -> Outcome:
        return Outcome(
            value,
            printed,
            self.fault,
            tuple(self.recursive),
            self.blank,
            self.steps,
            self.meters.work,
            self.yielded,
            tuple(code for mine, _, code in self.known.values() if mine),
            self.ended,
        )

    def drain(self, iterator: Iterator[object], items: list[object]) -> None:
        """A student's endless generator runs out of steps, which shows its line."""
        frame = getattr(iterator, "gi_frame", None)
        takes_steps = frame is not None and self.owns(frame)
        for item in iterator:
            if len(items) < MAX_ITEMS:
                items.append(item)
            elif not takes_steps:
                self.stop("endless", None)
                return

    def owns(self, frame: FrameType) -> bool:
        """Whether the frame runs the student's own code."""
        code = frame.f_code
        if id(code) not in self.known:
            mine = code.co_filename == self.home or not is_library(frame)
            self.known[id(code)] = mine, mine and has_unseen_loop(code), code
            if mine and code.co_name[0].isalpha() and is_blank(code):
                self.blank = self.blank or code
        return self.known[id(code)][0]

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not self.owns(frame):
            return self.on_library_call(frame)
        code = frame.f_code
        if self.trusted and not self.depth and frame is not self.outermost:
            self.outermost, self.steps = frame, 0  # a new call, not a generator resumed
            self.meters.restart()
        self.depth += 1
        self.open_calls[id(code)] += 1
        if self.open_calls[id(code)] == 2:
            self.recursive[code] = None
        is_full = self.depth % 10 == 0 and self.meters.stack_is_full()
        if (is_full or self.depth > self.budget.depth) and not self.fault:
            self.stop("depth", self.recursive_call(frame))
        if self.known[id(code)][1]:
            frame.f_trace_opcodes = True
        if self.watcher and not self.fault:
            self.tell(self.watcher, frame, event, argument)
        return self.on_event

    def tell(self, watcher: Watcher, frame: FrameType, *event: Any) -> None:
        """The watcher is ours, so its time is not the student's."""
        began = self.meters.now()
        if watcher(frame, *event) is True:
            self.stop("endless", self.innermost(frame))
        self.meters.excused += self.meters.now() - began

    def on_library_call(self, frame: FrameType) -> Any:
        """Library code runs untraced, unless it is about to do harm or never ends."""
        name = frame.f_code.co_qualname
        if self.importing:
            return None
        if name == "_find_and_load":
            return self.pause_for_import()
        if name in _EXITS:
            self.stop("exit", self.innermost(frame))
        elif name in _HELPERS:
            self.has_help = True
        elif name == "Condition.wait" and self.waits_for_ever(frame):
            self.stop("waiting", self.innermost(frame))
        elif frame.f_code.co_flags & inspect.CO_GENERATOR and self.depth:
            if not self.fault and perf_counter() > self.next_look:
                self.look(frame)  # as in max(solve(64)), which runs no student's line
        else:
            return None
        return self.on_stopped_library if self.fault else None

    def waits_for_ever(self, frame: FrameType) -> bool:
        """Whether the student waits with no timeout, and has started no thread."""
        if self.has_help or frame.f_locals.get("timeout") is not None:
            return False
        while frame.f_back and frame.f_globals.get("__name__") in _WAITERS:
            frame = frame.f_back
        return self.owns(frame)

    def pause_for_import(self) -> Any:
        """An import may be slow the first time, through no fault of the student's."""
        self.meters.tick()
        self.meters.forget_memory()
        self.importing = True

        def on_import(frame: FrameType, event: str, argument: Any) -> Any:
            if event == "return":
                self.meters.tick(counts=False)
                self.importing = False
            return on_import

        return on_import

    def on_stopped_library(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self.halt(frame, None)

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line" or event == "opcode":
            if not self.fault:
                self.steps += 1
                if self.steps > self.late_from:
                    self.late_step(frame)
                if perf_counter() > self.next_look:
                    self.look(frame)
            if self.fault and self.running and (event == "line" or _spinning(frame)):
                self.halt(frame, self.on_event)
        elif event == "return":
            self.depth -= 1
            if not self.depth and frame.f_lineno:
                self.ended = Place(frame.f_code, frame.f_lineno)
            self.open_calls[id(frame.f_code)] -= 1
        if self.watcher and not self.fault:
            self.tell(self.watcher, frame, event, argument)
        return self.on_event

    def late_step(self, frame: FrameType) -> None:
        """Once half the budget is gone, note the topmost line that each call runs."""
        line = frame.f_lineno
        if line and line < self.late_lines.get(frame, sys.maxsize):
            if len(self.late_lines) > 2 * self.budget.depth:  # most have returned
                still_open = set(self.students_frames(frame)) & set(self.late_lines)
                self.late_lines = {each: self.late_lines[each] for each in still_open}
            self.late_lines[frame] = line
        if self.steps > self.budget.steps:
            self.stop("endless", self.loop_around(frame))

    def look(self, frame: FrameType) -> None:
        self.meters.tick(counts=not self.importing)
        numbers = [value for value in frame.f_locals.values() if type(value) is int]
        bits = max(map(int.bit_length, numbers), default=0)
        size = max(self.meters.growth() / MAX_BYTES, bits / MAX_BITS)
        spent = self.meters.work
        time = spent / self.budget.seconds
        # One slow line can use up a short budget: look once more, to find its loop.
        if size > 1 or (time > 1 and (not self.late_from or spent > Budget().seconds)):
            self.stop("size" if size > 1 else "endless", self.loop_around(frame))
        elif self.meters.wall > BACKSTOP * max(1, self.budget.seconds):
            self.stop("stalled", None)
        elif max(size, time) > 0.5:
            self.late_from = 0
        self.next_look = perf_counter() + LOOK_EVERY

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
        places, last = [], None  # of the student's code, in the traceback
        entry = error.__traceback__
        while entry:
            if self.owns(entry.tb_frame):
                places.append(Place(entry.tb_frame.f_code, entry.tb_lineno))
                last = entry
            entry = entry.tb_next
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
        if not last:
            return Fault("error", None, type(error), text[:500])
        operation = failed_operation(error, last)
        return Fault("error", place, type(error), text[:500], places[0], operation)

    def students_frames(self, frame: FrameType | None) -> list[FrameType]:
        """The student's open calls in this run, innermost first."""
        frames = []
        while frame and frame.f_code is not Guard.call.__code__:
            if self.owns(frame):
                frames.append(frame)
            frame = frame.f_back
        return frames

    def innermost(self, frame: FrameType) -> Place | None:
        frames = self.students_frames(frame)
        return Place(frames[0].f_code, frames[0].f_lineno) if frames else None

    def recursive_call(self, frame: FrameType) -> Place:
        """The line that most of the open calls wait at, outside any decorator."""
        waiting = Counter(
            Place(caller.f_code, caller.f_lineno)
            for caller in reversed(self.students_frames(frame))
            if caller.f_code.co_argcount or caller is frame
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

    def __init__(self, guard: Guard, frame: FrameType, tracer: Any) -> None:
        self.guard, self.frame, self.tracer = guard, frame, tracer

    def __del__(self) -> None:
        if self.guard.running:
            sys.settrace(self.guard.on_call)
            self.frame.f_trace = self.tracer


def _spinning(frame: FrameType) -> bool:
    """Whether the frame is at a jump: elsewhere inside a line, raising is unsafe."""
    return frame.f_code.co_code[frame.f_lasti] == dis.opmap["JUMP_BACKWARD"]
