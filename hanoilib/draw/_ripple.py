"""A search as a ripple: the start in the middle, and a ring of dots for each layer.

The shortest paths run straight up through a clear lane. All else fills the rest of
the rings, each node as near to its parent as there is room for.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any

from hanoilib.draw._colours import MOVING, SEARCH, THEME_INK
from hanoilib.draw._svg import HALF, TALLEST, Panel, box, dot, element, lines, text
from hanoilib.draw._tree import Point
from hanoilib.draw._words import card, room_for

X, Y = HALF / 2, TALLEST / 2
HUB, RIM = 17, TALLEST / 2 - 4  # the radii of the start, and of the last ring
MOST_DOTS = 6000  # past so many nodes, half as many are drawn
GAP = 22  # at the foot of a ring, for its number
WATER, SEEN, PATH = "#5b9bd5", "#7d8da1", "#17a56b"
GOLDEN = (math.sqrt(5) - 1) / 2

Ring = Mapping[Any, Any]  # from each node to its parent


class Ripple:
    """Lays the search out once. A step then changes only a few lines of SVG."""

    def __init__(
        self,
        layers: Sequence[Ring],
        paths: Sequence[Sequence[Any]],
        label: Callable[[Any], str],
    ) -> None:
        (self._start,) = layers[0]
        self._paths, self._label = paths, label
        # The nodes of the paths, ring by ring, from left to right.
        self._lane = [list(dict.fromkeys(nodes)) for nodes in zip(*paths, strict=True)]
        self._rings = _sample(layers, self._lane)
        self.is_sample = sum(map(len, self._rings)) < sum(map(len, layers))
        self._edges = _outer_edges(list(map(len, self._rings)), len(self._lane))
        self.places: dict[Hashable, Point] = {self._start: (X, Y)}
        self._named: set[Hashable] = set()
        widths = [self._place_lane(k) for k in range(1, len(layers))]
        turns = self._turns()
        self._drawn = [
            self._place_ring(k, turns, width) for k, width in enumerate(widths, 1)
        ]

    def nearest(self, point: Point) -> Hashable:
        return min(self.places, key=lambda node: math.dist(self.places[node], point))

    def panel(
        self, now: int, verdict: Sequence[str], picked: Sequence[Any], description: str
    ) -> Panel:
        """The ripple when it has come to layer `now`. `picked` is a path to trace."""
        rings = list(enumerate(self._drawn, 1))
        shapes = [self._band(k, now) for k, _ in rings]
        shapes += (_links(links, k - now) for k, (links, _, _) in rings)
        shapes += (_dots(dots, size, k - now) for k, (_, dots, size) in rings)
        shapes += [
            dot(X, Y, self._edges[now], "none", stroke=MOVING, stroke_width=2.5),
            self._numbers(now),
            self._lit(now),
            self._picked(picked),
            text(4, 14, f"Layer {now}", 22, "start", font_weight="bold"),
            _corner(verdict),
            box(0, 0, HALF, TALLEST, "transparent", data_pick="ripple"),
        ]
        return Panel(HALF, TALLEST, description, shapes, interactive=True, rows=2)

    def _ring(self, k: int) -> tuple[float, float]:
        """The radius of the middle of a ring, and its width."""
        inner, outer = self._edges[k - 1 : k + 1]
        return (inner + outer) / 2, outer - inner

    def _short(self, node: Hashable, otherwise: str = "") -> str:
        """Its label, if that is small enough to stand among the dots."""
        across, down = room_for([label := self._label(node)])
        return label if across < 7 and down < 2 else otherwise

    def _place_lane(self, k: int) -> float:
        """Sets the paths' nodes at the top of a ring, and gives the angle they take."""
        if k >= len(self._lane):
            return 0
        nodes, (radius, width) = self._lane[k], self._ring(k)
        names = [self._short(node) for node in nodes]
        slot = room_for(names)[0] * 14 + 5
        if width >= 22 and all(names) and slot * (len(nodes) - 1) <= 2.5 * radius:
            self._named.update(nodes)
        else:
            slot = 13
        step = min(slot / radius, math.pi / len(nodes) * 1.25)
        for place, node in enumerate(nodes):
            self.places[node] = _at(radius, (place - (len(nodes) - 1) / 2) * step)
        return step * len(nodes)

    def _turns(self) -> dict[Hashable, float]:
        """How far round each node outside the lane would like to be, from 0 to 1.

        A branch gets room by its size, on the side of the lane that it grows from.
        """
        children: dict[Hashable, list[Hashable]] = {}
        weight: Counter[Hashable] = Counter()
        branches = []
        for k in range(len(self._rings) - 1, 0, -1):
            for place, (node, parent) in enumerate(self._rings[k].items()):
                if node in self.places:
                    continue
                weight[node] = max(1, weight[node] ** 0.9)
                weight[parent] += weight[node]
                children.setdefault(parent, []).append(node)
                if parent in self.places:
                    across = round(self.places[parent][0] - X) or place % 2 - 0.5
                    side = -1 if across > 0 else 1
                    branches.append(((side * (k - 1), -across), node))
        branches.sort(key=lambda branch: branch[0])
        turns: dict[Hashable, float] = {}
        families = [([node for _, node in branches], 0.0, 1.0)]
        for nodes, begin, room in families:
            whole = sum(weight[node] for node in nodes)
            for node in nodes:
                share = room * weight[node] / whole
                turns[node] = begin + share / 2
                families.append((children.get(node, []), begin, share))
                begin += share
        return turns

    def _place_ring(
        self, k: int, turns: Mapping[Hashable, float], lane: float
    ) -> tuple[str, str, float]:
        """Gives the ring's lines and its dots as SVG paths, and the size of a dot."""
        ring, (radius, width) = self._rings[k], self._ring(k)
        nodes = sorted((node for node in ring if node in turns), key=turns.__getitem__)
        gap = GAP if self._has_number(k) else 0
        length = max(radius, radius * (math.tau - lane) - gap)
        each = length / max(1, len(nodes))
        pitch = min(10, max(width, 3), 0.8 * math.sqrt(each * width))
        depth = max(0, min(width - pitch - 2, 2.2 * pitch * (pitch / each - 0.5)))
        apart = min(each, pitch * pitch / (depth + pitch) * 1.3)
        wanted = [turns[node] * length for node in nodes]
        for i, along in enumerate(_spaced(wanted, apart, length)):
            angle = lane / 2 + (along + gap * (along > length / 2)) / radius
            off = (i * GOLDEN + 0.5) % 1 - 0.5  # as seeds lie in a sunflower
            self.places[nodes[i]] = _at(radius + off * depth, angle)
        links = "".join(_link(self.places[ring[n]], self.places[n]) for n in ring)
        dots = "".join("M{:.1f} {:.1f}h0".format(*self.places[node]) for node in nodes)
        return links, dots, max(1.8, pitch * 0.75)

    def _has_number(self, k: int) -> bool:
        """Every ring that is wide enough, or else every second, fifth, tenth…"""
        width = self._ring(k)[1]
        every = next((n for n in (1, 2, 5, 10, 20, 50, 100) if n * width >= 14), 500)
        return k % every == 0

    def _band(self, k: int, now: int) -> str:
        radius, width = self._ring(k)
        colour = MOVING if k == now else WATER if k < now else SEEN
        shade = 0.22 if k == now else (0.2 if k < now else 0.09) / (1 + k % 2)
        return dot(
            X, Y, radius, "none", stroke=colour, stroke_width=width, opacity=shade
        )

    def _numbers(self, now: int) -> str:
        numbers = []
        last = -math.inf
        for k in filter(self._has_number, range(1, len(self._edges))):
            radius, width = self._ring(k)
            if radius - last >= 14:
                size, faint = (18 if width > 20 else 14), (0.45 if k > now else None)
                numbers.append(text(X, Y + radius, k, size, opacity=faint))
                last = radius
        return element("g", "".join(numbers), font_weight="bold")

    def _lit(self, now: int) -> str:
        """The paths, lit as far as the ripple has come. The goal always shows."""
        shapes, last = [], len(self._lane) - 1
        for k in range(1, last + 1):
            steps = dict.fromkeys((path[k - 1], path[k]) for path in self._paths)
            runs = [[self.places[a], self.places[b]] for a, b in steps]
            if k <= now:
                shapes.append(lines(runs, 3.5, stroke=PATH))
        cards = [
            _name(X, Y, self._short(self._start, "start"), SEARCH["path"], now == 0)
        ]
        for k, nodes in enumerate(self._lane[1:], 1):
            for node in nodes:
                x, y = self.places[node]
                is_first = node is nodes[0]
                name = self._short(node, "goal" if k == last else "")
                if k == last and (is_first or node in self._named):
                    fill = SEARCH["path"] if k <= now else "#fff"
                    cards.append(_name(x, y, name, fill, True, 17))
                elif k <= now and node in self._named:
                    cards.append(_name(x, y, name, SEARCH["path"], k == now))
                else:
                    size = min(5, max(2, self._ring(k)[1] / 2))
                    fill = SEARCH["path"] if k <= now else "none"
                    edge = PATH if k <= now else SEEN
                    shapes.append(dot(x, y, size, fill, stroke=edge, stroke_width=1.5))
        return element("g", "".join(shapes + cards))

    def _picked(self, path: Sequence[Any]) -> str:
        if not path or path[-1] not in self.places:
            return element("g")
        points = [self.places[node] for node in path]
        trail = "".join(_link(a, b) for a, b in pairwise(points))
        shapes = [
            element("path", d=trail, fill="none", stroke=THEME_INK, stroke_width=2)
        ]
        shapes += (dot(x, y, 3, THEME_INK) for x, y in points[1:-1])
        x, y = points[-1]
        shapes.append(dot(x, y, 5, SEARCH["queue"], stroke=THEME_INK, stroke_width=2))
        if name := self._short(path[-1]):
            x, y = min(max(x, 50), HALF - 50), y + (18 if y < 40 else -18)
            shapes.append(_name(x, y, name, SEARCH["queue"], True))
        return element("g", "".join(shapes))


