"""A student's code, and their objects' methods, end; and their data is as it was."""

import ast
import contextlib
import copy
import gc
import sys
from types import SimpleNamespace

import numpy
import pytest

from hanoicourse import Exercise, check, widgets
from hanoicourse.running import _guard, _meters, parts, reachable, state
from hanoicourse.running.budget import Budget
from hanoicourse.running.recording import record
from hanoicourse.running.runner import Runner
from hanoicourse.running.values import equal
from tests.cells import Cells
from tests.shipped import ROOT

TICK = 0.0156  # seconds, of the processor clock on Windows
LINK = """
class Link:
    def __init__(self, item, rest=None):
        self.item, self.rest = item, rest
    def __repr__(self):
        return f"{self.item}>{self.rest}" if self.rest else str(self.item)
def chain(n):
    return Link(n, chain(n - 1)) if n else None
def turn(link, behind=None):
    if link is None:
        return behind
    ahead, link.rest = link.rest, behind
    return turn(ahead, link)
"""


def notebook(source):
    cells = Cells()
    cells.run(source)
    return cells


def test_there_is_one_way_to_call_a_students_code():
    def uses_the_guard(path):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        return any(getattr(node, "id", "") == "Guard" for node in nodes)

    files = filter(uses_the_guard, ROOT.glob("hanoicourse/**/*.py"))
    assert sorted(path.name for path in files) == ["_guard.py", "runner.py"]


@pytest.mark.parametrize("answer", [1, [1], {1: 2}, (1, 2), 0.5, {3}, frozenset()])
def test_an_eq_that_never_ends(answer):
    source = "class Odd:\n    def __eq__(self, other):\n        while True: pass"
    odd = notebook(source).names["Odd"]
    assert not equal(odd(), answer) and not equal([odd()], [odd()])
    assert not check(Exercise([((), answer)]), lambda: odd()).passed


def test_a_view_does_not_wait_for_an_eq():
    cells = notebook(
        "class Odd:\n    def __eq__(self, other):\n        while True: pass\n"
        "odd = Odd()\ndef f(n): return odd and []"
    )
    view = widgets.tower_player(1, cells.names["f"])
    cells.run("odd = Odd()")
    with pytest.raises(ValueError, match="odd has changed"):
        view._version.require_unchanged()


def test_long_chains_and_circles_are_compared():
    link = notebook(LINK).names["Link"]
    one = other = None
    for k in range(3000):
        one, other = link(k, one), link(k, other)
    assert equal(one, other) and not equal(one, other.rest)
    one.rest, other.rest = one, other
    assert equal(one, other)
    assert not equal(2**1024, 0.5) and equal(numpy.float64(0.5), 0.5)


def test_our_recording_is_not_the_students_time():
    cells = notebook("""
def fill(x, y, seen):
    if not (0 <= x < 14 and 0 <= y < 14) or (x, y) in seen:
        return 0
    seen.add((x, y))
    return 1 + sum([fill(x + 1, y, seen), fill(x - 1, y, seen),
                    fill(x, y + 1, seen), fill(x, y - 1, seen)])
""")
    recording = record(Runner(cells.names["fill"]), [0, 0, set()])
    assert recording.whole and recording.outcome.value == 14 * 14
    assert len(recording.calls) == 1 + 4 * 14 * 14


def test_a_collection_just_before_the_run_costs_the_student_nothing(monkeypatch):
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(_meters, "_work_clock", lambda: clock.seconds)
    monkeypatch.setattr(_guard, "LOOK_EVERY", -1)  # at every line
    runner = Runner(notebook("def f():\n    return 1").names["f"])

    def take_long(*_):
        clock.seconds += 10

    thresholds = gc.get_threshold()
    gc.callbacks.append(take_long)
    gc.set_threshold(1)  # wherever a collection can come, it does
    try:
        outcome = runner.run([])
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(take_long)
    assert clock.seconds > 0
    assert (outcome.value, outcome.fault, outcome.seconds) == (1, None, 0)


