from collections import defaultdict
from itertools import count, islice, repeat

import networkx
import pytest

from hanoilib import layers, shortest_path
from hanoilib._internal import graphs
from hanoilib.search import all_shortest_paths


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_random_graphs_against_networkx(seed, directed):
    graph = networkx.gnp_random_graph(30, 0.09, seed, directed)
    graph.add_edge(0, 0)
    expected = [sorted(layer) for layer in networkx.bfs_layers(graph, 0)]
    assert layers(0, graph.neighbors) == expected
    for goal in graph:
        paths = []
        if networkx.has_path(graph, 0, goal):
            paths = sorted(networkx.all_shortest_paths(graph, 0, goal))
        assert list(all_shortest_paths(0, goal, graph.neighbors)) == paths
        assert shortest_path(0, goal, graph.neighbors) == min(paths, default=None)


@pytest.mark.parametrize("order", [list, set, iter, reversed])
def test_the_order_of_the_neighbours_does_not_matter(order):
    links = {"s": ["a", "b", "c"], "a": ["g"], "b": ["g"], "c": ["g"], "g": []}
    assert shortest_path("s", "g", lambda n: order(links[n])) == ["s", "a", "g"]


def test_nodes_need_no_order_and_may_be_none():
    links = {0: {None, "a", (1, 2)}, None: ["end"], "a": [], (1, 2): [], "end": []}
    assert shortest_path(0, "end", links.get) == [0, None, "end"]
    assert shortest_path(0, None, links.get) == [0, None]
    assert layers(0, links.get) == [[0], ["a", (1, 2), None], ["end"]]


def test_a_long_path_needs_no_recursion():
    assert shortest_path(0, 5000, lambda n: [n + 1]) == list(range(5001))
    assert list(all_shortest_paths(0, 5000, lambda n: [n + 1])) == [list(range(5001))]


def test_paths_come_one_at_a_time():
    def right_or_up(point):
        x, y = point
        return [(x + 1, y), (x, y + 1)]

    paths = all_shortest_paths((0, 0), (40, 40), right_or_up)  # some 10**23 of them
    first = list(islice(paths, 5))
    assert len(set(map(tuple, first))) == 5
    assert {len(path) for path in first} == {81}


@pytest.mark.parametrize(
    "endless",
    [lambda n: [n + 1], lambda n: [2 * n, 2 * n + 1], count, repeat],
    ids=["deep", "wide", "endless neighbours", "one neighbour for ever"],
)
def test_an_endless_graph_is_refused(endless, monkeypatch):
    monkeypatch.setattr(graphs, "MAX_NODES", 1000)
    with pytest.raises(ValueError, match="limit of 1,000 nodes"):
        layers(1, endless)
    with pytest.raises(ValueError, match="limit of 1,000 nodes"):
        shortest_path(1, -1, endless)


def test_the_limit_is_exact(monkeypatch):
    monkeypatch.setattr(graphs, "MAX_NODES", 1000)
    assert len(layers(0, lambda n: [min(n + 1, 999)])) == 1000
    with pytest.raises(ValueError, match="limit"):
        layers(0, lambda n: [min(n + 1, 1000)])


def test_nodes_that_grow_for_ever_are_refused_before_they_fill_the_memory():
    with pytest.raises(ValueError, match="200 MB"):
        layers("", lambda text: [text + "a" * 1000])


def test_mistakes_in_the_neighbours_function_are_named():
    with pytest.raises(TypeError, match="must be a function"):
        layers("a", ["a", "b"])
    with pytest.raises(TypeError, match="for 'a' it returned None"):
        layers("a", lambda node: None)
    with pytest.raises(TypeError, match="unhashable"):
        layers((0,), lambda node: [[1]])
    with pytest.raises(ZeroDivisionError):
        layers(0, lambda n: [1 / n])


def test_a_mapping_is_a_graph_and_a_node_that_it_lacks_leads_nowhere():
    links = defaultdict(list, {"A": ["B"], "B": {"C"}, "C": ("F",)})
    assert shortest_path("A", "F", links) == ["A", "B", "C", "F"]
    assert layers("A", links) == [["A"], ["B"], ["C"], ["F"]]
    assert shortest_path("F", "A", links) is None
    assert "F" not in links


def test_the_goal_may_be_a_test_unless_the_nodes_are_functions():
    assert shortest_path(1, lambda n: n > 7, lambda n: [n + 1, 2 * n]) == [1, 2, 4, 8]
    assert shortest_path(0, lambda n: n == 0, {}) == [0]
    assert shortest_path(min, max, {min: [len], len: [max]}) == [min, len, max]


def test_nothing_is_asked_once_the_goal_has_been_met():
    assert shortest_path("A", "C", {"A": ["B", "C"]}.__getitem__) == ["A", "C"]


@pytest.mark.parametrize(
    ("start", "goal", "child"), [([0], 1, 1), (0, [1], 1), (0, 1, [1]), (0, 1, ([],))]
)
def test_a_list_as_a_node_gets_advice(start, goal, child):
    with pytest.raises(TypeError, match="Use a tuple"):
        shortest_path(start, goal, lambda node: [child])