def _name(
    x: float, y: float, name: str, fill: str, framed: bool, size: int = 14
) -> str:
    return card(x, y, name, fill, size, framed=framed)


def _corner(rows: Sequence[str]) -> str:
    shapes = (
        text(HALF - 6, 13 + 20 * row, words, 17, "end")
        for row, words in enumerate(rows)
    )
    return element("g", "".join(shapes), font_weight="bold")


def _links(path: str, ahead: int) -> str:
    if ahead > 0:
        return element("g")
    colour, shade = (SEEN, 0.45) if ahead else (MOVING, 0.75)
    return element(
        "path", d=path, fill="none", stroke=colour, stroke_width=0.6, opacity=shade
    )


def _dots(path: str, size: float, ahead: int) -> str:
    """One shape for a whole ring: each dot is a line of no length, with round ends."""
    colour = "#f2711c" if ahead == 0 else SEEN
    faint = 0.2 if ahead > 0 else None
    return element(
        "path",
        d=path,
        opacity=faint,
        stroke=colour,
        stroke_width=size,
        stroke_linecap="round",
    )


def _at(radius: float, angle: float) -> Point:
    """Angles go clockwise from the top."""
    return X + radius * math.sin(angle), Y - radius * math.cos(angle)


def _link(parent: Point, child: Point) -> str:
    """A line that follows the rings round, where a straight one would cut them."""
    (r0, a0), (r1, a1) = (
        (math.hypot(x - X, y - Y), math.atan2(x - X, Y - y)) for x, y in (parent, child)
    )
    turn = math.remainder(a1 - a0, math.tau) if r0 else 0
    bends = int(abs(turn) / 0.2)
    shares = [bend / (bends + 1) for bend in range(1, bends + 1)]
    between = [_at(r0 + (r1 - r0) * share, a0 + turn * share) for share in shares]
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in [parent, *between, child])


