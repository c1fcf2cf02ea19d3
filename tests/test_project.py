"""The two ways in, pyproject.toml and environment.yml, must say the same."""

import re
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def test_environment_yml_holds_the_course_and_its_tests():
    environment = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    listed = {line.replace("matplotlib-base", "matplotlib") for line in from_conda}
    assert listed | set(from_pip["pip"]) == {
        f"python{PROJECT['requires-python']},<4",
        *PROJECT["dependencies"],
        *EXTRAS["test"],
        "pip",
        "-e .",
    }


def test_every_requirement_has_a_floor_and_a_cap():
    for requirements in (PROJECT["dependencies"], *EXTRAS.values()):
        for requirement in requirements:
            assert re.fullmatch(r"[\w-]+>=[\d.]+,<\d+", requirement)
