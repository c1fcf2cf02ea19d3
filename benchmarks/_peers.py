"""The usual ways to do what hanoilib does. None of them uses hanoilib.

Each library is imported where it is used, so that a new process pays only for its own.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import combinations
from typing import Any


def textbook_moves(disks: int) -> list[tuple[int, str, str]]:
    """The textbook recursion, appending tuples to a list."""
    moves = []

    def hanoi(n: int, source: str, target: str, spare: str) -> None:
        if n > 0:
            hanoi(n - 1, source, spare, target)
            moves.append((n, source, target))
            hanoi(n - 1, spare, target, source)

    hanoi(disks, "A", "C", "B")
    return moves


def letter_by_letter(
    start: str, goal: str, words: set[str], alphabet: str
) -> list[str] | None:
    """The lab's search, at its best: with sets and a deque, stopping at the goal."""
    parent = {start: start}
    queue = deque([start])
    while queue and goal not in parent:
        word = queue.popleft()
        for place in range(len(word)):
            for letter in alphabet:
                child = word[:place] + letter + word[place + 1 :]
                if child in words and child not in parent:
                    parent[child] = word
                    queue.append(child)
    if goal not in parent:
        return None
    ladder = [goal]
    while ladder[-1] != start:
        ladder.append(parent[ladder[-1]])
    return ladder[::-1]


def links(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each pair of words that are one letter apart, found by the usual buckets."""
    buckets = defaultdict(list)
    for word in words:
        for place in range(len(word)):
            buckets[f"{word[:place]}_{word[place + 1 :]}"].append(word)
    for bucket in buckets.values():
        yield from combinations(bucket, 2)


def networkx_graph(words: list[str]) -> Any:
    import networkx

    graph: Any = networkx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from(links(words))
    return graph


def scipy_graph(words: list[str]) -> Any:
    import networkx

    return networkx.to_scipy_sparse_array(networkx_graph(words), dtype=float)


def scipy_longest(graph: Any) -> int:
    import numpy
    from scipy.sparse import csgraph

    # The matrix holds each link both ways, so scipy need not make it undirected.
    steps = csgraph.shortest_path(graph, method="D", unweighted=True)
    return int(steps.max(where=numpy.isfinite(steps), initial=0))


def rustworkx_graph(words: list[str]) -> Any:
    import rustworkx

    graph: Any = rustworkx.PyGraph()
    number = {word: graph.add_node(word) for word in words}
    graph.add_edges_from_no_data([(number[a], number[b]) for a, b in links(words)])
    return graph


def rustworkx_longest(graph: Any) -> int:
    import rustworkx

    one_thread = len(graph) + 1  # it uses more only for graphs past this threshold
    return int(rustworkx.distance_matrix(graph, parallel_threshold=one_thread).max())