def _spaced(wanted: Sequence[float], apart: float, length: float) -> list[float]:
    """Places from 0 to `length`, near the wanted ones but at least so far apart."""
    slack = [place - (i + 0.5) * apart for i, place in enumerate(wanted)]
    pushed_on = accumulate(slack, max)
    pushed_back = list(accumulate(reversed(slack), min))[::-1]
    most = length - len(wanted) * apart
    return [
        max(0, min(most, (on + back) / 2)) + (i + 0.5) * apart
        for i, (on, back) in enumerate(zip(pushed_on, pushed_back, strict=True))
    ]


def _outer_edges(sizes: Sequence[int], lit: int) -> list[float]:
    """The rings up to the goal are alike. Those beyond it get what their dots need."""
    largest = max(sizes)
    widths = [
        1 if k < lit or not lit else 0.08 + 0.5 * math.sqrt(size / largest)
        for k, size in enumerate(sizes)
    ][1:]
    whole = sum(widths)
    return [HUB, *(HUB + (RIM - HUB) * part / whole for part in accumulate(widths))]


def _sample(layers: Sequence[Ring], lane: Sequence[Iterable[Any]]) -> Sequence[Ring]:
    """All the nodes, or some from each layer, each with the line back to the start."""
    if sum(map(len, layers)) <= MOST_DOTS:
        return layers
    rings: list[Ring] = []
    parents: set[Hashable] = set()
    most = MOST_DOTS // 2 // len(layers)
    for k in range(len(layers) - 1, -1, -1):
        nodes = list(layers[k])
        kept = parents.union(lane[k] if k < len(lane) else ())
        if (room := most - len(kept)) > 0:
            kept.update(nodes[:: math.ceil(len(nodes) / room)])
        rings.append({node: layers[k][node] for node in nodes if node in kept})
        parents = set(rings[-1].values())
    return rings[::-1]
