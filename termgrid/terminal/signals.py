"""Signal handling. Fatal signals raise an exception, and others are noted for the render loop."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from types import FrameType

from termgrid.base.errors import Interruption

Handler = Callable[[int, FrameType | None], None] | signal.Handlers


def _numbers(*names: str) -> list[int]:
    """Return the numbers of the named signals, skipping any that this system lacks."""
    return [getattr(signal, name) for name in names if hasattr(signal, name)]


HANG_UP = 1  # SIGHUP's number, also where there is no such signal
_FATAL_SIGNALS = _numbers("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_RECORDED_SIGNALS = _numbers("SIGWINCH", "SIGTSTP", "SIGCONT")


class Terminated(Interruption):
    """Raised for a fatal signal or a terminal hang-up. It unwinds like KeyboardInterrupt."""

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.exit_code = 128 + signal_number


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Raise an exception on a fatal signal, so that terminals and files are restored."""
    has_begun = False

    def terminate(number: int, _frame: FrameType | None) -> None:
        nonlocal has_begun
        # When a terminal closes, the read fails first and SIGHUP follows a moment later.
        has_begun |= isinstance(sys.exception(), Terminated)
        if number == signal.SIGINT and not has_begun:
            raise KeyboardInterrupt
        if not has_begun:  # a second signal must not cut the clean-up short
            has_begun = True
            raise Terminated(number)

    # Leave alone a signal that is ignored, as by nohup, or that the user's own program handles.
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {number: signal.getsignal(number) for number in _FATAL_SIGNALS if is_main}
    usual = (signal.SIG_DFL, signal.default_int_handler)
    found = {number: handler for number, handler in handlers.items() if handler in usual}

    def restore_in_child() -> None:
        """Restore the original signal handlers in a forked worker.

        The worker has nothing to clean up, and may hang in a Python handler.
        """
        for number, handler in found.items():
            if signal.getsignal(number) is terminate:
                signal.signal(number, handler)

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=restore_in_child)
    with _handled(found, terminate):
        yield


def ignoring_signals() -> AbstractContextManager[None]:
    """Return a context in which the signals that would end the program are ignored."""
    return _handled(_FATAL_SIGNALS, signal.SIG_IGN)


@contextmanager
def deferring_signals() -> Iterator[None]:
    """Defer fatal signals until the block ends. A second one, other than SIGINT, raises at once."""
    caught: list[int] = []

    def defer(number: int, _frame: FrameType | None) -> None:
        if number != signal.SIGINT and caught:
            raise Terminated(number)
        caught.append(number)

    # SIGTTOU would stop us for touching the terminal once the shell has taken it back.
    with _handled(_FATAL_SIGNALS, defer), _handled(_numbers("SIGTTOU"), signal.SIG_IGN):
        yield
    if caught:
        signal.raise_signal(caught[0])


@contextmanager
def recording_signals() -> Iterator[set[str]]:
    """Yield a set that collects the names of SIGWINCH, SIGTSTP and SIGCONT as they arrive."""
    names: set[str] = set()
    with _handled(_RECORDED_SIGNALS, lambda number, _: names.add(signal.Signals(number).name)):
        yield names


def stop_until_continued(with_group: bool) -> None:
    """Suspend this process as Ctrl-Z does, or its whole process group if `with_group`.

    The kernel ignores the request where no shell could resume the process.
    """
    for number in _numbers("SIGTSTP"):
        with _handled([number], signal.SIG_DFL):
            os.kill(0 if with_group else os.getpid(), number)


@contextmanager
def _handled(numbers: Iterable[int], handler: Handler) -> Iterator[None]:
    """Install `handler` for the signals during the block, and then restore the old handlers."""
    with ExitStack() as stack:
        for number in numbers:
            stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
