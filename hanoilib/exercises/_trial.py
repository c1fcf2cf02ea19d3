"""What every judge shares: trying a case, and turning the findings into a report."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from hanoilib._internal.move_streams import TooManyMovesError
from hanoilib._running.budget import Budget, Outcome
from hanoilib._running.faults import usual_cause, what_happened, where
from hanoilib._running.runner import Runner
from hanoilib._running.source import is_blank, name_of, source_lines
from hanoilib._running.values import code, equal, show, show_call
from hanoilib.exercises._leftovers import without_leftovers
from hanoilib.exercises._recursion import WithoutInnerCalls
from hanoilib.exercises._report import Report, Verdict

REPAIR = "# repair me"  # in a function that is handed out broken: no cause is given

Arguments = Sequence[object] | Callable[[], Sequence[object]]  # or what makes them
Verify = Callable[[Outcome], None]
Mistakes = Mapping[Callable[..., object], str]
Seen = Callable[[Sequence[object], Outcome], object]


def result(arguments: Sequence[object], outcome: Outcome) -> object:
    """What a run gave: its value, and if it has none, the words that it printed."""
    return outcome.value, outcome.printed.split() if outcome.value is None else []


class Wrong(Exception):
    """Raised by a judge. `saw` is the rest of a sentence that begins with the call."""

    def __init__(
        self, saw: str, cause: str = "", picture: str = "", caption: str = ""
    ) -> None:
        self.saw, self.cause = saw, cause
        self.picture, self.caption = picture, caption
        self.call = self.given = self.where = ""


class Trial(Runner):
    """One student's function, in the hands of one judge."""

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        self.remarks: list[str] = []
        self.cases = 0
        self._gave_up = False
        self._recursed: list[tuple[Arguments, Verify]] = []

    def case(
        self,
        arguments: Arguments,
        verify: Verify,
        given: str = "",
        explain: Callable[[Outcome], str] | None = None,
        large: bool = False,
    ) -> None:
        """Try one case twice, and raise Wrong unless it is right.

        `verify` raises Wrong for a wrong answer. `explain` may name the cause of a
        run that did not end by itself. `given` describes what the call does not show.
        A function that was slow on the small cases need not finish a `large` one.
        """
        fresh = arguments if callable(arguments) else lambda: deepcopy(arguments)

        def flaw(outcome: Outcome) -> Wrong | None:
            if outcome.fault:
                cause = explain(outcome) if explain else ""
                wrong = Wrong(
                    what_happened(outcome), cause or usual_cause(outcome.fault)
                )
                wrong.where = where(outcome.fault)
                return wrong
            try:
                verify(outcome)
            except Wrong as wrong:
                return wrong
            return None

        if large and self._gave_up:
            return
        excused = large and self._is_slow()
        outcome = self.run(fresh(), budget=Budget() if excused else None)
        if excused and outcome.fault and outcome.fault.reason == "endless":
            self._give_up(fresh(), given)
            return
        first = flaw(outcome)
        wrong = first or (None if excused else flaw(self.run(fresh())))
        if not wrong:
            self.cases += 1
            if outcome.recursive:
                self._recursed.append((arguments, verify))
            return
        if not first:
            wrong.saw = f"was right the first time, but the second time it {wrong.saw}"
            wrong.cause = _state_cause("a global variable or a default argument")
        if not self._ran_away:
            for name, function in without_leftovers(self.function):
                trial = Trial(function)
                trial._ran_away = True
                if not flaw(trial.run(fresh())) and flaw(trial.run(fresh())):
                    wrong.cause = _state_cause(name)
                    break
        wrong.call, wrong.given = show_call(self.name, fresh()), given
        raise wrong

    def expect(
        self,
        arguments: Sequence[object],
        answer: object,
        cause: Callable[[object], str] = lambda value: "",
        given: str = "",
        explain: Callable[[Outcome], str] | None = None,
        large: bool = False,
    ) -> None:
        """A case with one right answer. `cause` may name the slip behind another."""

        def verify(outcome: Outcome) -> None:
            value = outcome.value
            if not equal(value, answer):
                raise Wrong(
                    f"returned {show(value)}, but the answer is {show(answer)}.",
                    cause(value) or missing_return(outcome),
                )

        self.case(arguments, verify, given, explain, large)

    def expect_if_quick(
        self,
        arguments: Sequence[object],
        answer: object,
        cause: Callable[[object], str],
    ) -> None:
        """A case so large that only a quick method can finish it, and none has to."""
        if self._gave_up:
            return
        fault = self.run(arguments, budget=Budget()).fault
        if fault and (fault.reason != "error" or fault.error is TooManyMovesError):
            self._give_up(arguments)
        else:
            self.expect(arguments, answer, cause)

    def mistake(
        self, mistakes: Mistakes, calls: Iterable[Arguments], seen: Seen = result
    ) -> str:
        """The text of the first wrong solution that acts like this one in every call.

        `seen(arguments, outcome)` picks what is compared of a run that has ended.
        Runs that raise must raise the same error, and runaways run away alike.
        """
        for arguments in calls:
            mistakes = self.alike(mistakes, arguments, seen)
        return next(iter(mistakes.values()), "")

    def alike(
        self,
        mistakes: Mistakes,
        arguments: Arguments,
        seen: Seen,
        same: Callable[[Any, Any], bool] = equal,
    ) -> dict[Callable[..., object], str]:
        """Those of the wrong solutions that act like this one in one call."""

        def behaviour(runner: Runner) -> tuple[object, object]:
            given = _fresh(arguments)
            outcome = runner.glance(given)
            if fault := outcome.fault:
                reason = "endless" if fault.reason == "size" else fault.reason
                return (reason, fault.error, fault.error_text), None
            return None, seen(given, outcome)

        def acts_alike(function: Callable[..., object]) -> bool:
            their_fault, theirs = behaviour(Runner(function))
            return fault == their_fault and (bool(fault) or same(mine, theirs))

        if not mistakes:
            return {}
        fault, mine = behaviour(self)
        return {each: text for each, text in mistakes.items() if acts_alike(each)}

    def demand_recursion(self) -> None:
        """After the cases: raise Wrong unless a recursion did some of the work."""
        if not self.recursive:
            raise Wrong(
                "gives the right answers, but this exercise asks for a recursion.",
                "It never calls itself, nor a function of yours that does.",
            )
        if self._recursed and not any(map(self._needs_recursion, self._recursed)):
            raise Wrong(
                "gives the right answers, but not by recursion.",
                "The answers stay the same when its recursive calls are left out. "
                "Let the call for the smaller job do that part of the work.",
            )

    def _needs_recursion(self, case: tuple[Arguments, Verify]) -> bool:
        arguments, verify = case
        with closing(WithoutInnerCalls(list(self.recursive))) as watcher:
            outcome = self.run(_fresh(arguments), watcher)
        if outcome.fault or outcome.recursive:
            return True
        try:
            verify(outcome)
        except (Wrong, TypeError):
            return True
        return False

    def forbid_recursion(self) -> None:
        """After the cases: raise Wrong if any function of the student's recursed."""
        for function in self.recursive:
            raise Wrong(
                "gives the right answers, but this exercise asks for no recursion.",
                f"`{name_of(function)}` is called from inside itself. Use a loop.",
            )

    def _give_up(self, arguments: Sequence[object], given: str = "") -> None:
        self._gave_up = True
        stopped = (
            f"It is too slow for {show_call(self.name, arguments)}, and was stopped."
        )
        parts = stopped, given, "Is there a way with less work?"
        self.remark(" ".join(filter(None, parts)))

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)


