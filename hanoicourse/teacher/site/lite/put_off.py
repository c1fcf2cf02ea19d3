"""Runs in the browser's kernel: a module that the start only imports is not run yet.

It is run, and so compiled, when something is first asked of it.
"""

import sys
from _frozen_importlib_external import PathFinder

TYPE_CHECKING = False  # typing is slow to compile, and this module comes first
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

# Each module, with the names that the start takes from it and does not use.
MODULES = {
    # Debugging, help and tracebacks.
    "IPython.core.debugger": "InterruptiblePdb Pdb",
    "IPython.terminal.embed": "embed",
    "bdb": "",
    "cProfile": "",
    "pdb": "Restart",
    "pprint": "pformat",
    "pstats": "",
    "pydoc": "",
    "pygments.formatters": "HtmlFormatter",
    "pygments.lexers": "PythonLexer",
    "stack_data": "",
    # Completion.
    "IPython.core.guarded_eval": (
        "EvaluationContext guarded_eval _validate_policy_overrides"
    ),
    "IPython.core.latex_symbols": "latex_symbols reverse_latex_symbol",
    # Packages and files.
    "bz2": "",
    "compression.zstd": "",
    "html.entities": "html5",
    "importlib.metadata": "PackageNotFoundError entry_points version",
    "lzma": "",
    "mimetypes": "",
    "pickle": "",
    "piplite": "",
    "piplite.piplite": "",
    "tempfile": "NamedTemporaryFile TemporaryDirectory",
    "zipfile": "ZipFile",
    # Sockets and processes, which a browser does not have.
    "asyncio.sslproto": "",
    "socketserver": "StreamRequestHandler ThreadingTCPServer",
    "ssl": "",
    "subprocess": "CalledProcessError",
    "urllib.parse": "urlencode",
    "urllib.request": "Request urlopen",
    # What anywidget has for other kinds of widget than ours.
    "anywidget._file_contents": "FileContents VirtualFileContents _VIRTUAL_FILES",
    "anywidget._protocols": "AnywidgetProtocol",
    "psygnal": "",
}
# asyncio copies these, and nothing can stand in for a number.
CONSTANTS = {"subprocess": {"PIPE": -1, "STDOUT": -2, "DEVNULL": -3}}


def begin() -> None:
    sys.meta_path.insert(0, _PuttingOff)


def end() -> None:
    sys.meta_path.remove(_PuttingOff)


class _PuttingOff:
    """Finds and loads those modules, until the kernel has started."""

    @classmethod
    def find_spec(cls, name: str, path: "Any", target: "Any" = None) -> "Any":
        spec: Any = name in MODULES and PathFinder.find_spec(name, path)
        if spec:
            spec.loader_state, spec.loader = spec.loader, cls
        return spec or None

    @staticmethod
    def create_module(spec: "Any") -> None:
        return None

    @staticmethod
    def exec_module(module: "Any") -> None:
        module.__loader__ = module.__spec__.loader = module.__spec__.loader_state
        vars(module).update(CONSTANTS.get(module.__name__, {}))
        module.__class__ = _Unrun


class _Unrun(ModuleType):
    def __getattr__(self, name: str) -> "Any":
        if name == "__path__":  # every `from` asks, and a package has one already
            raise AttributeError(name)
        if _PuttingOff in sys.meta_path and name in MODULES[self.__name__].split():
            return _Name(self, name)
        return getattr(_run(self), name)

    def __dir__(self) -> list[str]:
        return dir(_run(self))


def _run(module: "Any") -> "ModuleType":
    if _Unrun in type(module).__mro__:
        # The kernel tells piplite its settings at the start.
        told = {k: v for k, v in vars(module).items() if not k.startswith("__")}
        module.__class__ = ModuleType
        try:
            module.__loader__.exec_module(module)
        except BaseException:  # such as a RecursionError: the next use tries again
            module.__class__ = _Unrun
            raise
        vars(module).update(told)
    real = sys.modules[module.__name__]
    if real is not module:  # pygments puts others in its modules' places
        module.__getattr__ = lambda name: getattr(real, name)
    return real


class _Name:
    """A function, class or table of a module that has not been run."""

    def __init__(self, module: "ModuleType", name: str) -> None:
        self._real: Any = lambda: getattr(_run(module), name)

    def __call__(self, *arguments: object, **keywords: object) -> "Any":
        return self._real()(*arguments, **keywords)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._real(), name)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (self._real(),)

    def __instancecheck__(self, thing: object) -> bool:
        return isinstance(thing, self._real())

    def __contains__(self, key: object) -> bool:
        return key in self._real()

    def __getitem__(self, key: object) -> "Any":
        return self._real()[key]

    def __iter__(self) -> "Iterator[Any]":
        yield from self._real()
