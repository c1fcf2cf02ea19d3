"""The stages of the lab, in which the words are kept in trees."""

import re
from collections.abc import Iterable
from functools import partial

from hanoilib._running.budget import Outcome
from hanoilib._running.values import arrows, show
from hanoilib.exercises._judges._cases import CHILDREN, LADDERS, described, is_large
from hanoilib.exercises._judges.ladders import (
    Shortest,
    explain_search,
    judge_search,
    verify_children,
    verify_ladder,
    why_unreached,
)
from hanoilib.exercises._trial import Trial, Wrong, exercise
from hanoilib.lab import Bintree
from hanoilib.words import WordGraph

CHAINS = ["fan", "fan man", "fan man mun", "gud bud bad ban fan"]
MAX_CHAIN = 200


def _tree(words: Iterable[str], name: str = "svenska") -> Bintree:
    """A Bintree that goes by its name in a report."""
    tree = Bintree()
    vars(tree)["shown_as"] = name
    for word in sorted(words, key=lambda word: word[::-1]):
        tree.put(word)
    return tree


class ParentNode:
    """The lesson's node, for the stages that are given one."""

    shown_as = "node"

    def __init__(self, word: str, parent: "ParentNode | None") -> None:
        self.word, self.parent = word, parent


@exercise("makechildren", "word", "svenska", "gamla")
def makechildren(trial: Trial) -> None:
    def case(word: str, words: list[str], seen: list[str]) -> None:
        new = [child for child in WordGraph(words).children(word) if child not in seen]
        gamla = Bintree()

        def arguments() -> list[object]:
            nonlocal gamla
            gamla = _tree(seen, "gamla")
            return [word, _tree(words), gamla]

        def verify(outcome: Outcome) -> None:
            verify_children(word, words, new, outcome)
            for other in words:
                if other in new and other not in gamla:
                    raise Wrong(
                        f"gave the right children, but left {other} out of `gamla`.",
                        "Put each new child in `gamla` at once, or it is made again.",
                    )
                if other in gamla and other not in new + seen:
                    raise Wrong(f"put {other} in `gamla`, though it is no child.")

        given = f"{described(words, 'svenska')[:-1]}, and `gamla` {', '.join(seen)}."
        trial.case(arguments, verify, given, large=is_large(words))

    for word, text in CHILDREN:
        case(word, text.split(), [word])
    case("man", ["fan", "han", "man", "mun"], ["fan", "man"])


@exercise("isthereaway", "start", "goal", "svenska")
def isthereaway(trial: Trial) -> None:
    def case(start: str, goal: str, words: list[str], shortest: Shortest) -> None:
        def arguments() -> list[object]:
            return [start, goal, _tree(words)]

        def cause(value: object) -> str:
            if not isinstance(value, bool):
                return "" if value is None else "The answer is `True` or `False`."
            if not shortest:
                return "No ladder joins these two."
            way = f"One way is {arrows(shortest)}."
            return why_unreached(start, goal, shortest, value) or way

        explain = partial(explain_search, trial, arguments(), shortest)
        given = described(words, "svenska")
        trial.expect(
            arguments(), bool(shortest), cause, given, explain, is_large(words)
        )

    judge_search(trial, case, _tree)


@exercise("search", "start", "goal", "svenska")
def search(trial: Trial) -> None:
    def case(start: str, goal: str, words: list[str], shortest: Shortest) -> None:
        arguments = [start, goal, _tree(words)]

        def verify(outcome: Outcome) -> None:
            found = None if outcome.value is None else _chain_to(outcome.value)
            if shortest and found == (goal,) != (start,):
                raise Wrong(
                    "gave the goal's node, but that node has no parent.",
                    "Make each child's node with its parent: the node it came from.",
                )
            verify_ladder(trial, arguments, words, found, shortest, outcome)

        explain = partial(explain_search, trial, arguments, shortest)
        trial.case(
            arguments, verify, described(words, "svenska"), explain, is_large(words)
        )

    judge_search(trial, case, _tree)