def test_a_slow_watcher_costs_the_student_nothing(monkeypatch):
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(_meters, "_work_clock", lambda: clock.seconds)
    monkeypatch.setattr(_guard, "LOOK_EVERY", -1)  # at every line

    def work(*_):
        clock.seconds += 10

    loop = "def f(work):\n    for k in range(20):\n        work()\n    return 1"
    runner = Runner(notebook(loop).names["f"])
    outcome = runner.run([int], watcher=work, budget=Budget())
    assert (outcome.value, outcome.fault) == (1, None)
    assert runner.run([work], budget=Budget()).fault.reason == "endless"


def test_collecting_the_kernels_garbage_costs_the_student_nothing(monkeypatch):
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(_meters, "_work_clock", lambda: clock.seconds)

    def slow_collection(*_):
        clock.seconds += 10

    many_lists = "def f():\n    return len([[] for _ in range(50_000)])"
    runner = Runner(notebook(many_lists).names["f"])
    gc.callbacks.append(slow_collection)
    try:
        outcome = runner.run([])
    finally:
        gc.callbacks.remove(slow_collection)
    assert (outcome.value, outcome.fault) == (50_000, None)
    assert gc.isenabled()


def test_a_slow_computer_is_noticed_with_a_clock_that_ticks_as_on_windows(monkeypatch):
    clock = SimpleNamespace(seconds=0.004)

    def one_round(*_):
        clock.seconds += 3 * _meters.YARDSTICK_SECONDS
        return ()

    monkeypatch.setattr(_meters, "repeat", one_round)
    monkeypatch.setattr(_meters, "_work_clock", lambda: clock.seconds // TICK * TICK)
    wall = SimpleNamespace(perf_counter=lambda: clock.seconds)
    monkeypatch.setattr(_meters, "time", wall)
    assert 2.5 < _meters._slowness.__wrapped__() < 3.01


def test_a_budget_holds_with_a_clock_that_ticks_as_on_windows(monkeypatch):
    clock = SimpleNamespace(seconds=0.015)
    monkeypatch.setattr(_meters, "_work_clock", lambda: clock.seconds // TICK * TICK)
    monkeypatch.setattr(_meters, "_slowness", lambda: 1)
    monkeypatch.setattr(_guard, "LOOK_EVERY", -1)

    def work():
        clock.seconds += 0.001

    loop = "def f(work, n):\n    for k in range(n):\n        work()"
    runner = Runner(notebook(loop).names["f"])
    assert not runner.run([work, 950], budget=Budget()).fault
    assert runner.run([work, 1050], budget=Budget()).fault.reason == "endless"


def test_a_result_is_written_down_before_anything_is_put_back():
    cells = notebook(LINK + "a = chain(3)")
    turn, link = cells.names["turn"], cells.names["a"]
    assert record(Runner(turn, link), [link]).moments[-1].text == "1>2>3"
    assert repr(Runner.once(turn, link).value) == "1>2>3"
    assert repr(link) == "3>2>1"


def test_variables_stand_in_the_order_of_the_code_in_every_python():
    cells = notebook("""
def split(numbers, *more):
    pivot = numbers[0]
    low, high = [x for x in numbers if x < pivot], 0
    count = len(low)
    return count
""")
    recording = record(Runner(cells.names["split"]), [[2, 1, 3]])
    names = [name for name, _ in recording.calls[0].ending.variables]
    assert names == ["numbers", "more", "pivot", "low", "high", "count"]


def test_a_repr_that_failed_inside_init_is_used_later():
    recording = record(Runner(notebook(LINK).names["chain"]), [3])
    assert recording.calls[0].ending.text == "3>2>1"


CHANGES = {
    "a list's subclass": (
        "class Log(list):\n    count = 0\n"
        "    def append(self, x): self.count += 1; super().append(x)\n"
        "    def clear(self): self.count += 100\n"
        "a = Log()",
        "a.append(1)",
        "a, a.count",
    ),
    "a deleted global": ("a = 1", "global a; del a", "a"),
    "through globals()": ("a = 1", "globals().update(a=2, b=3)", "a, 'b' in globals()"),
    "a new class attribute": ("class C: pass", "C.a = 1", "hasattr(C, 'a')"),
    "an inherited slot": (
        "class B: __slots__ = ['a']\nclass C(B): __slots__ = []\nc = C(); c.a = 1",
        "c.a = 2",
        "c.a",
    ),
    "an order": (
        "import collections\na = collections.OrderedDict(x=1, y=2)",
        "a.move_to_end('x')",
        "a",
    ),
    "a counter": (
        "import collections\na = collections.Counter('aa')",
        "a['a'] = 5",
        "a",
    ),
    "a count": ("import itertools\na = itertools.count(5, 2)", "next(a)", "a"),
    "bytes": ("a = bytearray(2)", "a[0] = 1", "a"),
    "an array": ("import numpy\na = numpy.zeros((2, 2))", "a[1, 1] = 1", "a"),
    "inside a frozenset": (
        "class C: pass\nc = C(); a = frozenset([c])",
        "[*a][0].x = 1",
        "vars(c)",
    ),
    "far away": ("a = [[] for _ in range(30_000)]", "a[-1].append(1)", "a[-1]"),
}


@pytest.mark.parametrize(("before", "change", "look"), CHANGES.values(), ids=CHANGES)
def test_the_data_is_as_it_was(before, change, look):
    cells = notebook(f"{before}\ndef f():\n    {change}")
    was = repr(cells.run(look))
    assert not Runner.once(cells.names["f"]).fault
    assert repr(cells.run(look)) == was
    cells.run("f()")
    with contextlib.suppress(NameError):
        assert repr(cells.run(look)) != was


def test_views_leave_a_global_list_alone():
    cells = notebook("a = []\ndef f(n):\n    a.append(('A', 'C'))\n    return a")
    assert (
        "1 move" in widgets.tower_player(1, cells.names["f"]).scene().picture(0).caption
    )
    widgets.moves_chart({"mine": cells.run("lambda n: len(f(n))")}, disks=3)
    assert cells.names["a"] == []


def test_an_interrupt_at_any_line_of_putting_back_loses_nothing():
    cells = notebook("a = {1: [2], 3: 4}\ndef f():\n    a[1].clear(); a.pop(3)")
    files = {module.__file__ for module in (state, parts, reachable)}
    interrupts = 0
    for wait in range(1000):
        lines = iter(range(wait))

        def interrupt(frame, event, argument, lines=lines):
            if event == "line" and next(lines, None) is None:
                raise KeyboardInterrupt
            return interrupt if frame.f_code.co_filename in files else None

        tracer = sys.gettrace()
        try:
            with state.kept(cells.names["f"]):
                cells.names["f"]()
                sys.settrace(interrupt)
            break
        except KeyboardInterrupt:
            interrupts += 1
        finally:
            sys.settrace(tracer)
            assert cells.names["a"] == {1: [2], 3: 4}
    assert 10 < interrupts < 1000


def test_a_copy_is_what_deepcopy_gives():
    cells = notebook(LINK + "from collections import *\nP = namedtuple('P', 'x y')")
    value = cells.run(
        "[P([1], ({2},)), deque([[3]], 2), defaultdict(list, a=[4]), chain(3),"
        " OrderedDict(b=bytearray(1)), Counter('aab'), frozenset([(1, 2)])]"
    )
    value.append(value[3].rest)
    twin = parts.copied(value)
    assert repr(twin) == repr(copy.deepcopy(value)) and twin[-1] is twin[3].rest
    shared = parts.data_in(twin).keys() & parts.data_in(value).keys()
    assert [parts.data_in(value)[key] for key in shared] == [(1, 2)]
