"""Detecting the end of a REPL statement or a notebook cell."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FrameType
from typing import Any


def ipython() -> Any:
    """Return the IPython shell that runs this code, or None."""
    get_shell = getattr(sys.modules.get("IPython"), "get_ipython", None)
    return get_shell() if get_shell else None


def is_in_a_notebook() -> bool:
    return hasattr(ipython(), "kernel")


def after_statement(callback: Callable[[], None]) -> bool:
    """In a REPL or notebook, schedule `callback` for the end of this statement and return True."""
    if shell := ipython():
        _after_cell(shell, callback)
        return True
    main = threading.main_thread().ident or 0
    statement = next(filter(_is_a_statement, _stack(main)), None)
    has_prompt = hasattr(sys, "ps1") or sys.flags.inspect or _is_run_by_pdb(statement)
    if statement and has_prompt:
        _after_return(*_console_call() or (main, statement), callback)
    return bool(statement and has_prompt)


def _console_call() -> tuple[int, FrameType] | None:
    """Find a REPL statement being run from a non-main thread, as under `python -m asyncio`.

    Return the thread's id and the stack frame of its `runcode` call, or None if there is none.
    """
    others = set(sys._current_frames()) - {threading.main_thread().ident}
    frames = ((thread, frame) for thread in others for frame in _stack(thread))
    return next((each for each in frames if each[1].f_code.co_name == "runcode"), None)


def _after_cell(shell: Any, callback: Callable[[], None]) -> None:
    def once(_result: object) -> None:
        shell.events.unregister("post_run_cell", once)
        callback()

    shell.events.register("post_run_cell", once)


def _after_return(thread: int, statement: FrameType, callback: Callable[[], None]) -> None:
    """Call back at the first flush of output in `thread` after `statement` has returned.

    Python's built-in REPLs have no hook for that, but each flushes output before it prompts.
    """
    streams = [stream for stream in (sys.stdout, sys.stderr) if hasattr(stream, "__dict__")]

    def watch(stream: Any) -> None:
        real_flush = stream.flush

        def flush() -> None:
            real_flush()
            if threading.get_ident() == thread and statement not in _stack(thread):
                for each in streams:
                    with suppress(AttributeError):
                        del each.flush
                callback()

        stream.flush = flush

    for each in streams:
        watch(each)


def _stack(thread: int) -> Iterator[FrameType]:
    """Yield a thread's stack frames, from the innermost."""
    frame = sys._current_frames().get(thread)
    while frame:
        yield frame
        frame = frame.f_back


def _is_a_statement(frame: FrameType) -> bool:
    is_main = frame.f_globals.get("__name__") in ("__main__", "__console__")
    return frame.f_code.co_name == "<module>" and (is_main or _is_run_by_pdb(frame))


def _is_run_by_pdb(frame: FrameType | None) -> bool:
    return bool(frame and frame.f_back and frame.f_back.f_globals.get("__name__") == "pdb")