@exercise("lastnode", "start", "svenska")
def lastnode(trial: Trial) -> None:
    def case(start: str, words: list[str]) -> None:
        graph, arguments = WordGraph(words), [start, _tree(words)]
        farthest = graph.layers(start)[-1]

        def verify(outcome: Outcome) -> None:
            if not hasattr(outcome.value, "parent"):
                raise Wrong(
                    f"returned {show(outcome.value)}.",
                    "When the queue is empty, return the last node that was taken out.",
                )
            found = _chain_to(outcome.value)
            if found[-1] not in farthest:
                raise Wrong(
                    f"gave the node of {show(found[-1])}, "
                    f"but {farthest[0]} is farther from {start}.",
                    "Is the `return` inside the loop?" if found == (start,) else "",
                )
            shortest = list(graph.ladders(start, found[-1]))
            if list(found) not in shortest:
                raise Wrong(
                    f"gave a farthest word, but its chain is {arrows(found)}.",
                    f"A shortest one is {arrows(shortest[0])}.",
                )

        given = described(words, "svenska")
        trial.case(arguments, verify, given, large=is_large(words))

    for start, _, text in LADDERS:
        case(start, text.split())


def _chain_to(node: object) -> tuple[str, ...]:
    words: list[str] = []
    while node is not None:
        word = getattr(node, "word", None)
        if not isinstance(word, str) or not hasattr(node, "parent"):
            if not words and word is None:
                raise Wrong(
                    f"returned {show(node)}.",
                    "The answer is the goal's node, or `None` if there is no way.",
                )
            if not isinstance(word, str | None):
                raise Wrong(
                    f"gave a node whose `word` is {show(word)}.",
                    "A node is made with the word first, and then its parent.",
                )
            raise Wrong(
                f"gave a node whose `parent` is {show(node)}.",
                "The parent is the node that the word came from, not that node's word.",
            )
        if len(words) == MAX_CHAIN:
            raise Wrong("gave a node whose parents go round in a circle.")
        words.append(word)
        node = node.parent
    return tuple(reversed(words))


@exercise("writechain", "node")
def writechain(trial: Trial) -> None:
    def verify(words: list[str], outcome: Outcome) -> None:
        written = re.findall(rf"\b(?:{'|'.join(words)})\b", outcome.printed)
        if written == words:
            return
        cause = ""
        if written == words[::-1]:
            cause = (
                "The chain is written backwards, with the goal first. Let the "
                "recursive call write the parent's chain before you print this word."
            )
        elif not written and outcome.value is not None:
            cause = "This function prints the words. It has nothing to return."
        elif not written and outcome.printed.strip():
            cause = "Print the node's word, `node.word`, and not the node."
        elif written == words[1:]:
            cause = "The start has no parent, but its word must be printed too."
        elif written == words[-1:]:
            cause = "The parent's chain has to be written as well."
        saw = arrows(written) or "none of the words"
        raise Wrong(f"printed {saw}, but the chain is {arrows(words)}.", cause)

    for words in map(str.split, CHAINS):
        trial.case([_last_node(words)], partial(verify, words), _ends(words))
    _remark_on_loops(trial)


@exercise("countchain", "node")
def countchain(trial: Trial) -> None:
    def cause(words: list[str], value: object) -> str:
        if type(value) is int and value == len(words):
            return (
                "It counts the words, which are one more than the steps. The start's "
                "own node is 0 steps from the start."
            )
        return ""

    for words in map(str.split, CHAINS):
        why = partial(cause, words)
        trial.expect([_last_node(words)], len(words) - 1, why, _ends(words))
    _remark_on_loops(trial)


def _last_node(words: list[str]) -> ParentNode:
    return ParentNode(words[-1], _last_node(words[:-1]) if words[1:] else None)


def _ends(words: list[str]) -> str:
    if len(words) == 1:
        return f"Here `node` holds {words[0]}, and has no parent."
    return f"Here `node` is the last of {arrows(words)}."


def _remark_on_loops(trial: Trial) -> None:
    if not trial.recursive:
        trial.remark("It does not call itself, though, and the lab asks for recursion.")
