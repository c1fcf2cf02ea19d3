"""The site's folder. A build replaces only what an earlier build left there."""

import json
import tempfile
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

RECORD = ".hanoi-site.json"  # the name and the hash of each file that a build wrote


def check_folder(folder: Path) -> None:
    """Refuses a folder that is not the site's own, or that cannot be written."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a new or an empty folder.")
    if folder.exists() and any(folder.iterdir()) and not (folder / RECORD).exists():
        raise ValueError(
            f"{folder} has files in it, and no earlier build made it. "
            "Name a new or an empty folder."
        )
    _check_files(folder, ())
    nearest = next(p for p in (folder, *folder.absolute().parents) if p.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise ValueError(f"Cannot write in {nearest}: {error.strerror}.") from None


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    _check_files(folder, files)
    for name in _recorded(folder).keys() - files.keys():
        (folder / name).unlink(missing_ok=True)
    folder.mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
    record = {name: _hash(contents) for name, contents in files.items()}
    (folder / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")


def _check_files(folder: Path, new_names: Iterable[str]) -> None:
    recorded = _recorded(folder)
    for name in sorted({*recorded, *new_names}):
        path = folder / name
        if path.exists() and _hash(path.read_bytes()) != recorded.get(name):
            raise ValueError(
                f"{path} is not as a build left it, and would be lost. "
                "Move it away, or name another folder."
            )


def _recorded(folder: Path) -> dict[str, str]:
    path = folder / RECORD
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
    except ValueError:
        record = None
    if not isinstance(record, dict) or any(Path(n).name != n for n in record):
        raise ValueError(f"{path} is damaged. Name a new or an empty folder.")
    return record


def _hash(contents: bytes) -> str:
    return sha256(contents).hexdigest()
