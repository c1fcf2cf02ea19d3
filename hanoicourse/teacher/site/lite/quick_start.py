"""The browser kernel's `sitecustomize`. Most of a start goes to compiling Python.

So a module is compiled only when it is used, and only once in each browser. Nothing
here depends on the Python that built the site.
"""

import _imp
import gc
import marshal
import sys
import zipimport
from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader

import put_off  # type: ignore[import-not-found]  # it is beside this in the kernel

TYPE_CHECKING = False  # typing is not to be compiled before the cache is in place
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

LIB = __file__.rsplit("/", 3)[0] + "/"
BYTECODE = f"{LIB}bytecode"  # python.js carries this file from visit to visit

# By the path: the hash of its source, and its code.
_compiled: dict[str, tuple[bytes, bytes]] = {}
_unwritten: "dict[str, tuple[bytes, CodeType]]" = {}


def start_kernel(on_demand: list[tuple[str, str]], for_charts: list[str]) -> None:
    """python.js calls this, without waiting for JupyterLab."""
    # Each look in the student's folder is a slow question to the page, so look last.
    sys.path[:] = [*filter(None, sys.path), ""]
    for name in "piplite.piplite", "pyodide_kernel", "anywidget":
        __import__(name)
    __import__("in_browser").set_up(dict(on_demand), for_charts)
    put_off.end()
    __import__("hanoicourse.player.view")  # every lesson's first cell would wait for it
    gc.enable()


def write_bytecode() -> bool:
    """Whether there was anything new to write."""
    if not _unwritten:
        return False
    for path, (mark, code) in _unwritten.items():
        _compiled[path] = mark, marshal.dumps(code)
    _unwritten.clear()
    with open(BYTECODE, "wb") as file:
        file.write(marshal.dumps(_compiled))
    return True


def _compile(path: str, source: bytes) -> "CodeType":
    """Kept code is used for the very same source alone, so builds cannot be mixed."""
    mark = _imp.source_hash(0, MAGIC_NUMBER + source)
    kept_mark, kept = _compiled.get(path, (b"", b""))
    code: CodeType
    if kept_mark == mark:
        code = marshal.loads(kept)
    else:
        code = compile(source, path, "exec", dont_inherit=True)
        _unwritten[path] = mark, code
    return code


def _get_code(loader: "Any", name: str) -> "Any":
    if loader.path.startswith(LIB):
        return _compile(loader.path, loader.get_data(loader.path))
    return super(SourceFileLoader, loader).get_code(name)  # the student's own


def _zipped_path(importer: "Any", name: str) -> str:
    """zipimport's own would compile the module to find this out, and then again."""
    end = "/__init__.py" if importer.is_package(name) else ".py"
    return f"{importer.archive}/{importer.prefix}{name.rpartition('.')[2]}{end}"


if __name__ == "sitecustomize":
    gc.disable()  # a start makes much to look through, and little to collect
    try:
        with open(BYTECODE, "rb") as kept:
            _compiled = marshal.loads(kept.read())
    except (OSError, EOFError, ValueError, TypeError):
        pass  # the first visit
    SourceFileLoader.get_code = _get_code  # type: ignore[method-assign, assignment]
    zipimport._compile_source = _compile  # type: ignore[attr-defined]
    zipimport.zipimporter.get_filename = _zipped_path  # type: ignore[method-assign, assignment]
    put_off.begin()
