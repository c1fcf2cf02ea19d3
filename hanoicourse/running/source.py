"""What can be told about a student's code without running it."""

import ast
import builtins
import dis
import inspect
import linecache
import sys
import textwrap
import tokenize
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, NamedTuple

from hanoicourse.running.text import code as as_code

_BLANK_BODIES = "...", "pass", "'A docstring.'", "return ...", "...\n return"


class Place(NamedTuple):
    """A line of the student's code."""

    code: CodeType
    line: int

    @property
    def text(self) -> str:
        return linecache.getline(self.code.co_filename, self.line).strip()

    def __str__(self) -> str:
        where = f"line {self.line}, in `{name_of(self.code)}`"
        return f"{where}: {as_code(self.text)}" if self.text else f"{where}."


def code_of(function: object) -> CodeType | None:
    """The code that the student wrote, seen through decorators and partial()."""
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)  # type: ignore[arg-type]
    found = getattr(function, "__code__", None) or getattr(
        type(function).__call__, "__code__", None
    )
    return found if isinstance(found, CodeType) else None


def name_of(code: CodeType) -> str:
    """The function's name. A comprehension goes by that of the function around it."""
    names = [name for name in code.co_qualname.split(".") if not name.startswith("<")]
    return names[-1] if names else "f"


@lru_cache(maxsize=256)
def variables_of(code: CodeType) -> tuple[str, ...]:
    """The parameters, and then the other variables by the line that first sets them.

    Python's own order depends on its version, where a comprehension uses a variable.
    """
    names, star, stars = inspect.getargs(code)
    first_line = dict.fromkeys([*names, star, stars], 0)
    for step in dis.get_instructions(code):
        line = step.positions.lineno if step.positions else None
        if line and step.opname.startswith(("STORE_FAST", "STORE_DEREF")):
            # Newer Pythons have instructions that name two variables.
            both = step.argval if isinstance(step.argval, tuple) else [step.argval]
            for name in both:
                first_line.setdefault(name, line)
    own = dict.fromkeys(code.co_varnames + code.co_cellvars)
    return tuple(sorted(own, key=lambda name: first_line.get(name, 0)))


def is_course_code(function: Callable[..., object]) -> bool:
    """Whether the function is the course's own, and so needs no budget."""
    plain = inspect.unwrap(getattr(function, "func", function))
    module = str(getattr(plain, "__module__", ""))
    return module.startswith(("hanoilib.", "hanoicourse."))


def is_library(frame: FrameType) -> bool:
    """Whether the frame runs code of Python, the course or an installed package."""
    return is_installed(frame.f_globals.get("__name__"), frame.f_code.co_filename)


def is_installed(module: object, file: str = "") -> bool:
    """Whether the module is part of Python, the course or an installed package."""
    package = str(module).partition(".")[0]
    if not file and package != "__main__":
        file = str(getattr(sys.modules.get(package), "__file__", ""))
    return (
        package in ("hanoilib", "hanoicourse")
        or package in sys.stdlib_module_names
        or package.startswith("namedtuple_")
        or "site-packages" in file
        or "dist-packages" in file
    )


@lru_cache(maxsize=256)
def is_blank(code: CodeType) -> bool:
    """Whether the body is only `...`, `pass`, a docstring or `return ...`."""
    return _instructions(code) <= _blank_instructions()


@cache
def _blank_instructions() -> set[tuple[int, str]]:
    """Each Python compiles a blank function in its own way, so this one is asked."""
    found = set()
    for body in _BLANK_BODIES:
        names: dict[str, Any] = {}
        exec(f"def blank():\n {body}", names)
        found |= _instructions(names["blank"].__code__)
    return found


def _instructions(code: CodeType) -> set[tuple[int, str]]:
    return {(step.opcode, step.argrepr) for step in dis.get_instructions(code)}


@lru_cache(maxsize=256)
def has_unseen_loop(code: CodeType) -> bool:
    """Python 3.11 reports no lines of a loop on the spot, as in `while True: pass`."""
    return sys.version_info < (3, 12) and any(
        "JUMP" in step.opname and step.argval == step.offset
        for step in dis.get_instructions(code)
    )


def find_gap(code: CodeType) -> Place | None:
    """The first `...` that waits to be filled in: not one left beside written code."""
    lines = _gaps(code, syntax_of(code))
    return Place(code, min(lines)) if lines else None


def _gaps(code: CodeType, node: ast.AST) -> list[int]:
    if isinstance(node, ast.Constant):
        return [node.lineno] if node.value is ... else []
    if isinstance(node, ast.Tuple | ast.Subscript | ast.ClassDef):
        return []
    lines = []
    for _, field in ast.iter_fields(node):
        parts = field if isinstance(field, list) else [field]
        for place, part in enumerate(parts):
            if isinstance(part, ast.AST) and not _is_left_behind(code, parts, place):
                lines += _gaps(code, part)
    return lines


