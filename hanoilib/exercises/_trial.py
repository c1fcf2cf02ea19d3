"""What every judge shares: trying a case, and turning the findings into a report."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass

from hanoilib._internal.move_streams import TooManyMovesError
from hanoilib._running.budget import Budget, Outcome
from hanoilib._running.faults import usual_cause, what_happened, where
from hanoilib._running.runner import Runner
from hanoilib._running.source import is_blank
from hanoilib._running.values import show, show_call
from hanoilib.exercises._leftovers import without_leftovers
from hanoilib.exercises._report import Report, Verdict

Verify = Callable[[Outcome], None]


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

    def case(
        self,
        arguments: Sequence[object] | Callable[[], Sequence[object]],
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
            if not _same(value, answer):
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
class Exercise:
    parameters: tuple[str, ...]
    judge: Callable[[Trial], None]


EXERCISES: dict[str, Exercise] = {}


def exercise(name: str, *parameters: str) -> Callable[[Callable[[Trial], None]], None]:
    """Make the decorated function the judge of an exercise."""

    def register(judge: Callable[[Trial], None]) -> None:
        EXERCISES[name] = Exercise(parameters, judge)

    return register


def judge(exercise: Exercise, function: Callable[..., object]) -> Report:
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
        paragraphs = [
            f"{wrong.call} {wrong.saw}",
            wrong.given,
            wrong.where,
            wrong.cause,
        ]
        return Report(Verdict.WRONG, paragraphs, wrong.picture, wrong.caption)
    cases = "the check" if trial.cases == 1 else f"all {trial.cases} cases"
    verdict = Verdict.REMARK if trial.remarks else Verdict.RIGHT
    return Report(verdict, [f"`{trial.name}` passed {cases}.", *trial.remarks])


def missing_return(outcome: Outcome) -> str:
    """The cause, if the function gave nothing back."""
    if outcome.value is not None:
        return ""
    if outcome.printed.strip():
        return "It prints, but printing does not hand a value back: use `return`."
    return "A function gives `None` when it ends without a `return` with a value."


def _same(value: object, answer: object) -> bool:
    """Equal, and of the same kind: 7.0 and True do not pass for 7 and 1."""
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        value = value.item()  # type: ignore[attr-defined]
    return type(value) is type(answer) and value == answer


def _state_cause(holder: str) -> str:
    return (
        f"Something is left over from an earlier call, in {holder}. It is made only "
        "once, so the second call differs from the first. Make it anew inside the "
        "function each time that you start."
    )
