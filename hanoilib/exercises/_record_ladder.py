"""The ladder that a student's search returns, and the words that it asks about."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import perf_counter

from hanoilib._graph import WordGraph
from hanoilib.exercises._budget import Budget, Outcome
from hanoilib.exercises._faults import in_a_sentence
from hanoilib.exercises._trial import Trial
from hanoilib.exercises._word_list import WordList, as_words, ladder_flaw
from hanoilib.exercises._wording import count, show

MAX_ASKED = 20_000

# A search earns more of the budget with each new word that it reaches. So one that
# makes headway gets through a long list, and one that goes in circles ends soon.
STEPS_PER_WORD = 5000
SECONDS_PER_WORD = 0.001
MAX_SECONDS_WITHOUT_A_NEW_WORD = 1.6


@dataclass(frozen=True)
class LadderRecording:
    ladder: tuple[str, ...] | None
    asked: tuple[str, ...]
    problem: str | None


def record_ladder(
    function: Callable[..., object], start: str, goal: str, words: Iterable[str]
) -> LadderRecording:
    """Run function(start, goal, words) on the ends and the words of their length."""
    if not callable(function):
        raise TypeError("Give the function itself, with no brackets after its name.")
    usable = frozenset(word for word in words if len(word) == len(start))
    shortest = WordGraph(usable).ladder(start, goal)
    word_list = WordList(usable | {start, goal})
    budget = Budget(depth=2000)
    asked: list[str] = []
    reached: set[str] = set()

    def on_ask(word: str) -> None:
        if len(asked) < MAX_ASKED:
            asked.append(word)
        if word not in reached:
            reached.add(word)
            budget.steps += STEPS_PER_WORD
            budget.seconds = min(
                Budget.seconds + len(reached) * SECONDS_PER_WORD,
                perf_counter() - started + MAX_SECONDS_WITHOUT_A_NEW_WORD,
            )

    trial = Trial(function)
    if problem := trial.wrong_parameters(["start", "goal", "words"]):
        return LadderRecording(None, (), problem.replace("`", ""))
    word_list.on_ask, started = on_ask, perf_counter()
    outcome = trial.run([start, goal, word_list], budget=budget)
    ladder = None if outcome.fault else as_words(outcome.value)
    if outcome.fault:
        problem = in_a_sentence(outcome)
    elif ladder is None:
        problem = _no_ladder(outcome, shortest)
    else:
        problem = ladder_flaw(ladder, start, goal, word_list)
        if not problem and shortest and len(ladder) > len(shortest):
            problem = (
                f"The ladder is legal, but it takes {count(len(ladder) - 1, 'step')} "
                f"where {len(shortest) - 1} will do."
            )
    if (problem or ladder is None) and (blank := trial.not_written()):
        problem = blank.replace("`", "")
    return LadderRecording(ladder, tuple(asked), problem)


def _no_ladder(outcome: Outcome, shortest: list[str] | None) -> str | None:
    if outcome.value is not None:
        value = show(outcome.value).replace("`", "")
        return (
            f"The function returned {value}, which is neither a list of words nor None."
        )
    if shortest:
        steps = count(len(shortest) - 1, "step")
        return f"The function returned None, but there is a ladder of {steps}."
    return None
