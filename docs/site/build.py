"""Runs tools/site/build.py, with the same arguments."""

import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    builder = Path(__file__).resolve().parents[2] / "tools" / "site"
    sys.path.insert(0, str(builder))
    runpy.run_path(str(builder / "build.py"), run_name="__main__")
