"""The ladder that a student's search returns, and the words that it asks about.

A student's mistake never raises here: it ends the recording, and `problem` names it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from hanoilib._internal.arguments import check_function
from hanoilib._internal.wording import counted
from hanoilib._running.budget import Budget, Outcome
from hanoilib._running.faults import in_a_sentence
from hanoilib._running.runner import Runner
from hanoilib._running.values import show
from hanoilib._running.word_list import WordList, as_words, ladder_flaw
from hanoilib.words import WordGraph

# A long list takes more than a check's budget. The larger one is for a search that
# ends on a short list, with a ladder and without.
QUICK = Budget(depth=1000)
PATIENT = Budget(steps=50_000_000, seconds=15, depth=1000)
SHORT_LIST = ["bad", "ban", "bud", "fan", "gud", "han", "man", "ute"]


@dataclass(frozen=True)
class LadderRecording:
    ladder: tuple[str, ...] | None
    asked: tuple[str, ...]
    problem: str | None


def record_ladder(
    function: Callable[..., object], start: str, goal: str, words: Iterable[str]
) -> LadderRecording:
    """Run function(start, goal, words) on the ends and the words of their length."""
    check_function(function)
    usable = frozenset(word for word in words if len(word) == len(start))
    shortest = WordGraph(usable).ladder(start, goal)
    runner = Runner(function)
    if problem := runner.wrong_parameters(["start", "goal", "words"]):
        return LadderRecording(None, (), problem.replace("`", ""))
    word_list = WordList(usable | {start, goal})
    outcome = runner.run([start, goal, word_list], budget=QUICK)
    if outcome.fault and outcome.fault.reason == "endless" and _only_slow(runner):
        word_list.asked.clear()
        outcome = runner.run([start, goal, word_list], budget=PATIENT)
    asked = tuple(word_list.asked)
    ladder = None if outcome.fault else as_words(outcome.value)
    if outcome.fault:
        problem = in_a_sentence(outcome)
    elif ladder is None:
        problem = _no_ladder(outcome, shortest)
    else:
        problem = ladder_flaw(ladder, start, goal, word_list)
        if not problem and shortest and len(ladder) > len(shortest):
            problem = (
                f"The ladder is legal, but it takes {counted(len(ladder) - 1, 'step')} "
                f"where {len(shortest) - 1} will do."
            )
    if (problem or ladder is None) and (blank := runner.not_written()):
        problem = blank.replace("`", "")
    return LadderRecording(ladder, asked, problem)


def _only_slow(runner: Runner) -> bool:
    questions = (["fan", goal, WordList(SHORT_LIST)] for goal in ("ute", "gud"))
    return not any(runner.run(question).fault for question in questions)


def _no_ladder(outcome: Outcome, shortest: list[str] | None) -> str | None:
    if outcome.value is not None:
        value = show(outcome.value).replace("`", "")
        return (
            f"The function returned {value}, which is neither a list of words nor None."
        )
    if shortest:
        steps = counted(len(shortest) - 1, "step")
        return f"The function returned None, but there is a ladder of {steps}."
    return None
