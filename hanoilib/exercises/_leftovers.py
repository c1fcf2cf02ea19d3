"""Copies of a function with its state emptied, to test whether that was the trouble."""

from collections import deque
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from hanoilib.lab import Bintree, LinkedQ

_CONTAINERS = (list, set, dict, deque, Bintree, LinkedQ)


def without_leftovers(function: object) -> Iterator[tuple[str, Callable[..., object]]]:
    """Copies in which one container is empty, or all are, each with what was emptied.

    The student's own function and variables are left as they are.
    """
    if not isinstance(function, FunctionType):
        return
    code, defaults = function.__code__, function.__defaults__ or ()
    parameters = code.co_varnames[code.co_argcount - len(defaults) : code.co_argcount]
    holders = {
        name: f"the global variable `{name}`"
        for name in _names_in(code)
        if type(function.__globals__.get(name)) in _CONTAINERS
    } | {
        name: f"the default argument `{name}`"
        for name, value in zip(parameters, defaults, strict=True)
        if type(value) in _CONTAINERS
    }
    choices = [[name] for name in holders][:3]
    if len(holders) > 1:
        choices.append(list(holders))
    for names in choices:
        scope: dict[str, Any] = dict(function.__globals__)
        scope |= {name: type(scope[name])() for name in names if name not in parameters}
        emptied = tuple(
            type(value)() if name in names else value
            for name, value in zip(parameters, defaults, strict=True)
        )
        copy = FunctionType(code, scope, None, emptied, function.__closure__)
        copy.__kwdefaults__ = function.__kwdefaults__
        scope[code.co_name] = copy
        yield " and ".join(holders[name] for name in names), copy


def _names_in(code: CodeType) -> list[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]
