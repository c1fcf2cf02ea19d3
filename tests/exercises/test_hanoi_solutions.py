"""Tower functions, right and wrong, in the ways that students write them."""

from itertools import permutations

import pytest

from hanoilib import check

FIRST = "f(n - 1, source, spare, target)"
SECOND = "f(n - 1, spare, target, source)"
PRINT = "print(f'Move disk {n} from {source} to {target}')"


def tower(*body, head="n, source, target, spare", base="if n == 0: return"):
    return "\n    ".join([f"def f({head}):", base, *body])


def printing(statement):
    return tower(FIRST, statement, SECOND)


def yielding(move):
    return tower(f"yield from {FIRST}", f"yield {move}", f"yield from {SECOND}")


def returning(move, base="if n == 0: return []"):
    return tower(f"return {FIRST} + [{move}] + {SECOND}", base=base)


RIGHT = {
    "textbook": printing(PRINT),
    "bare pegs": printing("print(source, target)"),
    "arrow": printing("print(source + '->' + target)"),
    "no gap": printing("print(source + target)"),
    "swedish": printing("print('Flytta skiva', n, 'från', source, 'till', target)"),
    "italian": printing("print(f'Sposta il disco {n} da {source} a {target}.')"),
    "chinese": printing("print(f'把盘子{n}从{source}移到{target}')"),
    "article": printing("print(f'A disk goes from {source} to {target}')"),
    "one line": printing("print(source, '→', target, end=', ')"),
    "two prints": printing("print(source, end=' to '); print(target)"),
    "tuple printed": printing("print((n, source, target))"),
    "Move printed": printing("print(Move(n, source, target))"),
    "names the spare": printing("print(source, 'to', target, 'not', spare)"),
    "says it twice": printing("print(f'{source} to {target} ({source}{target})')"),
    "writes": printing("sys.stdout.write(f'{source} {target}\\n')"),
    "sleeps": printing(f"{PRINT}; time.sleep(1)"),
    "traces calls": tower("print('f', n, source, target, spare)", FIRST, PRINT, SECOND),
    "yields pairs": yielding("source, target"),
    "yields triples": yielding("n, source, target"),
    "yields disk last": yielding("source, target, n"),
    "yields Move": yielding("Move(n, source, target)"),
    "yields sentences": yielding("f'from {source} to {target}'"),
    "returns pairs": returning("(source, target)"),
    "returns lists": returning("[source, target]"),
    "returns text": tower(
        f"return {FIRST} + f'{{source}} {{target}}\\n' + {SECOND}",
        base="if n == 0: return ''",
    ),
    "prints and counts": tower(
        f"moves = {FIRST}",
        PRINT,
        f"return moves + 1 + {SECOND}",
        base="if n == 0: return 0",
    ),
    "library": "f = lambda n, source, target, spare: solve(n, source, target, spare)",
    "the library itself": "f = solve",
    "cached": "@functools.cache\n" + returning("(source, target)"),
    "lambda": (
        "f = lambda n, a, b, c: "
        "f(n - 1, a, c, b) + [(a, b)] + f(n - 1, c, b, a) if n else []"
    ),
    "accumulator": """
        def f(n, source, target, spare, moves=None):
            if moves is None:
                moves = []
            if n > 0:
                f(n - 1, source, spare, target, moves)
                moves.append((source, target))
                f(n - 1, spare, target, source, moves)
            return moves
        """,
    "inner helper": """
        def f(n, source, target, spare):
            moves = []
            def go(k, a, via, b):
                if k:
                    go(k - 1, a, b, via)
                    moves.append((k, a, b))
                    go(k - 1, via, a, b)
            go(n, source, spare, target)
            return moves
        """,
    "numbered moves": """
        count = 0
        def f(n, source, target, spare):
            global count
            if n:
                f(n - 1, source, spare, target)
                count += 1
                print(f"{count}. {source} -> {target}")
                f(n - 1, spare, target, source)
        """,
    "own stack": """
        def f(n, source, target, spare):
            jobs = [(n, source, target, spare)]
            while jobs:
                k, a, b, c = jobs.pop()
                if k == 1:
                    print(a, b)
                elif k > 1:
                    jobs += [(k - 1, c, b, a), (1, a, b, c), (k - 1, a, c, b)]
        """,
    "bit tricks": """
        def f(n, source, target, spare):
            pegs = [source, spare, target] if n % 2 else [source, target, spare]
            for k in range(1, 2**n):
                yield pegs[(k & k - 1) % 3], pegs[((k | k - 1) + 1) % 3]
        """,
}

