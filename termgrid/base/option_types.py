"""argparse types and helpers for a scene's own options."""

import argparse
import re
from collections.abc import Callable
from typing import TypeVar

from termgrid.base.errors import InputError, quoted
from termgrid.base.numbers import real_number, whole_number

T = TypeVar("T")
MAX_TERMINAL_SIDE = 1000


class _Default(int):
    """An int subclass for an option's default, to tell it from the same number typed by a user.

    The two are equal, but only the default passes an identity test with `is`.
    """


AT_THE_START = _Default(0)  # the default of --at


def option_type(read: Callable[[str], T]) -> Callable[[str], T]:
    """Wrap a parsing function as an argparse type that shows its `InputError` as the message."""

    def convert(text: str) -> T:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def whole_option(low: int, high: int) -> Callable[[str], int]:
    return option_type(lambda text: whole_number(text, low, high))


def real_option(low: float, high: float) -> Callable[[str], float]:
    return option_type(lambda text: real_number(text, low, high))


def add_seed_option(parser: argparse.ArgumentParser, for_option: str) -> None:
    """Add the `--seed N` option, which makes a scene's random choices repeatable.

    `for_option` is what the help text says the seed is for. `Launch.seed` reads the value.
    """
    seed = whole_option(0, 2**64)
    about = f"the random seed for {for_option}: the same N gives the same result"
    parser.add_argument("--seed", type=seed, metavar="N", help=about)


def _size(text: str) -> tuple[int, int]:
    sides = re.split("[xX\xd7]", text)
    if len(sides) != 2:
        raise InputError(f"{quoted(text)} is not a size; give COLUMNSxROWS, such as 120x40")
    columns, rows = (whole_number(side, 1, MAX_TERMINAL_SIDE) for side in sides)
    return columns, rows


size_option = option_type(_size)
