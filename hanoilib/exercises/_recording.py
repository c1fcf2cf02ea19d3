"""Recordings of a student's function at work, for the views to play.

A student's mistake never raises here: it ends the recording, and `problem` names it.
"""

from hanoilib.exercises._record_hanoi import (
    CallRecord,
    HanoiRecording,
    Step,
    record_hanoi,
)
from hanoilib.exercises._record_ladder import LadderRecording, record_ladder

__all__ = [
    "CallRecord",
    "HanoiRecording",
    "LadderRecording",
    "Step",
    "record_hanoi",
    "record_ladder",
]
