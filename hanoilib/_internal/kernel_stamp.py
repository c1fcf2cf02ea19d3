"""Telling whether the kernel that made an output is still running."""

import psutil

# The part of an output that works only while its kernel runs.
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# Some systems work out a process's creation time from the clock, which may be adjusted.
_SLACK_SECONDS = 2


def kernel_stamp() -> str:
    """This process's id and, since ids are used again, the time it was created."""
    process = psutil.Process()
    return f"{process.pid}@{process.create_time():.2f}"


def is_running(stamp: object) -> bool:
    """Whether the stamp's process is running. A damaged stamp counts as gone.

    >>> is_running(kernel_stamp())
    True
    """
    try:
        pid, created = str(stamp).split("@")
        process = psutil.Process(int(pid))
        is_same = abs(process.create_time() - float(created)) <= _SLACK_SECONDS
        return bool(is_same and process.status() != psutil.STATUS_ZOMBIE)
    except (ValueError, OverflowError, psutil.Error):
        return False
