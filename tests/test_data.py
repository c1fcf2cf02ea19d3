"""The shipped lists. The ladders in them are found by networkx, not by our search."""

import re
from itertools import combinations
from pathlib import Path

import networkx as nx
import pytest

from hanoilib import load_words

DATA = Path(__file__).parents[1] / "data"


def graph(language, length):
    alike = {}
    for word in load_words(language, length):
        for i in range(length):
            alike.setdefault(f"{word[:i]}_{word[i + 1 :]}", []).append(word)
    return nx.Graph(pair for group in alike.values() for pair in combinations(group, 2))


@pytest.mark.parametrize("language", ["sv", "en"])
def test_a_list_is_clean_and_its_size_is_as_documented(language):
    lines = (DATA / language / "words.txt").read_text("utf-8").splitlines()
    assert lines == sorted(set(lines))
    assert all(re.fullmatch("[a-zåäöé]{3,5}", line) for line in lines)
    sizes = " | ".join(f"{len(load_words(language, n)):,}" for n in (3, 4, 5))
    assert sizes in (DATA.parent / "docs" / "word-lists.md").read_text("utf-8")


@pytest.mark.parametrize("language", ["sv", "en"])
def test_the_removed_words_are_gone(language):
    text = (DATA / language / "removed.txt").read_text("utf-8")
    removed = set(re.sub("#.*", "", text).split())
    assert len(removed) > 20
    assert not removed & load_words(language)


def test_the_swedish_ladders():
    words = graph("sv", 3)
    example = ["fan", "man", "mun", "tun", "tur", "hur", "hud", "gud"]
    assert nx.is_path(words, example)
    assert " ".join(sorted(words["fan"])) == (
        "ban fal far fas fat fen fin fän fån han kan man van"
    )
    ladders = list(nx.all_shortest_paths(words, "fan", "gud"))
    assert len(ladders) == 3
    assert ["fan", "ban", "bad", "bud", "gud"] in ladders
    assert nx.shortest_path_length(words, "ful", "gud") == 2
    assert not nx.has_path(words, "ute", "hit")
    steps = nx.shortest_path_length(words, "gud")
    assert [word for word in steps if steps[word] >= 11] == ["två"]


@pytest.mark.parametrize(
    ("start", "goal", "steps"),
    [("cold", "warm", 4), ("head", "tail", 5), ("ape", "man", 5)],
)
def test_the_classic_english_ladders(start, goal, steps):
    assert nx.shortest_path_length(graph("en", len(start)), start, goal) == steps
