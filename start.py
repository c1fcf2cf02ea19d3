"""Set the course up in .venv, and start it.

python start.py [ARGUMENTS]        open the first lesson; arguments go to JupyterLab
python start.py test [ARGUMENTS]   run the tests; arguments go to pytest
"""

# An old Python must be able to read this file as far as the version check, so the
# newer imports wait until they are needed.
from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "hanoi-installed.txt"  # the requirements that are met, one a line
UNFINISHED = VENV / "hanoi-unfinished"  # exists while the environment is being changed
LOCK = VENV / "hanoi-lock"
PIP_OPTIONS = (
    "--disable-pip-version-check",
    "--no-compile",  # most of the files are never imported
    "--no-user",  # some schools make --user the default, which an environment refuses
)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "The course needs Python 3.11 or later, and this is Python "
            f"{sys.version.split()[0]}. Get a newer one from python.org."
        )
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return
    testing = arguments[:1] == ["test"]
    try:
        set_up(requirements("test") if testing else requirements())
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish setting up.")
    except OSError as error:
        sys.exit(f"Cannot set up {VENV}: {error}")

    from hanoilib._launcher.launch import hand_over, lab_command

    # As if the environment were activated, and with its kernel ahead of the user's.
    put_first("PATH", PYTHON.parent)
    put_first("JUPYTER_PATH", VENV / "share" / "jupyter")
    if testing:
        os.chdir(ROOT)
        hand_over([str(PYTHON), "-m", "pytest", *arguments[1:]])
    print("Opening JupyterLab. To stop it, press Ctrl+C twice in this window.")
    hand_over(lab_command(ROOT / "notebooks", arguments, python=PYTHON))


def put_first(variable: str, folder: Path) -> None:
    folders = [str(folder), os.environ.get(variable, "")]
    os.environ[variable] = os.pathsep.join(filter(None, folders))


def requirements(*extras: str) -> set[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = (project["optional-dependencies"][extra] for extra in extras)
    return set(project["dependencies"]).union(*optional)


def set_up(needed: set[str]) -> None:
    """Make the environment, mend it or bring it up to date, whichever it needs."""
    VENV.mkdir(exist_ok=True)
    ours = {LOCK, UNFINISHED, VENV / "pyvenv.cfg"}
    contents = set(VENV.iterdir())
    if contents and contents.isdisjoint(ours):
        sys.exit(f"{VENV} is not a Python environment. Move it away and try again.")
    with only_one_at_a_time():
        if UNFINISHED.exists() or site_packages() is None:
            create()
        if not needed <= installed():
            install(needed)
        link_library()


@contextmanager
def only_one_at_a_time() -> Iterator[None]:
    """Hold a lock that the system lets go of even if this process is killed."""
    with LOCK.open("a") as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            sys.exit("The course is being set up in another window. Wait for that one.")
        except OSError:
            pass  # some network drives have no locks
        yield


def site_packages() -> Path | None:
    """Where the environment keeps its packages, or None if its Python does not work."""
    question = (
        "import os, sys, sysconfig;"
        f"assert sys.version_info >= {OLDEST_PYTHON} and sys.prefix != sys.base_prefix;"
        "print(os.path.relpath(sysconfig.get_path('purelib'), sys.prefix))"
    )
    try:
        answer = subprocess.run([PYTHON, "-I", "-c", question], capture_output=True)
    except OSError:
        return None
    folder = VENV / os.fsdecode(answer.stdout.strip())
    return folder if answer.returncode == 0 and folder.is_dir() else None


def create() -> None:
    import venv

    print(f"Making a Python environment in {VENV}", flush=True)
    UNFINISHED.touch()
    for path in set(VENV.iterdir()) - {LOCK, UNFINISHED}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    venv.create(VENV, symlinks=os.name != "nt")
    UNFINISHED.unlink()


def installed() -> set[str]:
    return set(INSTALLED.read_text("utf-8").splitlines() if INSTALLED.exists() else [])


def install(needed: set[str]) -> None:
    print("Installing what the course needs. This can take a few minutes.", flush=True)
    UNFINISHED.touch()
    if not (succeeds("pip", "--version") or succeeds("ensurepip")):
        sys.exit(
            "This Python cannot put pip into an environment. On Debian or Ubuntu, "
            "run 'sudo apt install python3-venv' and try again."
        )
    before = packages()
    pip = [str(PYTHON), "-I", "-m", "pip", "install", *PIP_OPTIONS]
    status = subprocess.call([*pip, *sorted(needed)])
    if status == 0:
        INSTALLED.write_text("\n".join(sorted(needed)), "utf-8")
    # A failed download changes nothing, so what worked before still works offline.
    if status == 0 or (status > 0 and packages() == before):
        UNFINISHED.unlink()
    if status != 0:
        sys.exit(
            "The installation failed, and pip says why above. It needs the internet. "
            "Run the same command to try again."
        )


def succeeds(*module: str) -> bool:
    run = subprocess.run([PYTHON, "-I", "-m", *module], capture_output=True)
    return run.returncode == 0


def packages() -> set[str]:
    folder = site_packages()
    return set(os.listdir(folder)) if folder else set()


def link_library() -> None:
    """Let the environment import hanoilib from this folder.

    The path is relative, so the folder can be moved, and it is plain ASCII: Python 3.11
    misreads an å in a .pth file on Windows, which rules out `pip install -e`.
    """
    folder = site_packages()
    if folder is None:
        sys.exit(f"The Python in {VENV} does not run. Delete the folder and try again.")
    link = os.path.relpath(ROOT, folder.resolve())
    (folder / "hanoi-course.pth").write_text(link + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
