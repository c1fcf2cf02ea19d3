"""Runs a notebook's cells in this process."""

import ast
import contextlib
import io
import linecache
import sys
import warnings

import matplotlib
from IPython.display import display

matplotlib.use("agg")  # or plt.show() would wait for a window to close


class Cells:
    def __init__(self):
        self.names = {"__name__": "__main__", "display": display}
        self.printed = io.StringIO()

    def run(self, source):
        """The value of the cell's last line."""
        name = f"<cell {hash(source)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        tree = ast.parse(source)
        last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
        with contextlib.redirect_stdout(self.printed), warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*non-interactive")
            exec(compile(tree, name, "exec"), self.names)
            value = last and eval(
                compile(ast.Expression(last), name, "eval"), self.names
            )
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # as a notebook does after each cell
        return value
