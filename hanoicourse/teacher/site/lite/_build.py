"""Builds JupyterLite, and adds the kernel, the files and the bar of the course."""

import json
import subprocess
import sys
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from hanoicourse.teacher.files import NO_ANSWERS
from hanoicourse.teacher.site.lite import _kernel
from hanoicourse.teacher.site.lite._contents import LISTING, contents, file_types
from hanoicourse.teacher.site.lite._kernel import INSTALLED, KERNEL
from hanoicourse.teacher.site.lite._left_out import LEFT_OUT, MENUS
from hanoicourse.teacher.site.lite._pyodide import copy_what_is_used
from hanoicourse.teacher.site.lite._wheels import HERE

EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
SAVE_SECONDS = 2

Json = dict[str, Any]


def build_lite(
    files: Mapping[str, bytes], pyodide: Path | None, folder: Path, scratch: Path
) -> None:
    """`files` are the student's folder: notebooks and whatever they need, by path."""
    kernel, kernels_files, head_start = _kernel.start_up(
        hosted=pyodide is not None, answers=NO_ANSWERS not in files
    )
    _run_jupyterlite(_settings(kernel), scratch, folder)
    _write(folder, contents(files) | kernels_files)
    if pyodide:
        copy_what_is_used(pyodide, files, folder / "pyodide")
    _add_to_page(folder / "lab", head_start)
    _add_to_service_worker(folder / "service-worker.js")


def _run_jupyterlite(settings: Json, source: Path, folder: Path) -> None:
    """Builds JupyterLab with the kernel and the widgets."""
    build = {
        "apps": ["lab"],
        "output_dir": str(folder),
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "extra_file_types": file_types(),
        "ignore_sys_prefix": True,  # whatever else is installed stays out
        "federated_extensions": [str(INSTALLED / name) for name in EXTENSIONS],
    }
    files = {
        "jupyter-lite.json": {"jupyter-config-data": settings},
        # The bar shows progress, and an animation takes time from a slow machine.
        "lab/jupyter-lite.json": {
            "jupyter-config-data": {"showLoadingIndicator": False}
        },
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }
    _write(source, {name: json.dumps(data).encode() for name, data in files.items()})
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=source, capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace")[-2000:]
        raise ValueError(f"JupyterLite's own build failed:\n{cause}")


def _settings(kernel: Json) -> Json:
    installed = HERE.parents[1] / "lab_settings/overrides.json"
    own = {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": SAVE_SECONDS},
        # An uploaded word list is for Python, and the editor refuses all but UTF-8.
        "@jupyterlab/filebrowser-extension:browser": {"autoOpenUploads": False},
        "@jupyterlab/notebook-extension:tracker": {
            "kernelShutdown": True,  # memory
            "autoStartDefaultKernel": True,  # whichever a teacher's notebook names
        },
    }
    return {
        "appName": "Towers and ladders",
        "contentsAllJsonFile": LISTING,
        "disabledExtensions": LEFT_OUT,
        "exposeAppInBrowser": True,  # for the bar
        # Or each of yesterday's tabs would open again, with a Python of its own.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        # Named, so that a browser that cannot keep work does not seem to.
        "contentsStorageDrivers": ["asyncStorage"],
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": json.loads(installed.read_bytes()) | own | MENUS,
    }


def _add_to_page(lab: Path, head_start: str) -> None:
    paths = sorted(p for p in HERE.glob("bar/*") if p.suffix in (".js", ".css"))
    files = {path.name: path.read_bytes() for path in paths}
    # The bar's modules import each other, so their folder's name has the version.
    version = sha256(b"".join(files.values())).hexdigest()[:12]
    _write(lab / f"bar-{version}", files)
    bar = (HERE / "bar.html").read_text("utf-8").replace("VERSION", version)
    storage = (HERE / "storage.js").read_text("utf-8")
    first = f"<script>\n{storage}</script>\n<script>\n{head_start}</script>\n"
    page = (lab / "index.html").read_text("utf-8")
    # The storage and Python are set up ahead of JupyterLite's first script.
    for place, addition in ('<script id="jupyter-config', first), ("</body>", bar):
        if page.count(place) != 1:
            raise ValueError(f"JupyterLite's page has changed: it needs one {place}.")
        page = page.replace(place, addition + place)
    _write(lab, {"index.html": page.encode()})


def _add_to_service_worker(worker: Path) -> None:
    worker.write_bytes((HERE / "service_worker.js").read_bytes() + worker.read_bytes())


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
