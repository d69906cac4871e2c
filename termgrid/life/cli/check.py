"""`--check` and `--check-run`: the report of a verdict, or of a refusal with its advice."""

import math
from collections.abc import Iterator
from contextlib import ExitStack

from termgrid.base import InputError, finish
from termgrid.base.errors import BAD_INPUT
from termgrid.base.streams import write_stderr
from termgrid.base.text import clipped, without_controls
from termgrid.files.source import errors_named
from termgrid.life.checking.explain import VerdictText
from termgrid.life.checking.verdict import NoVerdict
from termgrid.life.cli.check_attempt import DEFAULT_FRAMES, Attempt, StopReason
from termgrid.life.cli.check_output import FileOutput
from termgrid.life.cli.check_runs import ProgramRun, Runner
from termgrid.life.cli.check_start import CheckStart, read_check_starts
from termgrid.life.ui.checked_boards import CheckedBoards
from termgrid.scene import Launch, Report, Scene

_QUOTED = 76, 12  # the columns and rows of output that are shown with a refusal
_QUOTED_ERROR = 76, 3  # if the program failed, its error message is at the end


def check(launch: Launch) -> Scene | Report:
    """Return the report on a program's output, or a scene that shows the wrong cells."""
    starts = read_check_starts(launch)
    if launch.options.check_run is None:
        return _check_file(launch, next(starts))
    runner = Runner(launch)
    run = runner.best_run(starts)
    result = run.result
    if isinstance(result, NoVerdict):
        return _refusal(launch, run.attempt, result, list(_advice(launch, runner, run, result)))
    launch.notes += _notes_on(run, runner.timeout)
    return _verdict(launch, run.attempt, result)


def _check_file(launch: Launch, start: CheckStart) -> Scene | Report:
    with ExitStack() as resources:
        attempt = Attempt(launch.options, start.given, FileOutput(launch, resources))
        finish(attempt.read(math.inf))
    result = attempt.outcome.result
    if isinstance(result, VerdictText):
        return _verdict(launch, attempt, result)
    use_a_terminal = "" if result.is_life else "--check-run suits a program that needs a terminal"
    return _refusal(launch, attempt, result, [result.advice or use_a_terminal])


def _verdict(launch: Launch, attempt: Attempt, text: VerdictText) -> Scene | Report:
    if attempt.boards_read >= DEFAULT_FRAMES and not launch.options.frames:
        launch.notes.append(f"stopped after {DEFAULT_FRAMES:,} frames; --frames N checks more")
    launch.notes += text.notes()
    exit_code = 0 if text.verdict.is_right else 1
    report = Report(list(text.lines()), text.data(), exit_code=exit_code)
    return CheckedBoards(text, report).opened(launch) if launch.animated and exit_code else report


def _refusal(launch: Launch, attempt: Attempt, refusal: NoVerdict, advice: list[str]) -> Report:
    """Report why no verdict was reached: raise `InputError`, or return a report for `--json`.

    If the program failed or its output does not look like Life, print its last lines to stderr.
    """
    output = attempt.output
    has_failed = not isinstance(output, FileOutput) and output.failure()
    if has_failed or not refusal.is_life:
        columns, rows = _QUOTED_ERROR if has_failed else _QUOTED
        for row in list(filter(None, attempt.shown.last_lines()))[-rows:]:
            write_stderr(f"  | {clipped(without_controls(row), columns)}\n")
    reason = "; ".join(filter(None, [refusal.reason, *advice]))
    if not launch.options.json:
        with errors_named(output.name):
            raise InputError(reason)
    sentence = f"{output.name}: {reason}"
    launch.notes.append(sentence)
    return Report((), {"agrees": None, "reason": sentence}, exit_code=BAD_INPUT)


def _notes_on(run: ProgramRun, timeout: float) -> Iterator[str]:
    """Yield notes on the input that the program needed, and on any failure or timeout."""
    enter = "Enter whenever it waited" if run.output.enters_read else ""
    if given := " and ".join(filter(None, [run.how, enter])):
        yield f"it worked when it was given {given}"
    if failure := run.output.failure():
        yield f"after that, {failure}"
    if run.attempt.stop_reason is StopReason.TIMEOUT and not run.attempt.has_settled:
        yield f"stopped within {timeout:g} s; a longer --timeout checks more"


def _advice(launch: Launch, runner: Runner, run: ProgramRun, refusal: NoVerdict) -> Iterator[str]:
    """Yield diagnostics and suggestions for a run that gave no verdict."""
    attempt = run.attempt
    failure = run.output.failure()
    has_read = any(each.output.has_read_stdin for each in runner.runs)
    is_asking = any(each.output.enters_read for each in runner.runs)
    has_boards = attempt.boards_read > 2
    yield failure
    if refusal.is_life or (has_boards and refusal.advice):
        yield refusal.advice
    elif attempt.shows_the_start:
        yield "if it waits for a key other than Enter, --keys types it"
    elif is_asking:
        yield "it waits for an answer other than Enter; --keys 'ANSWER\\n' types one"
    elif has_read:
        yield "it reads stdin, but shows none of the usual forms of a start"
        yield "give one in its own format as INPUT, or answer its questions with --keys"
    is_unfinished = attempt.stop_reason is StopReason.TIMEOUT and not attempt.has_settled
    if is_unfinished and (refusal.is_life or not (has_boards or is_asking or has_read)):
        yield f"a --timeout over {runner.timeout:g} s lets it run longer"
    is_expected = launch.options.keys is None and not attempt.given.is_offered
    if is_expected and not (has_read or attempt.shows_the_start or failure):
        yield "it never read its stdin, so name the start in the command too, or leave it out"
