"""What a class does to a lesson."""

import random
import re
from pathlib import Path

import pytest

from hanoilib.exercises._report import Report
from hanoilib.widgets._view import View
from tests.driver import Driver

KTH = Path(__file__).parents[3] / "shared" / "wordlists" / "kth-word3-classic.txt"


def test_a_lesson_takes_what_a_class_does_to_it(lesson):
    results = lesson.run_all()

    verdicts = [result.passed for result in results if isinstance(result, Report)]
    assert set(verdicts) == {lesson.worked}

    shuffled = list(zip(lesson.code, results, strict=True))
    random.Random(1883).shuffle(shuffled)
    for source, first_result in shuffled:
        assert repr(lesson.run(source)) == repr(first_result)

    lesson.run("n = 99999")
    for view in (result for result in results if isinstance(result, View)):
        move_every_control_to_both_ends(Driver(view))


def move_every_control_to_both_ends(view):
    assert view.frame(0).panels and view.frame(-1).panels
    for name, ends in view.ends():
        start, drawn = view.controls[name].value, []
        for value in ends:
            view.set(**{name: value})
            assert view.problem is None
            frames = view.frame(0), view.frame(-1)
            steps = view.last, view.player.scene["unit"]
            drawn.append([steps, *(frame.all_text() for frame in frames)])
        assert drawn[0] != drawn[1], f"{name} changes nothing"
        view.set(**{name: start})
    view.live.close()


@pytest.mark.skipif(not KTH.exists(), reason="KTH's word list is not at hand")
def test_lesson_4_follows_a_teachers_list_named_in_one_place(worked_lesson):
    lesson = worked_lesson("04")
    assert "".join(lesson.code).count('"sv"') == 1
    lesson.code = [code.replace('"sv"', repr(str(KTH))) for code in lesson.code]
    results = lesson.run_all()
    printed = lesson.printed.getvalue()
    assert "17 children: ban dan fal far fas fat fax fin fon fån gan han jan" in printed
    assert printed.count("→ gud") == 4
    assert "['ulk', 'ull'] in 10 steps" in printed
    assert any("so far: 1, 17, 119, 292, 120." in repr(result) for result in results)
    assert all(result.passed for result in results if isinstance(result, Report))


@pytest.mark.skipif(not KTH.exists(), reason="KTH's word list is not at hand")
def test_the_lab_gives_kths_answers_with_kths_list(worked_lesson):
    lesson = worked_lesson("05")
    assert "".join(lesson.code).count('"sv"') == 1
    lesson.code = [code.replace('"sv"', repr(str(KTH))) for code in lesson.code]
    lesson.run_all()
    printed = lesson.printed.getvalue()
    assert "17 children: ban dan fal far fas fat fax fin fon fån gan han jan" in printed
    assert re.search(r"^fan\n(...\n){3}gud\nThere is no way from ute", printed, re.M)
    assert re.search("ul[kl] is 10 steps from gud", printed)


OWN_CLASSES = """
class Bintree(set):
    def put(self, word):
        self.add(word)

    def __contains__(self, word):
        return set.__contains__(self, word)

    def height(self):
        return len(self)


class LinkedQ(list):
    def put(self, item):
        self.append(item)

    def get(self):
        return self.pop(0)

    def isempty(self):
        return not self
"""


def test_the_lab_takes_a_students_own_tree_and_queue(worked_lesson):
    lesson = worked_lesson("05")
    lesson.code.insert(1, OWN_CLASSES)
    reports = [result for result in lesson.run_all() if isinstance(result, Report)]
    assert len(reports) == 7 and all(reports)
    assert "self.append(item)" in lesson.printed.getvalue()
    assert "två is 11 steps from gud" in lesson.printed.getvalue()


def test_the_pictures_follow_the_lessons_own_cells(worked_lesson):
    for number, before, after, view, seen in [
        (
            "02",
            "spare, target, source)",
            "source, target, spare)",
            "(hanoi,",
            "allowed",
        ),
        ("04", "queue.popleft()", "queue.pop()", "my_search(ladder", "4 will do"),
    ]:
        lesson = worked_lesson(number)
        lesson.code = [code.replace(before, after) for code in lesson.code]
        results = dict(zip(lesson.code, lesson.run_all(), strict=True))
        (shown,) = (result for code, result in results.items() if view in code)
        assert seen in Driver(shown).now.caption
