"""A budget for the work of opening a file, used where the user has not asked to wait.

A few bytes can describe millions of cells. So code that builds something large first calls
`charge_work` with the estimated cost, in microseconds.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from termgrid.base.errors import InputError

_left = ContextVar("work left", default=math.inf)


class OverOpeningLimit(BaseException):
    """Raised when opening a file would take more work than the budget allows.

    It is not an `Exception`, so that a file's parser does not catch it and report a bad file.
    """


@contextmanager
def work_budget(work: float, message: str) -> Iterator[None]:
    """Limit the total estimated cost of the `with` block to `work` microseconds.

    Raise `InputError(message)` if the block's calls of `charge_work` add up to more.
    """
    token = _left.set(work)
    try:
        yield
    except OverOpeningLimit:
        raise InputError(message) from None
    finally:
        _left.reset(token)


def charge_work(work: float) -> None:
    """Deduct an estimated cost of `work` microseconds from the budget for opening a file.

    Call it before doing the work. It raises `OverOpeningLimit` if too little is left, and does
    nothing if no budget is set.
    """
    if (left := _left.get()) < work:
        raise OverOpeningLimit
    if left < math.inf:
        _left.set(left - work)
