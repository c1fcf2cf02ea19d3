"""Exercises whose answer is a row of moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hanoilib._internal.move_counts import adjacent_count, cyclic_count
from hanoilib._internal.wording import counted
from hanoilib._running.budget import Outcome
from hanoilib._running.moves import ReadMove, as_move, moves_in, readings
from hanoilib._running.replay import replay
from hanoilib._running.roles import ALL_PEGS, ROLES, arguments_for, way_of_calling
from hanoilib._running.values import code, show, show_call
from hanoilib.draw._tower import tower_svg
from hanoilib.exercises._judges._tower_causes import hanoi_cause, unreadable_cause
from hanoilib.exercises._trial import EXERCISES, Trial, Wrong, exercise, missing_return
from hanoilib.positions import top_disk
from hanoilib.towers import Move, move_count


@dataclass(frozen=True)
class Rules:
    """A kind of tower. `pegs` is always the source, the target and the spare."""

    fewest: Callable[[int, str], int] = lambda disks, pegs: move_count(disks)
    forbids: Callable[[str, str, str], str | None] = lambda source, target, pegs: None


@exercise("hanoi", "n", "source", "target", "spare")
def hanoi(trial: Trial) -> None:
    cases = [(1, "ACB"), (2, "ACB"), (3, "ACB"), (2, "BAC"), (3, "XZY"), (4, "CBA")]
    judge_tower(trial, Rules(), [*cases, (5, "ACB"), (6, "ABC")], hanoi_cause)


@exercise("adjacent", "n", "source", "target", "middle")
def adjacent(trial: Trial) -> None:
    def forbids(source: str, target: str, pegs: str) -> str | None:
        if pegs[2] in (source, target):
            return None
        return f"Pegs {source} and {target} are not neighbours: go by way of {pegs[2]}."

    rules = Rules(lambda disks, pegs: adjacent_count(disks), forbids)
    judge_tower(
        trial, rules, [(n, pegs) for n in (1, 2, 3, 4) for pegs in ("ACB", "CAB")]
    )


@exercise("list_moves", "n", "source", "target", "spare")
def list_moves(trial: Trial) -> None:
    trial.case([1, *"ACB"], _verify_list)
    EXERCISES["hanoi"].judge(trial)


@exercise("adjacent_list", "n", "source", "target", "middle")
def adjacent_list(trial: Trial) -> None:
    trial.case([1, *"ACB"], _verify_list)
    EXERCISES["adjacent"].judge(trial)


def _verify_list(outcome: Outcome) -> None:
    value = outcome.value
    if not (isinstance(value, list) and value and all(len(m) == 2 for m in value)):
        raise Wrong(
            f"returned {show(value)}, not a list of pairs.", missing_return(outcome)
        )


@exercise("cyclic", "n", "source", "target", "spare")
def cyclic(trial: Trial) -> None:
    def forbids(source: str, target: str, pegs: str) -> str | None:
        if source + target in "ABCA":
            return None
        return "A disk may only go one peg onward: A → B, B → C or C → A."

    rules = Rules(lambda disks, pegs: cyclic_count(disks, pegs[1]), forbids)
    judge_tower(
        trial, rules, [(n, pegs) for n in (1, 2, 3, 4) for pegs in ("ABC", "ACB")]
    )


@exercise("three_disks")
def three_disks(trial: Trial) -> None:
    def verify(outcome: Outcome) -> None:
        moves = moves_in(outcome.value, "ABC")
        listed = outcome.value if isinstance(outcome.value, list | tuple) else []
        for number, item in enumerate(listed, start=1):
            if not moves_in(item, "ABC"):
                raise Wrong(
                    f"has {show(item)} as move {number}.",
                    "A move is a pair of pegs in capitals, such as `('A', 'C')`.",
                )
        if not moves:
            raise Wrong(
                f"returned {show(outcome.value)}, which holds no moves.",
                missing_return(outcome),
            )
        verify_moves(moves, 3, "ACB", Rules())
        if len(moves) > move_count(3):
            trial.remark(
                f"Your {len(moves)} moves are all legal, but it can be done in fewer."
            )

    trial.case([], verify)


Cause = Callable[[Trial, Sequence[str], int, str, Outcome, list[ReadMove]], str]


def judge_tower(
    trial: Trial, rules: Rules, cases: list[tuple[int, str]], cause: Cause | None = None
) -> None:
    """Hold the moves of each (disks, pegs) to the rules, and to the fewest."""
    fewest = [rules.fewest(disks, "ACB") for disks in (1, 2)]
    order, best = way_of_calling(trial, "ACB", fewest)
    followed = f"The check took its parameters to mean {', '.join(order)}."

    def case(disks: int, pegs: str) -> None:
        def verify(outcome: Outcome) -> None:
            reading = best or next(readings(outcome, ALL_PEGS))
            moves = reading.read(outcome)
            if moves and not disks:
                raise Wrong("made a move, though there is no disk.")
            if disks and not moves:
                raise Wrong(
                    "made no move.", unreadable_cause(trial, order, disks, outcome)
                )
            try:
                verify_moves(moves, disks, pegs, rules)
                _verify_fewest(moves, rules.fewest(disks, pegs))
            except Wrong as wrong:
                if cause:
                    found = cause(trial, order, disks, pegs, outcome, moves)
                    wrong.cause = found or wrong.cause
                raise
            if not reading.printed:
                _verify_flat(outcome.value)
            _verify_disk_numbers(trial, moves, disks, pegs, outcome)

        given = followed if order != ROLES else ""
        trial.case(arguments_for(order, disks, pegs), verify, given, large=disks > 3)

    for disks, pegs in cases:
        case(disks, pegs)
    try:
        case(0, "ACB")
    except Wrong as wrong:
        trial.remark(
            f"Only a tower of no disks goes wrong: {wrong.call} {wrong.saw} "
            "Make `n == 0` the base case, with nothing to do, and all is covered."
        )
    if order != ROLES:
        trial.remark(
            f"{followed} In the lessons' order, "
            f"{show_call(trial.name, [3, *'ACB'])} goes from A to C."
        )
    if best and best.comment:
        trial.remark(f"Lines like {code(best.comment)} were not taken as moves.")


def verify_moves(moves: list[ReadMove], disks: int, pegs: str, rules: Rules) -> None:
    """Raise Wrong unless the moves are legal and take the tower to the target."""
    for move in moves:
        if move.source not in pegs or move.target not in pegs:
            raise Wrong(
                f"made a move from {move.source} to {move.target}, "
                "though it was given other pegs.",
                "A peg's name is written into the function. Use the parameters, so "
                "that it works for pegs of any name.",
            )
    played = replay(
        pegs[0] * disks, moves, extra_rule=lambda a, b: rules.forbids(a, b, pegs)
    )
    refused = moves[played.made][:2] if played.rule else None
    if refused:
        saw = f"made an illegal move. {_so_far(moves[: played.made])}"
        saw += f"move {played.made + 1} goes from {refused[0]} to {refused[1]}. "
        saw += played.rule or ""
        caption = f"The tower at the illegal move from {refused[0]} to {refused[1]}"
    elif played.position != pegs[1] * disks:
        saw = f"made {counted(len(moves), 'move')} ({_listed(moves)}), "
        saw += f"and the tower is not on peg {pegs[1]}."
        caption = "The tower after the last move"
    else:
        return
    drawn = disks and set(pegs) == set("ABC")
    raise Wrong(saw, "", tower_svg(played.position, refused) if drawn else "", caption)


def _so_far(moves: list[ReadMove]) -> str:
    return f"After {_listed(moves)}, " if moves else "At the very start, "


def _listed(moves: list[ReadMove]) -> str:
    shown = [f"{move.source}→{move.target}" for move in moves]
    return ", ".join(shown if len(shown) <= 8 else [*shown[:4], "…", *shown[-3:]])


def _verify_fewest(moves: list[ReadMove], fewest: int) -> None:
    if len(moves) > fewest:
        raise Wrong(
            f"made {counted(len(moves), 'move')} ({_listed(moves)}), "
            f"where {fewest} will do.",
            "The moves are legal, but wasteful: some disks take a longer way than "
            "they need.",
        )


def _verify_flat(value: object) -> None:
    if isinstance(value, list) and any(
        isinstance(item, list) and not as_move(item, ALL_PEGS) for item in value
    ):
        raise Wrong(
            f"gave {show(value)}: the right moves, but with lists inside the list.",
            "A recursive call gives a list of moves, not one move. Join it on with "
            "`+` or `extend`, not `append`; in a generator, use `yield from`.",
        )


def _verify_disk_numbers(
    trial: Trial, moves: list[ReadMove], disks: int, pegs: str, outcome: Outcome
) -> None:
    """If the moves name their disks, they must name the ones that move."""
    positions = replay(pegs[0] * disks, moves).positions
    named = [
        (k + 1, move.disk, top_disk(positions[k], move.source) or 0)
        for k, move in enumerate(moves)
        if move.disk is not None
    ]
    wrong = [(number, said, disk) for number, said, disk in named if said != disk]
    if not wrong:
        return
    value = outcome.value
    if not (isinstance(value, list) and value and isinstance(value[0], Move)):
        if all(said == number for number, said, _ in named):
            return  # it counts the moves, and does not name the disks
        from_zero = all(said == disk - 1 for _, said, disk in named)
        if from_zero or all(said == disks + 1 - disk for _, said, disk in named):
            trial.remark("It numbers the disks its own way: here, 1 is the smallest.")
            return
    number, said, disk = wrong[0]
    raise Wrong(
        f"has the right pegs, but says that move {number} takes disk {show(said)}, "
        f"when the disk on top is disk {disk}.",
        "Disk 1 is the smallest, and the largest of a tower of `n` is disk `n`.",
    )
