"""A lesson's cells, as its source has them."""

import re

from tests.shipped import ROOT


def source_of(number):
    return next(ROOT.glob(f"notebooks/source/{number}_*.md")).read_text("utf-8")


def cells_of(number, without="student"):
    blocks = re.findall(r"^```python(.*?)\n(.*?)^```", source_of(number), re.S | re.M)
    return [code for tags, code in blocks if without not in tags]


def index_of(cells, piece):
    (index,) = (index for index, code in enumerate(cells) if piece in code)
    return index
