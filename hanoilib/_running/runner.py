"""Calls one student's function again and again, each time under a budget."""

import inspect
from collections.abc import Callable, Sequence
from types import CodeType

from hanoilib._running.budget import Budget, Outcome, Watcher, run
from hanoilib._running.faults import in_a_sentence
from hanoilib._running.source import code_of, name_of
from hanoilib._running.stand_ins import Printed

# A function that is slow, but does finish, gets a larger budget for the next case.
HEADROOM = 20  # times the steps of its longest run so far
MOST_BUDGETS = 10
GLANCE = Budget(steps=40_000, seconds=0.2)


class Runner:
    """One student's function, and what its runs so far have shown."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        self.code = code_of(function)
        self.name = name_of(self.code) if self.code else "f"
        self.recursive: dict[CodeType, None] = {}
        self.blank: CodeType | None = None
        self._most_steps, self._most_seconds = 0, 0.0  # in a run that ended
        self._ran_away = False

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

    def glance(self, arguments: Sequence[object]) -> Outcome:
        """A run for evidence, not for a verdict: a runaway is not waited for long."""
        return self.run(arguments, budget=GLANCE)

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


def result_of(
    function: Callable[..., object], *arguments: object, budget: Budget | None = None
) -> object:
    """For a view: the function's result, or a ValueError that says why there is none.

    An iterator's items come in a list.
    """
    outcome = run(function, arguments, budget or Budget())
    if outcome.fault:
        raise ValueError(in_a_sentence(outcome))
    return outcome.value
