"""A wheel, an sdist and a git URL each give the whole course, outside the checkout."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not os.environ.get("HANOI_TEST_INSTALL"),
        reason="needs the network: run `python start.py test --all`",
    ),
]

ROOT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": "", "JUPYTER_PREFER_ENV_PATH": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def notebooks(folder, pattern):
    return {path.name: path.read_bytes() for path in folder.glob(pattern)}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The working tree as a repository of its own, with a wheel and an sdist built."""
    checkout = tmp_path_factory.mktemp("checkout")
    listing = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT)
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, checkout / name)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run("git", "init", cwd=checkout)
    run("git", "add", ".", cwd=checkout)
    run("git", *author, "commit", "-m", "Test", cwd=checkout)
    run(sys.executable, "-m", "build", cwd=checkout)
    return checkout


@pytest.mark.parametrize("way", ["wheel", "sdist", "git"])
def test_an_install_gives_the_whole_course(way, checkout, tmp_path):
    source = {
        "wheel": next(checkout.glob("dist/*.whl")),
        "sdist": next(checkout.glob("dist/*.tar.gz")),
        "git": f"git+{checkout.as_uri()}",
    }[way]
    environment = tmp_path / "min miljö"
    venv.create(environment, symlinks=os.name != "nt")
    python = environment / SCRIPTS / "python"
    # The dependencies are the same each way, so one full install is enough.
    only_ours = [] if way == "wheel" else ["--no-deps"]
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-compile", *only_ours, source, cwd=tmp_path)

    folder = tmp_path / "min kurs"
    run(environment / SCRIPTS / "hanoi-course", folder, "--no-launch", cwd=tmp_path)
    assert not (folder / "solutions").exists()
    run(python, "-m", "hanoilib", "--no-launch", "--solutions", cwd=folder)
    for pattern in ("[0-9]*.ipynb", "solutions/*.ipynb"):
        expected = notebooks(checkout / "notebooks", pattern)
        assert expected and notebooks(folder, pattern) == expected

    (package,) = environment.glob("**/site-packages/hanoilib")
    assert not (package / "notebooks" / "source").exists()
    assert (package / "data" / "sv" / "LICENSE").exists()
    assert (package / "_launcher" / "lab_settings" / "overrides.json").exists()
    code = "from hanoilib import *; print(len(load_words('en')) > 7000)"
    assert run(python, "-c", code, cwd=folder).strip() == "True"

    if way == "wheel":
        assert run(python, "-m", "hanoilib", "--version", cwd=folder)
        for lesson in ("00_*.ipynb", "04_*.ipynb"):
            execute = environment / SCRIPTS / "jupyter-execute"
            run(execute, next(folder.glob(lesson)), cwd=folder)