def _is_left_behind(code: CodeType, block: list[Any], place: int) -> bool:
    """Whether the statement is never reached, or the lines near it do its work."""
    if any(map(_always_returns, block[:place])):
        return True
    match block[place], block[place + 1 :]:
        case ast.Assign([ast.Name(name)], ast.Constant()), [
            ast.Assign() as following,
            *_,
        ]:
            return ast.unparse(following.targets[0]) == name
        case ast.Expr(ast.Constant()) as dots, rest if len(block) > 1:
            if any(map(_does_work, ast.walk(syntax_of(code)))):
                return True
            above, below = (Place(code, dots.lineno + k).text for k in (-1, 1))
            match rest:
                case [] | [ast.Return(ast.Name() | ast.Constant() | None)]:
                    return not above.startswith("#")
            return not (above.startswith("#") and below.startswith("#"))
    return False


def _does_work(node: ast.AST) -> bool:
    """A loop or a call, but for `len` and its like, is the mark of a real attempt."""
    if isinstance(node, ast.Call):
        return not hasattr(builtins, getattr(node.func, "id", ""))
    return isinstance(node, ast.For | ast.While | ast.comprehension)


def _always_returns(node: object) -> bool:
    if isinstance(node, ast.If):
        return all(any(map(_always_returns, way)) for way in (node.body, node.orelse))
    return isinstance(node, ast.Return)


def only_passes_on(code: CodeType) -> bool:
    """Whether it looks like a decorator's wrapper: all that it takes is `*args`."""
    inner = "<locals>" in code.co_qualname and code.co_name not in code.co_freevars
    return inner and not code.co_argcount and bool(code.co_flags & inspect.CO_VARARGS)


def find_loop(codes: Iterable[CodeType]) -> Place | None:
    """The first `for`, `while` or comprehension."""

    def loops(code: CodeType, step: dis.Instruction) -> bool:
        back = "JUMP_BACKWARD" in step.opname and "INTERRUPT" not in step.opname
        if back and code.co_exceptiontable:  # in 3.12, an `except` jumps back too
            return any(type(node) is ast.While for node in ast.walk(syntax_of(code)))
        return back or step.opname == "FOR_ITER"

    return _find(codes, loops)


def find_power(codes: Iterable[CodeType]) -> Place | None:
    """The first `**` or `pow`."""
    return _find(
        codes,
        lambda code, step: (
            step.argrepr.startswith("**")
            if step.opname == "BINARY_OP"
            else step.argval == "pow" and step.opcode in dis.hasname
        ),
    )


def _find(
    codes: Iterable[CodeType], fits: Callable[[CodeType, dis.Instruction], bool]
) -> Place | None:
    for code in codes:
        for step in dis.get_instructions(code):
            if fits(code, step) and step.positions and step.positions.lineno:
                return Place(code, step.positions.lineno)
    return None


def source_lines(code: CodeType) -> tuple[str, ...]:
    """The dedented source from code.co_firstlineno on, or nothing if it is not kept."""
    try:
        source = inspect.getsource(code)
    except (OSError, TypeError, SyntaxError, tokenize.TokenError):
        return ()
    return tuple(textwrap.dedent(source).rstrip().split("\n"))


def syntax_of(code: CodeType) -> ast.Module:
    """The source as a tree with the cell's line numbers; empty if it cannot be read."""
    try:
        tree = ast.parse("\n".join(source_lines(code)))
    except SyntaxError:  # a lambda in the middle of a longer statement
        tree = ast.parse("")
    return ast.increment_lineno(tree, code.co_firstlineno - 1)


def calls_to(name: str, node: ast.AST) -> list[ast.Call]:
    """The calls of the named function inside the node."""
    return [
        call
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) == name
    ]


def dropped_result(code: CodeType) -> Place | None:
    """The first line where the function calls itself and does not use the result."""
    tree = syntax_of(code)
    calls = calls_to(code.co_name, tree)
    lines = [
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr) and node.value in calls
    ]
    return Place(code, min(lines)) if lines else None


def after_a_return(code: CodeType) -> Place | None:
    """The first line that would do something, but stands straight after a `return`."""
    lines = []
    for node in ast.walk(syntax_of(code)):
        for block in getattr(node, "body", None), getattr(node, "orelse", None):
            for first, second in pairwise(block if isinstance(block, list) else []):
                uses_a_name = any(isinstance(x, ast.Name) for x in ast.walk(second))
                if isinstance(first, ast.Return) and uses_a_name:
                    lines.append(second.lineno)
    return Place(code, min(lines)) if lines else None
