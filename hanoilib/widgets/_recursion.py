"""A recursive function at work: pegs, code, stack and tree, on one slider."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hanoilib._internal.arguments import peg_names
from hanoilib._internal.wording import counted, shorten
from hanoilib._running.record_hanoi import HanoiRecording, Step, record_hanoi
from hanoilib.draw._colours import ROLE_COLOURS
from hanoilib.draw._recursion import (
    HEIGHT,
    OpenCall,
    call_tree_panel,
    code_panel,
    stack_panel,
)
from hanoilib.draw._svg import HALF, Picture
from hanoilib.draw._tower import Stand, tower_panel
from hanoilib.positions import after_move, top_disk
from hanoilib.widgets._player.controls import choice, disk_slider
from hanoilib.widgets._player.scene import Scene
from hanoilib.widgets._view import View

MOST_DISKS = 6


def recursion_stepper(
    function: Callable[..., object],
    disks: int = 3,
    source: str = "A",
    target: str = "C",
    spare: str = "B",
) -> View:
    """Runs `function(n, source, target, spare)`, and shows it step by step."""
    source, target, spare = map(str, peg_names(source, target, spare))
    # The pegs stand as A, B and C do: the source, the spare, the target.
    names = {"A": source, "B": spare, "C": target}

    def scene(disks: int, by_move: bool) -> Scene:
        story = _Story(
            record_hanoi(function, disks, (source, target, spare)), disks, names
        )
        last = len(story.states) - 1
        moments = [
            i
            for i, state in enumerate(story.states)
            if not by_move or state.moved or i in (0, last)
        ]
        moves = [k for k, i in enumerate(moments) if story.states[i].moved]
        # The still picture shows a move deep in the stack, or else what went wrong.
        sound = story.recording.problem is None and moves
        return Scene(
            lambda k: story.picture(moments[k]),
            len(moments) - 1,
            "move" if by_move else "step",
            first=0 if story.recording.problem is None else len(moments) - 1,
            still=moves[min(2, len(moves) - 1)] if sound else None,
            moments=moments,
            plays=True,
        )

    return View(
        scene,
        disks=disk_slider(disks, 0, MOST_DISKS),
        by_move=choice(
            "Step by", {"call and return": False, "move": True}, keeps_place=True
        ),
    )


class _State(NamedTuple):
    """How things stand after a step."""

    position: str
    stack: tuple[tuple[int, int | None], ...]  # each open call, and the line it is on
    begun: int
    moves: int
    caption: str
    moved: int | None = None


class _Story:
    """A recording, replayed once so that any moment of it can be drawn."""

    def __init__(
        self, recording: HanoiRecording, disks: int, names: dict[str, str]
    ) -> None:
        self.recording = recording
        self.stand = Stand(HALF, HEIGHT, names=names, title="The pegs")
        self.letter = {name: letter for letter, name in names.items()}
        start = "Nothing has been called yet. Step forward, or press play."
        self.states = [_State("A" * disks, (), 0, 0, start)]
        for step in recording.steps:
            self.states.append(self._after(self.states[-1], step))
        end = self.states[-1]
        if recording.problem:
            stack = self._stack_at(end, *recording.stopped_at)
            self.states.append(
                end._replace(stack=tuple(stack), caption=recording.problem, moved=None)
            )
        else:
            calls, moves = counted(end.begun, "call"), counted(end.moves, "move")
            caption = f"Done: {calls} made {moves}, and the stack is empty again."
            self.states.append(end._replace(stack=(), caption=caption, moved=None))

    def picture(self, moment: int) -> Picture:
        state, calls = self.states[moment], self.recording.calls
        stack = [
            OpenCall(calls[i].n, calls[i].source, calls[i].target, calls[i].spare, line)
            for i, line in state.stack
        ]
        top = stack[-1] if stack else OpenCall(None, None, None, None, None)
        roles = {self.letter.get(getattr(top, role), ""): role for role in ROLE_COLOURS}
        refused = self.recording.refused if moment == len(self.states) - 1 else None
        tower = tower_panel(
            state.position,
            self.stand,
            moved=state.moved,
            roles=roles,
            in_play=top.n if isinstance(top.n, int) else None,
            refused=self._letters(refused) if refused else None,
        )
        tree = call_tree_panel(
            [call.parent for call in calls],
            [call.n for call in calls],
            state.begun,
            [i for i, _ in state.stack],
        )
        code = code_panel(self.recording.lines, top.line)
        return Picture([tower, code, stack_panel(stack), tree], state.caption)

    def _stack_at(
        self, before: _State, call: int | None, line: int | None
    ) -> list[tuple[int, int | None]]:
        """The stack with this call on top. Those below keep the lines they were on."""
        lines = dict(before.stack)
        return [(c, line if c == call else lines.get(c)) for c in self._chain(call)]

    def _after(self, state: _State, step: Step) -> _State:
        stack = self._stack_at(state, step.call, step.line)
        if len(stack) > 1 and step.caller_line is not None:
            stack[-2] = (stack[-2][0], step.caller_line)
        state = state._replace(stack=tuple(stack), moved=None)

        if step.move:
            source, target = self._letters(step.move) or ("", "")
            disk = top_disk(state.position, source)
            pegs = " to ".join(shorten(name, 20) for name in step.move)
            return state._replace(
                position=after_move(state.position, source, target),
                moves=state.moves + 1,
                moved=disk,
                caption=f"Move {state.moves + 1}: disk {disk} from {pegs}.",
            )
        begun = state.begun + (step.kind == "call")
        return state._replace(begun=begun, caption=self._caption(step.kind, stack))

    def _caption(self, kind: str, stack: Sequence[tuple[int, int | None]]) -> str:
        call = self.recording.calls[stack[-1][0]]
        which = f"with n = {call.n}" if call.n is not None else f"to {call.name}"
        if kind == "call":
            if not isinstance(call.n, int) or None in (call.source, call.target):
                return f"A new call {which} goes on top of the stack."
            source, target = shorten(call.source, 20), shorten(call.target, 20)
            job = f"move {counted(call.n, 'disk')} from {source} to {target}"
            return f"A new call goes on top of the stack. Its job: {job}."
        if len(stack) == 1:
            return f"The first call, {which}, returns."
        waits_at = stack[-2][1]
        where = "" if waits_at is None else f" after line {waits_at + 1}"
        goes_on = f"The call below it goes on{where}, with its own values."
        return f"The call {which} returns. {goes_on}"

    def _chain(self, call: int | None) -> list[int]:
        """The call, after those that led to it."""
        chain = []
        while call is not None:
            chain.append(call)
            call = self.recording.calls[call].parent
        return chain[::-1]

    def _letters(self, move: tuple[str, str]) -> tuple[str, str] | None:
        source, target = map(self.letter.get, move)
        return (source, target) if source and target else None