REMARKS = {
    "base case of one": (
        tower(FIRST, PRINT, SECOND, base=f"if n == 1: return {PRINT}"),
        "no disks",
    ),
    "one move for no disks": (
        returning("(source, target)", "if n <= 1: return [(source, target)]"),
        "no disks",
    ),
    "helper before dest": (
        tower(
            "f(n - 1, source, dest, helper)",
            "print(source, dest)",
            "f(n - 1, helper, source, dest)",
            head="n, source, helper, dest",
        ),
        "n, source, spare, target",
    ),
    "nameless order": (
        tower("f(n-1, a, c, b)", "print(a, c)", "f(n-1, b, a, c)", head="n, a, b, c"),
        "n, source, spare, target",
    ),
    "disks last": (
        tower(
            "f(fromPole, withPole, toPole, height - 1)",
            "print(fromPole, toPole)",
            "f(withPole, toPole, fromPole, height - 1)",
            head="fromPole, toPole, withPole, height",
            base="if height < 1: return",
        ),
        "source, target, spare, n",
    ),
    "announces": (
        tower("print(f'Taking {n} from {source} to {target}')", FIRST, PRINT, SECOND),
        "`Taking 2 from A to C` were not taken as moves",
    ),
    "disks from zero": (yielding("n - 1, source, target"), "numbers the disks"),
}

