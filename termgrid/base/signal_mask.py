"""A context manager that blocks signals."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def signals_blocked(*names: str) -> Iterator[None]:
    """Defer the named signals, or all, until the block ends.

    A SIGPIPE from a write that failed in the block is discarded, as it kills some programs.
    """
    if os.name != "posix":
        yield
        return
    blocked = [signal.Signals[name] for name in names] or signal.valid_signals()
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, blocked)
    try:
        yield
    except BrokenPipeError:
        if signal.SIGPIPE in signal.sigpending():
            signal.sigwait([signal.SIGPIPE])
        raise
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)
