"""The exercise finds what is wrong. Then one ordered list of causes explains it."""

from collections.abc import Callable

from hanoicourse.checker.causes.failure import Failure
from hanoicourse.checker.causes.ordered import OUTSIDE_THE_STEPS, explain
from hanoicourse.checker.causes.steps import Step
from hanoicourse.checker.exercise import Exercise
from hanoicourse.checker.finding import Finding, Wrong
from hanoicourse.checker.report import Report, Verdict
from hanoicourse.checker.trial import Trial
from hanoicourse.running.faults import what_happened
from hanoicourse.running.misfits import not_written
from hanoicourse.running.source import is_blank, source_lines
from hanoicourse.running.values import code

REPAIR = "# repair me"  # in a function that is handed out broken: no cause is given
_YOURS = (
    f"The cause is yours to find. If you get stuck, delete the comment `{REPAIR}`, "
    "and run the function's cell and this one again."
)


def judge(exercise: Exercise, function: Callable[..., object]) -> Report:
    trial = Trial(function)
    return _report(exercise, trial).of_exercise(exercise.name, trial.name)


def _report(exercise: Exercise, trial: Trial) -> Report:
    if trial.runner.code and is_blank(trial.runner.code):
        trial.runner.blank = trial.runner.code
        return Report(Verdict.NOT_ATTEMPTED, [not_written(trial.runner)])
    problem = exercise.misfit(trial.runner)
    if problem:
        return Report(Verdict.WRONG, [], cause=problem)
    try:
        exercise.judge(trial)
        trial.again()
    except Wrong as wrong:
        report = _on_wrong(trial, wrong.finding)
    else:
        cases = "the check" if trial.cases == 1 else f"all {trial.cases:,} cases"
        verdict = Verdict.REMARK if trial.remarks else Verdict.RIGHT
        passed = f"`{trial.name}` passed {cases}."
        report = Report(verdict, [passed], remarks=trial.remarks)
    if trial.runner.stalled:
        stalled = f"`{trial.name}` {what_happened(trial.runner.stalled)}"
        return Report(Verdict.NOT_CHECKED, [stalled])
    return report


def _on_wrong(trial: Trial, finding: Finding) -> Report:
    blank = not_written(trial.runner)
    if blank:
        return Report(Verdict.NOT_ATTEMPTED, [blank])
    saw, cause, picture, caption, where, case, outcome = finding
    step = Step()
    if case and outcome:
        failure = Failure(trial.runner, trial.key, case, outcome, cause)
        cause, found_by, step = explain(failure)
        is_endless = outcome.fault and not outcome.fault.error
        if found_by in OUTSIDE_THE_STEPS or (is_endless and step.name):
            where = ""  # it would point away from the cause
    own_code = trial.runner.code
    if own_code and REPAIR in "".join(source_lines(own_code)) and (cause or step.name):
        cause, step = "", Step(seen=_YOURS)
    call = case.call(trial.name) if case else code(trial.name)
    said = f"{call} {saw}", case.given if case else "", where, step.seen
    return Report(
        Verdict.WRONG,
        said,
        picture,
        caption,
        cause=cause,
        step=step.name,
        tree=step.tree,
    )