WRONG = {
    "no base case": (tower(FIRST, PRINT, SECOND, base=""), "f(1,", "no base case"),
    "n never shrinks": (printing(PRINT).replace("n - 1", "n"), "f(1,", "never reached"),
    "n grows": (printing(PRINT).replace("n - 1", "n + 1"), "f(1,", "never reached"),
    "base does not return": (
        tower(FIRST, PRINT, SECOND, base=f"if n == 1: {PRINT}"),
        "f(1,",
        "base case",
    ),
    "move first": (tower(PRINT, FIRST, SECOND), "f(2,", "illegal", "before both"),
    "move last": (tower(FIRST, SECOND, PRINT), "f(2,", "illegal", "after both"),
    "move back to front": (printing("print(target, source)"), "f(1,", "source to the"),
    "move to the spare": (printing("print(source, spare)"), "f(1,", "not on peg C"),
    "one call only": (tower(FIRST, PRINT), "f(2,", "only one recursive call"),
    "two disks fewer": (
        tower(FIRST, PRINT, SECOND.replace("1", "2"), base="if n <= 0: return"),
        "f(2,",
        "one disk fewer",
    ),
    "one peg twice": (
        tower("f(n - 1, source, spare, spare)", PRINT, SECOND),
        "f(3,",
        "swapped",
    ),
    "yield from left out": (
        tower(FIRST, "yield source, target", SECOND),
        "f(2,",
        "dropped",
        "line 3",
    ),
    "result dropped": (
        tower(
            f"moves = {FIRST} + [(source, target)]",
            SECOND,
            "return moves",
            base="if n == 0: return []",
        ),
        "f(2,",
        "dropped",
        "line 4",
    ),
    "no return": (
        tower(f"{FIRST} + [(source, target)] + {SECOND}", base="if n == 0: return []"),
        "f(1,",
        "`None`",
        "`return`",
    ),
    "base returns None": (
        returning("(source, target)", "if n == 0: return"),
        "f(1,",
        "is `None`",
    ),
    "yields generators": (
        tower(f"yield {FIRST}", "yield source, target", f"yield {SECOND}"),
        "f(1,",
        "yield from",
    ),
    "default argument": (
        tower(
            FIRST,
            "moves.append((source, target))",
            SECOND,
            "return moves",
            head="n, source, target, spare, moves=[]",
        ),
        "left over",
        "`moves`",
    ),
    "global list": (
        "moves = []\n"
        + tower(FIRST, "moves.append((source, target))", SECOND, "return moves"),
        "left over",
        "global variable `moves`",
    ),
    "wasteful": (
        tower(
            "f(n - 1, source, target, spare)",
            "print(source, spare)",
            "f(n - 1, target, source, spare)",
            "print(spare, target)",
            "f(n - 1, source, target, spare)",
        ),
        "f(1,",
        "legal, but wasteful",
    ),
    "fixed pegs": (printing("print('A', 'C')"), "f(2,", "illegal"),
    "fixed spare": (
        tower("spare = min({*'ABC'} - {source, target})", FIRST, PRINT, SECOND),
        "'X'",
        "written into the function",
    ),
    "braces without f": (printing("print('{source} {target}')"), "names two pegs"),
    "only counts": (tower("return 2**n - 1"), "made no move", "returned `1`"),
    "always disk 1": (yielding("1, source, target"), "f(2,", "disk on top is disk 2"),
    "a move twice": (
        tower("if n == 1: print(source, '->', target)", FIRST, PRINT, SECOND),
        "illegal",
    ),
    "three parameters": (
        "def f(n, source, target): print(source, target)",
        "do not fit",
    ),
    "misspelt": (printing("print(sorce, target)"), "NameError", "line 4"),
    "other order and a slip": (
        tower(
            "f(n - 1, src, aux, dst)",
            "print(src, dst)",
            "f(n - 1, aux, src, dst)",
            head="n, src, aux, dst",
        ),
        "f(2, 'A', 'B', 'C')",
        "swapped in the first",
    ),
    "only up to three": (
        tower(FIRST, PRINT, SECOND, base="if n not in (1, 2, 3): return"),
        "f(4,",
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_right(cell, name):
    report = check("hanoi", cell(RIGHT[name]))
    assert report.passed
    assert report.message.startswith("Right.\n")


@pytest.mark.parametrize("name", REMARKS)
def test_right_with_a_remark(cell, name):
    source, remark = REMARKS[name]
    report = check("hanoi", cell(source))
    assert report.passed
    assert report.message.startswith("Right, with a remark.")
    assert remark in report.message
    assert "illegal" not in report.message


@pytest.mark.parametrize("name", WRONG)
def test_wrong(cell, name):
    source, *phrases = WRONG[name]
    report = check("hanoi", cell(source))
    assert not report.passed
    for phrase in ["Not right yet.", *phrases]:
        assert phrase in report.message


@pytest.mark.parametrize("write", [printing(PRINT), yielding("source, target")])
def test_every_wrong_order_of_pegs_is_named_at_two_disks(cell, write):
    orders = [", ".join(pegs) for pegs in permutations(["source", "target", "spare"])]
    for first in orders:
        for second in orders:
            calls = f"f(n - 1, {first})", f"f(n - 1, {second})"
            source = write.replace(FIRST, "{0}").replace(SECOND, "{1}")
            source = source.replace("{0}", calls[0]).replace("{1}", calls[1])
            report = check("hanoi", cell(source))
            assert report.passed == (calls == (FIRST, SECOND))
            if not report.passed:
                which = "second" if calls[0] == FIRST else "first"
                assert "f(2, 'A', 'C', 'B')" in report.message
                assert f"swapped in the {which}" in report.message


def test_left_over_state_is_still_named_when_the_check_is_run_again(cell):
    function = cell(WRONG["default argument"][0])
    for _ in range(3):
        assert "default argument `moves`" in check("hanoi", function).message
