"""Breadth-first search over any graph: words, positions of the tower, or your own.

A graph is given by a function, `neighbours(node)`, that returns or yields the nodes
one step away. The search takes them in sorted order, so it gives the same answer
every time, even if they come out of a set.
"""

import sys
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Set
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from hanoilib._checks import describe
from hanoilib._progress import Progress

MAX_NODES = 1_000_000
MAX_BYTES = 200_000_000  # for nodes that grow and grow: "a", "aa", "aaa", ...

Node = TypeVar("Node", bound=Hashable)
Neighbours: TypeAlias = Callable[[Node], Iterable[Node]]


def spread(start: Node, neighbours: Neighbours[Node]) -> Iterator[dict[Node, Node]]:
    """The search itself: each layer in turn, as a dict from a node to its parent."""
    seen = {start}
    layer = {start: start}
    while layer:
        yield layer
        parents, layer = layer, {}
        for parent in parents:
            for child in neighbours(parent):
                if child not in seen:
                    seen.add(child)
                    layer[child] = parent


def layers(start: Node, neighbours: Neighbours[Node]) -> list[list[Node]]:
    """The nodes 0, 1, 2, ... steps from the start, each layer sorted.

    >>> layers(0, lambda n: [(n + 1) % 6, (n - 1) % 6])
    [[0], [1, 5], [2, 4], [3]]
    """
    return [_in_order(layer) for layer in _search(start, neighbours)]


def shortest_path(
    start: Node, goal: Node, neighbours: Neighbours[Node]
) -> list[Node] | None:
    """A path with the fewest steps from start to goal, or None if there is none.

    >>> shortest_path(1, 10, lambda n: [n + 1, 2 * n])
    [1, 2, 4, 5, 10]
    """
    found = _search(start, neighbours, goal)
    if goal not in found[-1]:
        return None
    path = [goal]
    for parent_of in reversed(found[1:]):
        path.append(parent_of[path[-1]])
    return path[::-1]


def all_shortest_paths(
    start: Node, goal: Node, neighbours: Neighbours[Node]
) -> Iterator[list[Node]]:
    """Every path with the fewest steps, one at a time, in sorted order.

    >>> list(all_shortest_paths(0, 3, lambda n: [n + 1, n + 2]))
    [[0, 1, 3], [0, 2, 3]]
    """
    *before, last = _search(start, neighbours, goal)
    if goal not in last:
        return
    # Go back from the goal, and keep only the steps that lead to it.
    onward: dict[Node, list[Node]] = {goal: []}
    useful = {goal}
    for layer in reversed(before):
        for node in layer:
            onward[node] = _in_order([n for n in neighbours(node) if n in useful])
        useful = {node for node in layer if onward[node]}

    path: list[Node] = []
    stack = [(0, start)]
    while stack:
        steps, node = stack.pop()
        path[steps:] = [node]
        if node == goal:
            yield path.copy()
        stack += [(steps + 1, child) for child in reversed(onward[node])]


def _search(
    start: Node, neighbours: Neighbours[Node], *goals: Node
) -> list[dict[Node, Node]]:
    """The layers up to the one with a goal in it, or all of them."""
    if not callable(neighbours):
        raise TypeError(
            "neighbours must be a function from a node to the nodes one step away, "
            f"not {describe(neighbours)}."
        )
    found = []
    with Progress("Searching") as progress:
        for layer in spread(start, _guarded(start, neighbours, progress)):
            found.append(layer)
            if any(goal in layer for goal in goals):
                break
    return found


def _guarded(
    start: Node, neighbours: Neighbours[Node], progress: Progress
) -> Neighbours[Node]:
    """The same neighbours, but sorted, and with an end to an endless graph."""
    met = {start}
    size = 0

    def guarded(node: Node) -> list[Node]:
        nonlocal size
        children = _ask(neighbours, node)
        new = set(children) - met
        met.update(new)
        size += sum(map(sys.getsizeof, new))
        if max(len(met), len(children)) > MAX_NODES or size > MAX_BYTES:
            raise ValueError(
                f"The search stopped at its limit of {MAX_NODES:,} nodes or "
                f"{MAX_BYTES // 10**6} MB. The graph is endless, or too large."
            )
        progress.add(len(new))
        return children

    return guarded


def _ask(neighbours: Neighbours[Node], node: Node) -> list[Node]:
    answer = neighbours(node)
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise TypeError(
            "neighbours must return or yield the nodes one step away, such as a "
            f"list of them, but for {node!r} it returned {describe(answer)}."
        )
    if not isinstance(answer, Set):
        answer = list(islice(answer, MAX_NODES + 1))  # a generator may never end
    return _in_order(answer)


def _in_order(nodes: Collection[Any]) -> list[Any]:
    try:
        return sorted(nodes)
    except TypeError:  # nodes such as 1 and "a" have no order among themselves
        return sorted(nodes, key=repr) if isinstance(nodes, Set) else list(nodes)
