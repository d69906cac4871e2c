"""A limit on the work of opening a file, for when nobody has asked to wait for it.

A few bytes can describe millions of cells. So whatever builds something large first says how much
work that is, in rough microseconds.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from termgrid.base.errors import InputError

_left = ContextVar("work left", default=math.inf)


class OverOpeningLimit(BaseException):
    """Stops the work. It is no `Exception`, or a reader might blame the file and carry on."""


@contextmanager
def allowing(work: float, refusal: str) -> Iterator[None]:
    """Raise `InputError(refusal)` if the block announces more work than that."""
    token = _left.set(work)
    try:
        yield
    except OverOpeningLimit:
        raise InputError(refusal) from None
    finally:
        _left.reset(token)


def announce_work(work: float) -> None:
    if (left := _left.get()) < work:
        raise OverOpeningLimit
    if left < math.inf:
        _left.set(left - work)
