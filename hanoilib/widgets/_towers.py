"""Towers to watch."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from hanoilib._checks import describe, whole_number
from hanoilib._moves import Move
from hanoilib._positions import after_move, broken_rule, check_position, top_disk
from hanoilib._tower import move_at, move_count, position_at
from hanoilib.draw._svg import FULL, HALF, Picture, counted, shorten
from hanoilib.draw._tower import Stand, tower_panel
from hanoilib.widgets._controls import disk_slider
from hanoilib.widgets._scene import Scene
from hanoilib.widgets._view import View

MOST_DISKS = 20
MOST_DISKS_WITH_OWN_MOVES = 8  # on three pegs, where some rules take 3**n moves
MOST_OWN_MOVES = 20_000
HEIGHT = 300

Moves = Iterable[Move | tuple[str, str]]


def tower_player(
    disks: int = 3,
    solve: Callable[[int], Moves] | None = None,
    pegs: int = 3,
) -> View:
    """A tower that plays, with a slider for the number of disks.

    It plays the shortest solution, or else the moves of `solve(disks)`, which start
    from peg A.
    """
    letters = "ABCDE"[: whole_number(pegs, "pegs", 3, 5)]
    stand = Stand(FULL, HEIGHT, letters)
    if solve is None:
        if pegs != 3:
            raise ValueError(f"With {pegs} pegs, give a solve function too.")
        return View(
            lambda disks: _shortest(disks, stand),
            disks=disk_slider(disks, 0, MOST_DISKS),
        )
    most = MOST_DISKS_WITH_OWN_MOVES if pegs == 3 else MOST_DISKS
    return View(
        lambda disks: _replay(disks, solve(disks), stand),
        disks=disk_slider(disks, 0, most),
    )


def move_player(moves: Moves, disks: int) -> View:
    """Plays these moves from a tower on peg A, up to the first that is not allowed."""
    disks = whole_number(disks, "disks", 0, MOST_DISKS)
    scene = _replay(disks, moves, Stand(FULL, 150 + 9 * disks))
    return View(lambda: scene)


def show_towers(positions: Mapping[str, str]) -> View:
    """Still pictures of up to six positions, each under its title."""
    whole_number(len(positions), "The number of positions", 1, 6)
    panels = []
    for title, position in positions.items():
        whole_number(len(check_position(position)), "The number of disks", 0, 8)
        panels.append(tower_panel(position, Stand(HALF, 175, title=title)))
    return View(lambda: Scene(lambda _: Picture(panels)))


def move_caption(move: Move, number: int, total: int) -> str:
    return (
        f"Move {number:,} of {total:,}: disk {move.disk} "
        f"from peg {move.source} to peg {move.target}."
    )


def _shortest(disks: int, stand: Stand) -> Scene:
    return _scene(
        move_count(disks),
        lambda k: position_at(disks, k),
        lambda k: move_at(disks, k),
        stand,
    )


def _replay(disks: int, moves: Moves, stand: Stand) -> Scene:
    if not isinstance(moves, Iterable):
        raise TypeError(f"Expected the moves, such as a list, not {describe(moves)}.")
    positions, made, ending = ["A" * disks], [], ""
    for move in islice(moves, MOST_OWN_MOVES + 1):
        source, target = _pegs_of(move, stand.pegs)
        if rule := broken_rule(positions[-1], source, target):
            ending = f" The next move is not allowed. {rule}"
            break
        made.append(Move(top_disk(positions[-1], source) or 0, source, target))
        positions.append(after_move(positions[-1], source, target))
    if len(made) > MOST_OWN_MOVES:
        raise ValueError(
            f"The player takes at most {MOST_OWN_MOVES:,} moves of your own."
        )
    if not ending and (len(set(positions[-1])) > 1 or "A" in positions[-1]):
        ending = " That was the last move, but the tower has not arrived."
    return _scene(
        len(made), positions.__getitem__, lambda k: made[k - 1], stand, ending
    )


def _pegs_of(move: object, pegs: str) -> tuple[str, str]:
    match move:
        case (*_, str(source), str(target)) if {source, target} <= set(pegs):
            return source, target
    raise ValueError(
        f"A move is a pair of the pegs {', '.join(pegs)}, such as ('A', 'C'), "
        f"not {shorten(repr(move), 40)}."
    )


def _scene(
    total: int,
    position: Callable[[int], str],
    move: Callable[[int], Move],
    stand: Stand,
    ending: str = "",
) -> Scene:
    def picture(k: int) -> Picture:
        if k == 0:
            disks = counted(len(position(0)), "disk")
            caption = f"The start: {disks}, and {counted(total, 'move')} to make."
            moved = None
        else:
            made = move(k)
            caption, moved = move_caption(made, k, total), made.disk
        if k == total:
            caption += ending or " Done."
        return Picture([tower_panel(position(k), stand, moved=moved)], caption)

    still = total if ending else total // 3
    return Scene(picture, total, "move", still=still, plays=True)
