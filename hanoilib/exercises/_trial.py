"""What every judge shares: trying a case, and turning the findings into a report."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from types import CodeType

from hanoilib.exercises._budget import Budget, Outcome, Watcher, run
from hanoilib.exercises._faults import usual_cause, what_happened, where
from hanoilib.exercises._leftovers import without_leftovers
from hanoilib.exercises._report import Report, Verdict
from hanoilib.exercises._source import code_of, is_blank, name_of
from hanoilib.exercises._stand_ins import Printed
from hanoilib.exercises._wording import show, show_call

Verify = Callable[[Outcome], None]


class Wrong(Exception):
    """Raised by a judge. `saw` is the rest of a sentence that begins with the call."""

    def __init__(
        self, saw: str, cause: str = "", picture: str = "", caption: str = ""
    ) -> None:
        self.saw, self.cause = saw, cause
        self.picture, self.caption = picture, caption
        self.call = self.given = self.where = ""


class Trial:
    """One student's function, in the hands of one judge."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        self.code = code_of(function)
        self.name = (
            name_of(self.code).replace("your function", "f") if self.code else "f"
        )
        self.remarks: list[str] = []
        self.cases = 0
        self.recursive: dict[CodeType, None] = {}
        self.blank: CodeType | None = None
        self._seconds = Budget.seconds

    def run(
        self,
        arguments: Sequence[object],
        watcher: Watcher | None = None,
        printed: Printed | None = None,
        budget: Budget | None = None,
    ) -> Outcome:
        """Call the function once, and judge nothing."""
        budget = budget or Budget(seconds=self._seconds)
        outcome = run(self.function, arguments, budget, watcher, printed)
        if outcome.fault:  # a runaway is waited for once, not at every later look
            self._seconds = max(0.1, self._seconds - outcome.seconds)
        self.recursive |= dict.fromkeys(outcome.recursive)
        self.blank = self.blank or outcome.blank
        if outcome.fault and isinstance(outcome.fault.error, NotImplementedError):
            self.blank = outcome.fault.place.code if outcome.fault.place else self.code
        return outcome

    def case(
        self,
        arguments: Sequence[object] | Callable[[], Sequence[object]],
        verify: Verify,
        given: str = "",
        explain: Callable[[Outcome], str] | None = None,
    ) -> None:
        """Try one case twice, and raise Wrong unless it is right both times.

        `verify` raises Wrong for a wrong answer. `explain` may name the cause of a
        run that did not end by itself. `given` describes what the call does not show.
        """
        fresh = arguments if callable(arguments) else lambda: deepcopy(arguments)

        def attempt(trial: Trial) -> Wrong | None:
            outcome = trial.run(fresh())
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

        first = attempt(self)
        wrong = first or attempt(self)
        if not wrong:
            self.cases += 1
            return
        if not first:
            wrong.saw = f"was right the first time, but the second time it {wrong.saw}"
            wrong.cause = _state_cause("a global variable or a default argument")
        if self._seconds > 0.1:
            for name, function in without_leftovers(self.function):
                trial = Trial(function)
                trial._seconds = 0.1
                if not attempt(trial) and attempt(trial):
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
    ) -> None:
        """A case with one right answer. `cause` may name the slip behind another."""

        def verify(outcome: Outcome) -> None:
            value = outcome.value
            if not _same(value, answer):
                raise Wrong(
                    f"returned {show(value)}, but the answer is {show(answer)}.",
                    cause(value) or missing_return(outcome),
                )

        self.case(arguments, verify, given, explain)

    def finishes(self, arguments: Sequence[object]) -> bool:
        """Whether a large case ends within the budget. A slow answer may be right."""
        fault = self.run(arguments).fault
        return not fault or fault.reason not in ("endless", "depth")

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def not_written(self) -> str | None:
        """Says so, if the function or one that it has called is still blank."""
        if self.blank is None:
            return None
        if self.blank is self.code:
            return f"Write the body of `{self.name}`, and run its cell again."
        return (
            f"`{self.name}` calls `{name_of(self.blank)}`, which is still blank. "
            "Write that one first, and run its cell again."
        )

    def wrong_parameters(self, parameters: Sequence[str]) -> str | None:
        """Says so, if the function cannot be called with these arguments."""
        try:
            inspect.signature(self.function).bind(*parameters)
        except TypeError:
            return (
                f"It is called as `{self.name}({', '.join(parameters)})`, "
                "but the parameters on its `def` line do not fit that call."
            )
        except ValueError:  # some built-in functions have no signature
            pass
        return None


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
