"""A search seen from above: its tree, and its layers one at a time."""

from itertools import islice

from hanoilib._internal.arguments import whole_number
from hanoilib._internal.graphs import guarded, neighbours_of
from hanoilib._internal.wording import counted, shorten
from hanoilib.draw._colours import SEARCH
from hanoilib.draw._ladder import weave_panel
from hanoilib.draw._layers import family_panels, sizes_panel
from hanoilib.draw._svg import FULL, Picture
from hanoilib.draw._words import Word, tree_fits, tree_panel
from hanoilib.search import all_shortest_paths, spread
from hanoilib.widgets._graphs import Graph, prepare, question
from hanoilib.widgets._player.controls import word_field
from hanoilib.widgets._player.scene import Scene
from hanoilib.widgets._view import View

MOST_LADDERS = 200
UPPER, LOWER = 112, 350


def layer_player(start: str, goal: str, graph: Graph) -> View:
    """The layers around the start on a slider, with the shortest ladders lit up.

    `graph` is a collection of words or a neighbours function.
    """
    prepared = prepare(graph)

    def scene(start: str, goal: str) -> Scene:
        start, goal, neighbours = question(start, goal, prepared)
        with guarded(start, neighbours) as safe:
            layers = list(spread(start, safe))
        ladders = list(
            islice(all_shortest_paths(start, goal, neighbours), MOST_LADDERS)
        )
        lit = {word for ladder in ladders for word in ladder}
        sizes = list(map(len, layers))

        def picture(k: int) -> Picture:
            families: dict[str | None, list[str]] = {}
            for word, parent in layers[k].items():
                families.setdefault(parent if k else None, []).append(word)
            away = f"{counted(k, 'step')} from {shorten(start, 20)}"
            caption = f"Layer {k}: {counted(sizes[k], 'word')}, {away}."
            if goal in layers[k]:
                caption += f" Here is {shorten(goal, 20)}!"
            elif lit.intersection(layers[k]):
                caption += " Framed words lie on a shortest ladder."
            if k == len(layers) - 1:
                caption += " No new words lie beyond it."
                caption += (
                    "" if ladders else f" There is no ladder to {shorten(goal, 20)}."
                )
            above = [
                sizes_panel(sizes, k, UPPER, "words"),
                weave_panel(ladders, k, UPPER),
            ]
            return Picture([*above, *family_panels(families, lit, LOWER)], caption)

        still = len(ladders[0]) - 1 if ladders else len(layers) - 1
        return Scene(picture, len(layers) - 1, "layer", still=still, plays=True)

    return View(scene, start=word_field("Start", start), goal=word_field("Goal", goal))


def problem_tree(start: str, graph: Graph, depth: int = 2) -> View:
    """A word, its children, their children and so on, with the repeats struck out."""
    start, _, neighbours = question(start, start, prepare(graph))
    height = 40 + 70 * (whole_number(depth, "depth", 1, 5) + 0.5)
    words, layer = [Word(start, SEARCH["hand"])], [0]
    parents: list[int | None] = [None]
    for _ in range(depth):
        first = len(words)
        for parent in layer:
            for child in neighbours_of(words[parent].word, neighbours)[:100]:
                repeat = any(child == word.word for word in words)
                words.append(Word(child, SEARCH["seen" if repeat else "queue"], repeat))
                parents.append(parent)
            if not tree_fits(parents, start, FULL, int(height)):
                raise ValueError(
                    "That tree is too wide to draw. Use fewer words, or less depth."
                )
        layer = list(range(first, len(words)))
    panel = tree_panel("The problem tree", parents, words, FULL, int(height))
    repeats = counted(sum(word.struck for word in words), "repeat")
    picture = Picture(
        [panel], f"{counted(len(words), 'word')}, with {repeats} struck out."
    )
    return View(lambda: Scene(lambda _: picture))
