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

# A function that is slow, but does finish, gets a larger budget for the next case.
HEADROOM = 20  # times the steps of its longest run so far
MOST_BUDGETS = 10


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
        self.name = name_of(self.code) if self.code else "f"
        self.remarks: list[str] = []
        self.cases = 0
        self.recursive: dict[CodeType, None] = {}
        self.blank: CodeType | None = None
        self._most_steps, self._most_seconds = 0, 0.0  # in a run that ended
        self._ran_away = self._gave_up = False

    def run(
        self,
        arguments: Sequence[object],
        watcher: Watcher | None = None,
        printed: Printed | None = None,
        budget: Budget | None = None,
    ) -> Outcome:
        """Call the function once, and judge nothing."""
        budget = budget or self._budget()
        outcome = run(self.function, arguments, budget, watcher, printed)
        if not outcome.fault:
            self._most_steps = max(self._most_steps, outcome.steps)
            self._most_seconds = max(self._most_seconds, outcome.seconds)
        elif outcome.fault.reason in ("endless", "size"):
            self._ran_away = True
        self.recursive |= dict.fromkeys(outcome.recursive)
        self.blank = self.blank or outcome.blank
        if outcome.fault and outcome.fault.error is NotImplementedError:
            self.blank = outcome.fault.place.code if outcome.fault.place else self.code
        return outcome

    def _budget(self) -> Budget:
        usual = Budget()
        if self._ran_away:  # a runaway is waited for once, not at every later look
            steps = max(usual.steps // 10, 2 * self._most_steps)
        else:
            steps = max(usual.steps, HEADROOM * self._most_steps)
        steps = min(steps, MOST_BUDGETS * usual.steps)
        # A function that is known to be slow must not fail for a busy computer.
        patience = 3 if steps > usual.steps else 1
        return Budget(steps, patience * usual.seconds * steps / usual.steps)

    def _is_slow(self) -> bool:
        steps, seconds, _ = Budget()
        return (
            HEADROOM * max(self._most_steps / steps, self._most_seconds / seconds) > 1
        )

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
        # list(solve(64)) refuses at once.
        if fault and (fault.reason != "error" or "for a list" in fault.error_text):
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
        called = f"It is called as `{self.name}({', '.join(parameters)})`, but "
        try:
            inspect.signature(self.function).bind(*parameters)
        except TypeError:
            return called + "the parameters on its `def` line do not fit that call."
        except ValueError:  # some built-in functions have no signature
            return None
        names = self.parameters()[: len(parameters)]
        # A tower's pegs may come in any order.
        if (
            "source" not in names
            and names != [*parameters]
            and {*names} == {*parameters}
        ):
            return called + "its `def` line has those parameters in another order."
        return None

    def parameters(self) -> list[str]:
        try:
            return list(inspect.signature(self.function).parameters)
        except ValueError:
            return []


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
