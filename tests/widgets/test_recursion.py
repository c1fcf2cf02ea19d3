import pytest

from hanoilib.draw._colours import ROLE_COLOURS
from hanoilib.widgets import recursion_stepper
from tests.driver import Driver

PEGS, CODE, STACK, TREE = range(4)


def hanoi(n, source, target, spare):
    if n == 0:
        return
    hanoi(n - 1, source, spare, target)
    print(n, "from", source, "to", target)
    hanoi(n - 1, spare, target, source)


def muddled(n, source, target, spare):
    if n > 0:
        muddled(n - 1, source, target, spare)
        print(source, target)
        muddled(n - 1, spare, target, source)


def joins_lists(n, source, target, spare):
    if n == 0:
        return []
    before = joins_lists(n - 1, source, spare, target)
    after = joins_lists(n - 1, spare, target, source)
    return before + [(source, target)] + after


def yields(n, source, target, spare):
    if n:
        yield from yields(n - 1, source, spare, target)
        yield source, target
        yield from yields(n - 1, spare, target, source)


def open_calls(frame):
    return list(
        zip(
            *(frame.chips(STACK, ROLE_COLOURS[role]) for role in ROLE_COLOURS),
            strict=True,
        )
    )


def current_line(frame):
    """The number of the line that has the arrow."""
    (row,) = (g for g in frame.panels[CODE].findall("g") if g.find("path") is not None)
    return int(row[0].text)


@pytest.mark.parametrize("function", [hanoi, joins_lists, yields])
def test_each_move_is_made_by_the_call_on_top_of_the_stack(function):
    _, *moves, _ = Driver(recursion_stepper(function)).set(by_move=True).frames()
    assert [frame.position() for frame in moves] == (
        ["CAA", "CBA", "BBA", "BBC", "ABC", "ACC", "CCC"]
    )
    tops = ["".join(open_calls(frame)[-1][:2]) for frame in moves]
    assert tops == ["AC", "AB", "CB", "AC", "BA", "BC", "AC"]
    assert [len(open_calls(frame)) for frame in moves] == [3, 2, 3, 1, 3, 2, 3]


def test_the_pegs_the_line_and_the_tree_follow_the_stack():
    frame = Driver(recursion_stepper(hanoi)).set(by_move=True).frame(3)
    assert open_calls(frame) == [("A", "C", "B"), ("A", "B", "C"), ("C", "B", "A")]
    assert frame.chips(PEGS, ROLE_COLOURS["source"]) == ["source C"]
    assert current_line(frame) == 5
    assert "7 of 15 calls" in frame.panels[TREE].get("aria-label")


def test_there_is_a_step_for_each_call_move_and_return():
    view = Driver(recursion_stepper(hanoi))
    for disks in (0, 6):
        calls, moves = 2 ** (disks + 1) - 1, 2**disks - 1
        assert view.set(disks=disks).last == 2 * calls + moves + 1
        assert view.frame(-1).position() == "C" * disks


def test_changing_the_size_of_a_step_keeps_the_place():
    view = Driver(recursion_stepper(hanoi)).set(by_move=True)
    view.player.place = {"scene": view.player.scene["id"], "index": "4"}
    assert view.set(by_move=False).now.caption == "Move 4: disk 3 from A to C."


def test_it_opens_on_the_call_that_makes_the_first_illegal_move():
    frame = Driver(recursion_stepper(muddled, 2)).now
    assert "Disk 2 cannot go on disk 1" in frame.caption
    assert frame.position() == "CA"
    assert (open_calls(frame), current_line(frame)) == ([("A", "C", "B")], 4)


def test_a_function_with_no_base_case_is_shown_sinking():
    def endless(n, source, target, spare):
        endless(n - 1, source, spare, target)

    frame = Driver(recursion_stepper(endless, 2)).now
    assert "base case" in frame.caption
    assert "-1" in frame.texts(STACK)


def test_peg_names_stay_text():
    view = Driver(recursion_stepper(hanoi, 1, "<b>", "$x$", "<script>"))
    frame = view.set(by_move=True).frame(1)
    assert open_calls(frame) == [("<b>", "$x$", "<script>")]
    assert frame.caption == "Move 1: disk 1 from <b> to $x$."
