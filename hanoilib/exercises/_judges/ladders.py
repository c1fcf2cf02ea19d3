"""Exercises on word ladders."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from hanoilib._internal.wording import counted
from hanoilib._running.budget import Outcome
from hanoilib._running.values import arrows, show
from hanoilib._running.word_list import WordList, as_words, ladder_flaw
from hanoilib.draw._ladder import ladders_svg
from hanoilib.exercises._judges._cases import (
    CHILDREN,
    CROWD,
    LADDERS,
    described,
    is_large,
)
from hanoilib.exercises._judges._collections import compare
from hanoilib.exercises._judges._search_causes import (
    marks_late,
    why_endless,
    why_too_long,
)
from hanoilib.exercises._trial import Trial, Wrong, exercise, missing_return
from hanoilib.words import WordGraph, letters_changed

Shortest = list[str] | None

_NEVER_RETURNED = (
    "This is the smallest case. Does the search ever see that it is at the goal? If "
    "so, does it `return` the answer?"
)


@exercise("children", "word", "words")
def children(trial: Trial) -> None:
    def case(word: str, text: str) -> None:
        words = text.split()
        verify = partial(verify_children, word, words, WordGraph(words).children(word))
        trial.case(
            [word, WordList(words)], verify, described(words), large=is_large(words)
        )

    for word, text in CHILDREN:
        case(word, text)
    try:
        case("fan", "fan fans man mans")
    except Wrong as wrong:
        trial.remark(
            f"Only words of other lengths trip it: {wrong.call} {wrong.saw}"
            " A child is as long as its parent."
        )


def verify_children(
    word: str, words: Collection[str], answer: list[str], outcome: Outcome
) -> None:
    def too_many(child: str) -> str:
        if child == word:
            return (
                "A word is not its own child: the new letter must differ from the old."
            )
        changed = letters_changed(word, child)
        if changed is None:
            return "A child is as long as its parent."
        if changed > 1:
            return f"It differs from {word} in {changed} letters, and a child in one."
        if child in words:
            return "That word has been seen already, so it is no new child."
        return "It is not in the list that the function was given as a parameter."

    def too_few(child: str) -> str:
        place = next(i for i, letter in enumerate(child) if letter != word[i])
        got = list(outcome.value)  # type: ignore[call-overload]
        if not child[place].isascii():
            return "The alphabet seems to lack å, ä or ö, which Swedish has after z."
        if any(other[place] != word[place] for other in got):
            return f"Other letters work in that place. Is {child[place]} ever tried?"
        question = (
            f"That child has {child[place]} as letter {place + 1}. Is that tried?"
        )
        return question if got else ""

    compare(outcome, answer, "words", too_many, too_few)


@exercise("ladder", "start", "goal", "words")
def ladder(trial: Trial) -> None:
    def case(start: str, goal: str, words: list[str], shortest: Shortest) -> None:
        arguments = [start, goal, WordList(words)]

        def verify(outcome: Outcome) -> None:
            found = as_words(outcome.value)
            if found is None and outcome.value is not None:
                raise Wrong(
                    f"returned {show(outcome.value)}.",
                    "The answer is a list of words, or `None` if there is no ladder.",
                )
            verify_ladder(trial, arguments, words, found, shortest, outcome)

        explain = partial(explain_search, trial, arguments, shortest)
        trial.case(arguments, verify, described(words), explain, is_large(words))

    judge_search(trial, case, WordList)


@exercise("steps", "start", "goal", "words")
def steps(trial: Trial) -> None:
    def case(start: str, goal: str, words: list[str], shortest: Shortest) -> None:
        arguments = [start, goal, WordList(words)]
        answer = len(shortest) - 1 if shortest else None

        def cause(value: object) -> str:
            if answer is None:
                return "There is no ladder between these two, so no number is right."
            if as_words(value):
                return "The answer is the number of steps, not the ladder."
            if type(value) is not int or value < answer:
                return why_unreached(start, goal, shortest or [], value)
            if trial.run([start, start, WordList(words)]).value == 1:
                return (
                    "It counts the words, which are one more than the steps. It is "
                    "one too many when the start is the goal, too: that takes 0 steps."
                )
            return why_too_long(trial, arguments)

        explain = partial(explain_search, trial, arguments, shortest)
        trial.expect(
            arguments, answer, cause, described(words), explain, is_large(words)
        )

    judge_search(trial, case, WordList)


def judge_search(
    trial: Trial,
    case: Callable[[str, str, list[str], Shortest], None],
    collect: Callable[[list[str]], object],
) -> None:
    """Run every case of a search, and remark on one that does needless work."""
    for start, goal, text in LADDERS:
        words = text.split()
        case(start, goal, words, WordGraph(words).ladder(start, goal))
    start, goal, text = CROWD
    words = text.split()
    if remark := marks_late(trial, [start, goal, collect(words)], len(words) - 1):
        trial.remark(remark)


def explain_search(
    trial: Trial, arguments: Sequence[object], shortest: Shortest, outcome: Outcome
) -> str:
    """The cause of a search that did not end by itself."""
    assert outcome.fault
    if outcome.fault.reason == "endless" or (
        outcome.fault.reason in ("depth", "size") and not shortest
    ):
        return why_endless(trial, arguments, possible=bool(shortest))
    return ""


def verify_ladder(
    trial: Trial,
    arguments: Sequence[object],
    words: list[str],
    found: tuple[str, ...] | None,
    shortest: Shortest,
    outcome: Outcome,
) -> None:
    """Raise Wrong unless `found` is a shortest ladder, or None where there is none."""
    start, goal = map(str, arguments[:2])
    if found is None:
        if shortest:
            cause = why_unreached(start, goal, shortest, None)
            if not trial.cases:
                cause = missing_return(outcome) if outcome.printed else _NEVER_RETURNED
            raise Wrong(f"returned `None`, but {arrows(shortest)} is a ladder.", cause)
        return
    saw = f"gave {arrows(found) or 'an empty list'}"
    cause = ladder_flaw(found, start, goal, frozenset(words)) or ""
    if not shortest:
        if found[-1:] != (goal,) or len(found) == 1:
            cause = "When the words run out before the goal is met, return `None`."
        raise Wrong(f"{saw}, but there is no ladder.", cause)
    saw += "."
    if not cause:
        if len(found) == len(shortest):
            return
        saw += (
            f" That is a legal ladder of {counted(len(found) - 1, 'step')}, but "
            f"{arrows(shortest)} takes only {len(shortest) - 1}."
        )
        cause = why_unreached(start, goal, shortest, found) if start == goal else ""
        cause = cause or why_too_long(trial, arguments)
    drawn = [word[:20] for word in found[:100]]
    picture = ladders_svg({"yours": drawn, "a shortest": shortest}) if found else ""
    raise Wrong(saw, cause, picture, "Your ladder beside a shortest one")


def why_unreached(start: str, goal: str, shortest: list[str], value: object) -> str:
    """For a search that misses a ladder, after it has found the simpler ones."""
    if start == goal:
        return "When the start is the goal, the ladder is that one word: no steps."
    if value:
        return ""
    if not "".join(shortest).isascii():
        return "That ladder needs å, ä or ö. Does your alphabet have them?"
    if len(start) != 3:
        return "These words have four letters. Is the number 3 written into the code?"
    return ""
