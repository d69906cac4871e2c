"""Signals: those that end the program unwind it, and the others wake its loop."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

ENDING = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
WAKING = (signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)


class Terminated(BaseException):
    """Like KeyboardInterrupt, for SIGTERM, SIGQUIT and a terminal that has gone away."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.exit_code = 128 + signal_number


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Raise `Terminated` instead of dying, so that terminals and files are put back."""

    def terminate(number: int, _frame: FrameType | None) -> None:
        # A second signal must not cut the clean-up short.
        signal.pthread_sigmask(signal.SIG_BLOCK, ENDING)
        raise Terminated(number)

    with ExitStack() as stack:
        for number in ENDING:
            if signal.getsignal(number) is not signal.SIG_IGN:  # respect nohup
                stack.enter_context(_handled(number, terminate))
        yield


@contextmanager
def wakeup_pipe() -> Iterator[int]:
    """A descriptor that gets each signal's number, so that `select` notices a resize."""
    read_end, write_end = os.pipe()
    with ExitStack() as stack:
        for end in (read_end, write_end):
            os.set_blocking(end, False)
            stack.callback(os.close, end)
        previous = signal.set_wakeup_fd(write_end, warn_on_full_buffer=False)
        stack.callback(signal.set_wakeup_fd, previous)
        for number in WAKING:
            stack.enter_context(_handled(number, lambda *_: None))
        yield read_end


def stop_until_continued() -> None:
    """Stop as Ctrl-Z does. The kernel ignores this where no shell could resume us."""
    with _handled(signal.SIGTSTP, signal.SIG_DFL):
        signal.raise_signal(signal.SIGTSTP)


@contextmanager
def _handled(
    number: int, handler: Callable[[int, FrameType | None], None] | signal.Handlers
) -> Iterator[None]:
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, previous)
