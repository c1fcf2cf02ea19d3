import matplotlib.pyplot
import pytest

from hanoilib.widgets import moves_chart, time_chart
from tests.driver import Driver


def test_64_disks_are_marked_with_their_584_billion_years():
    frame = Driver(time_chart()).now
    assert "584 billion years" in frame.texts(0)
    assert {"584 billion years", "an hour", "a lifetime"} <= set(frame.texts(1))
    assert "18,446,744,073,709,551,615 moves" in frame.caption
    assert "584,942,417,355 years, 26 days" in frame.caption


def test_both_sliders_move_the_mark_and_leave_no_figure_open():
    view = Driver(time_chart())
    assert "119 years" in view.set(disks=20, pace="a move an hour").now.texts(0)
    assert "1 hour" in view.set(disks=1).now.texts(0)
    assert matplotlib.pyplot.get_fignums() == []


def test_a_curves_name_stays_text():
    frame = Driver(moves_chart({"$x$": lambda n: n, "<b>": lambda n: 3**n}, 64)).now
    assert {"$x$", "<b>"} <= set(frame.texts(0))
    assert frame.caption == "At n = 64: 64 for $x$; about 3.4·10³⁰ for <b>."


def test_a_count_that_is_no_whole_number_is_refused():
    with pytest.raises(TypeError, match="The count for n = 1"):
        moves_chart({"blank": lambda n: None})
