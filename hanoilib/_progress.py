"""A line that shows how a long job is getting on. A quick job prints nothing."""

import time
from types import TracebackType
from typing import Self

QUIET_SECONDS = 2.0
SECONDS_BETWEEN_UPDATES = 0.5


class Progress:
    """Use it in a `with` statement, and call `show` as often as you like."""

    def __init__(self, job: str) -> None:
        self.job = job
        self.line = ""
        # Processor time, so that a quick job stays quiet on a busy computer too.
        self.due = time.process_time() + QUIET_SECONDS

    def show(self, done: int, total: int | None = None) -> None:
        if time.process_time() >= self.due:
            self.due = time.process_time() + SECONDS_BETWEEN_UPDATES
            self._print(f"{done / total:.0%}" if total else f"{done:,} so far")

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if self.line:
            self._print("stopped" if kind else "done", "\n")

    def _print(self, state: str, end: str = "") -> None:
        self.line = f"{self.job}: {state}".ljust(len(self.line))
        print(f"\r{self.line}", end=end, flush=True)