@dataclass(frozen=True)
class Judge:
    parameters: tuple[str, ...]
    judge: Callable[[Trial], None]


EXERCISES: dict[str, Judge] = {}


def exercise(name: str, *parameters: str) -> Callable[[Callable[[Trial], None]], None]:
    """Make the decorated function the judge of an exercise."""

    def register(judge: Callable[[Trial], None]) -> None:
        EXERCISES[name] = Judge(parameters, judge)

    return register


def judge(exercise: Judge, function: Callable[..., object]) -> Report:
    trial = Trial(function)
    if trial.code and is_blank(trial.code):
        trial.blank = trial.code
        return Report(Verdict.NOT_ATTEMPTED, [trial.not_written() or ""])
    if problem := trial.wrong_parameters(exercise.parameters):
        return Report(Verdict.WRONG, [problem])
    try:
        exercise.judge(trial)
    except Wrong as wrong:
        if blank := trial.not_written():
            return Report(Verdict.NOT_ATTEMPTED, [blank])
        saw = f"{wrong.call or code(trial.name)} {wrong.saw}"
        paragraphs = [saw, wrong.given, wrong.where]
        if wrong.cause and trial.code and REPAIR in "".join(source_lines(trial.code)):
            wrong.cause = ""
            paragraphs.append(
                "The cause is yours to find. If you get stuck, delete the comment "
                f"`{REPAIR}`, and run the function's cell and this one again."
            )
        return Report(
            Verdict.WRONG, paragraphs, wrong.picture, wrong.caption, cause=wrong.cause
        )
    cases = "the check" if trial.cases == 1 else f"all {trial.cases} cases"
    verdict = Verdict.REMARK if trial.remarks else Verdict.RIGHT
    return Report(verdict, [f"`{trial.name}` passed {cases}."], remarks=trial.remarks)


def missing_return(outcome: Outcome) -> str:
    """The cause, if the function gave nothing back."""
    if outcome.value is not None:
        return ""
    if outcome.printed.strip():
        return "It prints, but printing does not hand a value back: use `return`."
    return "A function gives `None` when it ends without a `return` with a value."


def _fresh(arguments: Arguments) -> Sequence[object]:
    return arguments() if callable(arguments) else deepcopy(arguments)


def _state_cause(holder: str) -> str:
    return (
        f"Something is left over from an earlier call, in {holder}. It is made only "
        "once, so the second call differs from the first. Make it anew inside the "
        "function each time that you start."
    )
