"""Numbers that a lesson's text states and no cell beside it prints."""

import re
from datetime import date
from itertools import pairwise

import pytest

from hanoilib import (
    WordGraph,
    distance,
    duration,
    load_words,
    move_count,
    position_at,
    solve_many_pegs,
    stack_at,
)

SWEDISH = load_words("sv", 3)
EXAMPLE = ["fan", "man", "mun", "tun", "tur", "hur", "hud", "gud"]
END = duration(move_count(64))
FOUR_PEGS = [len(list(solve_many_pegs(n))) for n in range(11)]
GAPS = [after - before for before, after in pairwise(FOUR_PEGS)]
SINCE_LUCAS = (date(2100, 1, 1) - date(1883, 1, 1)).total_seconds()
ONE_MOVE_OF_DISK_3 = distance("BB", "CC") + 1 + distance("CC", "AA")


def commas(numbers):
    return ", ".join(map(str, numbers))


CLAIMS = [
    ("00", f"20 disks, which take {move_count(20):,} moves", True),
    ("01", "odd number of disks the first move goes to the goal",
     [position_at(n, 1)[0] for n in range(1, 7)] == list("CBCBCB")),
    ("02", "Four calls begin before any disk moves", len(stack_at(3, 1)) + 1 == 4),
    ("03", "little more than an hour", 3600 < 64**2 - 1 < 4500),
    ("03", f"this answer has {len(str(move_count(64)))}", True),
    ("03", f"More than **{END.years // 10**9} billion years**", True),
    ("03", f"about {round(END.years / 13.8e9)} times the age", True),
    ("03", f"{END.years + 1:,} years and {END.days} days", True),
    ("03", "20 more disks turn an hour into a lifetime", 80 < 2**20 / 24 / 365 < 160),
    ("03", "15 disks in a few years", 2 <= duration(move_count(15), 3600).years <= 5),
    ("03", "will not live to finish 20", duration(move_count(20), 3600).years > 110),
    ("03", "disk $d$ on move $2^{d-1}$",
     all(position_at(9, 2 ** (d - 1) - 1)[d - 1] == "A"
         != position_at(9, 2 ** (d - 1))[d - 1] for d in range(1, 10))),
    ("03", "less than a billionth", SINCE_LUCAS / move_count(64) < 1e-9),
    ("04", "beat seven steps",
     len(EXAMPLE) - 1 == 7 and set(EXAMPLE) <= SWEDISH),
    ("04", "KTH's has *dan* and *jan*, and ours has *fen*",
     SWEDISH & {"dan", "jan", "fen"} == {"fen"}),
    ("04", "`None` means that the queue became empty",
     WordGraph(SWEDISH).ladder("ute", "hit") is None),
    ("04", "In our list those words are *två* (two) and *jäv* (bias)",
     WordGraph(SWEDISH).farthest("gud") == ["två"]
     and len(WordGraph(SWEDISH).ladder("jäv", "två")) == 15),
    ("05", f"Three levels can hold {2**3 - 1} words, and seven levels can hold "
     f"{2**7 - 1}", True),
    ("05", "is impossible in our list",
     WordGraph(SWEDISH).ladder("ute", "hit") is None),
    ("06", f"the {move_count(3)} moves for three disks", True),
    ("06", f"about {3**20 / 10**9:.1f} billion positions", round(2**20, -6) == 10**6),
    ("06", f"that plan takes {ONE_MOVE_OF_DISK_3} moves", True),
    ("06", f'`gather("BA", "C")` is {distance("BA", "CC")}', True),
    ("06", "saves two moves", ONE_MOVE_OF_DISK_3 - distance("BBA", "AAB") == 2),
    ("07", f"8 disks take {move_count(8)} moves", True),
    ("07", f"3 + 3 + 3 = {FOUR_PEGS[4]} moves", move_count(2) == 3),
    ("07", f"gaps between {commas(FOUR_PEGS)}.", True),
    ("07", f"The gaps are {commas(GAPS)}.", True),
    ("07", "become five hours", len(list(solve_many_pegs(64))) // 3600 == 5),
]  # fmt: skip


@pytest.mark.parametrize(("number", "phrase", "holds"), CLAIMS)
def test_a_claim_is_made_and_holds(worked_lesson, number, phrase, holds):
    assert phrase in worked_lesson(number).prose
    assert holds


def test_a_predictions_solution_gives_the_answer_that_its_cell_checks(worked_lesson):
    checked = 0
    for number in ("00", "02", "03", "04", "06", "07"):
        for cell, after in pairwise(worked_lesson(number).notebook.cells):
            if answer := re.search(r"^my_guess = (.*)", cell.source, re.MULTILINE):
                assert answer[1] in after.source.partition("Solution</summary>")[2]
                checked += 1
    assert checked >= 7
