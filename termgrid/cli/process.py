"""Setting up the process, and turning exceptions into messages and exit codes."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence

from termgrid.base import InputError
from termgrid.base.errors import BAD_INPUT, describe_crash, is_in_user_code, with_notes
from termgrid.base.escapes import without_escapes
from termgrid.base.streams import OutputClosed, discard, print_lines, print_message
from termgrid.terminal.signals import Terminated, unwinding_on_signals

CRASHED = 70
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    return guarded(lambda: _run(sys.argv[1:] if arguments is None else arguments))


def guarded(command: Callable[[], int]) -> int:
    """Run a command and return its exit code, reporting any exception as one line on stderr."""
    _prepare_process()
    try:
        with unwinding_on_signals():
            return command()
    except InputError as error:
        return _fail(error, str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Terminated as ending:
        return ending.exit_code
    except OutputClosed:
        discard(sys.stdout)
        return 0
    except OSError as error:
        if is_in_user_code(error):
            return _crash(error)
        discard(sys.stdout)
        return _fail(error, f"{error.filename or 'output'}: {error.strerror or error}", BAD_INPUT)
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            raise
        return _fail(stop, without_escapes(str(stop.code)), 1)  # as Python does, minus escapes
    except BaseException as error:
        return _crash(error)


def _crash(error: BaseException) -> int:
    message = f"crashed: {describe_crash(error)}; TERMGRID_DEBUG=1 shows the traceback"
    return _fail(error, message, CRASHED)


def _run(arguments: Sequence[str]) -> int:
    from termgrid.cli.dispatch import dispatch  # here, so that Ctrl-C during imports is quiet too

    try:
        return dispatch(arguments)
    finally:
        print_lines(())  # flush while a closed pipe can still be caught; --help exits by itself


def _prepare_process() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads spin at start-up
    # A scene may hold millions of objects, which are slow to collect, above all at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    sys.set_int_max_str_digits(0)  # results are exact; parsers limit their input's digits
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the shell, as in `2>&-`
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _fail(error: BaseException, message: str, exit_code: int) -> int:
    """Print `message` and return `exit_code`, or re-raise the error under TERMGRID_DEBUG."""
    if os.environ.get("TERMGRID_DEBUG"):
        raise error
    print_message(with_notes(message, error))
    return exit_code
