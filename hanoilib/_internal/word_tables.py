"""A word list that is a table: telling one, and taking a column from it."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence

ADVICE = "To read one column, name it, as in load_words({name!r}, column=1)"


def cell_reader(sample: Sequence[str]) -> Callable[[str], list[str]]:
    """How to cut a line of this file into its cells, the empty ones too."""
    for mark in "\t;|,":
        if 2 * sum(mark in line for line in sample) > len(sample):
            break
    else:
        return _spaced_cells

    def cells(line: str) -> list[str]:
        if mark == "|":  # Markdown has a bar at each end too
            line = re.sub(r"^\s*\|(.*)\|\s*$", r"\1", line)
        cut = csv.reader([line[:10_000]], delimiter=mark, skipinitialspace=True)
        return [cell.strip() for cell in next(cut)]

    return cells


def _spaced_cells(line: str) -> list[str]:
    """The dash in `fan - devil` parts two cells, and is none itself."""
    return [cell for cell in line.split() if any(map(str.isalnum, cell))]


def text_columns(sample: Sequence[str]) -> list[list[str]]:
    """The cells with letters in them, by column, if the rows are alike in shape."""
    rows = list(map(cell_reader(sample), sample))
    widths = Counter(map(len, rows))
    if len(rows) < 2 or 4 * max(widths.values()) < 3 * len(rows):
        return []
    columns = (
        [row[place] for row in rows if any(map(str.isalpha, "".join(row[place:][:1])))]
        for place in range(min(50, widths.most_common(1)[0][0]))
    )
    return [column for column in columns if 2 * len(column) > len(rows)]


def table_note(sample: Sequence[str], name: str) -> str:
    """Says so if several columns hold text. Refuses a column of labels, as "noun"."""
    columns = text_columns(sample)
    if len(columns) < 2:
        return ""
    advice = ADVICE.format(name=name)
    labels = min(map(Counter, columns), key=len)
    if len(sample) >= 6 and 2 * len(labels) <= max(len({*c}) for c in columns):
        raise ValueError(
            f"{name} looks like a table with a column of labels, such as "
            f"{labels.most_common(1)[0][0][:40]!r}, beside the words. {advice}."
        )
    # Words of one length, or in order along the rows, are one list set in columns.
    cells = [cell for row in zip(*columns, strict=False) for cell in row]
    if len(set(map(len, cells))) == 1 or (len(cells) > 6 and cells == sorted(cells)):
        return ""
    return (
        f"it looks like a table of {len(columns)} columns, and all were read. {advice}"
    )
