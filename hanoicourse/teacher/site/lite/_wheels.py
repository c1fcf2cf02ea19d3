"""The wheels that a kernel in a browser needs, beside those of Pyodide itself.

The libraries are packed from this environment. So a build needs no internet, and
each library's Python is of the same version as the JavaScript that is copied for it.
"""

import io
import tomllib
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

import hanoilib

HERE = Path(__file__).resolve().parent
_COMPILED = {".pyc", ".so", ".pyd"}  # our libraries have the same in plain Python


def course_wheel() -> tuple[str, bytes]:
    """From an installed copy, or from a clone, which has no metadata."""
    library = Path(hanoilib.__file__).resolve().parent
    if (library / "data").is_dir():
        installed = distribution("hanoilib")
        version, data = installed.version, library / "data"
        licence = (installed.read_text("licenses/LICENSE") or "").encode()
    else:
        clone = library.parent
        project = tomllib.loads((clone / "pyproject.toml").read_text("utf-8"))
        version, data = project["project"]["version"], clone / "data"
        licence = (clone / "LICENSE").read_bytes()
    stem = f"hanoilib-{version}"
    files = {
        **_files(library, "**/*", "hanoilib", but=("data", "notebooks")),
        **_files(data, "*/*", "hanoilib/data"),
        **_files(HERE.parents[2], "**/*", "hanoicourse", but=("teacher",)),
        "in_browser.py": (HERE / "in_browser.py").read_bytes(),
        "put_off.py": (HERE / "put_off.py").read_bytes(),
        "sitecustomize.py": (HERE / "quick_start.py").read_bytes(),
        f"{stem}.dist-info/licenses/LICENSE": licence,
        f"{stem}.dist-info/METADATA": (
            f"Metadata-Version: 2.1\nName: hanoilib\nVersion: {version}\n".encode()
        ),
    }
    return _wheel(stem, files)


def _files(
    folder: Path, pattern: str, packed_as: str, but: tuple[str, ...] = ()
) -> dict[str, bytes]:
    found = (path.relative_to(folder) for path in folder.glob(pattern))
    return {
        f"{packed_as}/{path.as_posix()}": (folder / path).read_bytes()
        for path in found
        if (folder / path).is_file() and path.suffix not in _COMPILED
        if path.parts[0] not in but
        if not any(part.startswith(".") for part in path.parts)
    }


def library_wheel(name: str) -> tuple[str, bytes]:
    installed = distribution(name)
    stem = f"{name}-{installed.version}"
    files = {
        path.as_posix(): path.read_binary()
        for path in installed.files or ()
        if path.parts[0] == name or path.parts[0].endswith(".dist-info")
        if path.suffix not in _COMPILED and path.name != "RECORD"
        if not {"tests", "labextension", "nbextension"} & set(path.parts)
    }
    # To look up its own version, a library would compile `email` and `zipfile`.
    looked_up, known = f'= version("{name}")', f'= "{installed.version}"'
    for path, source in files.items():
        files[path] = source.replace(looked_up.encode(), known.encode())
    return _wheel(stem, files)


def _wheel(stem: str, files: Mapping[str, bytes]) -> tuple[str, bytes]:
    about = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files = {**files, f"{stem}.dist-info/WHEEL": about}
    record = "".join(f"{name},,\n" for name in sorted(files)).encode()
    files[f"{stem}.dist-info/RECORD"] = record
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for name in sorted(files):  # with no dates, so that equal files pack alike
            wheel.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", packed.getvalue()
