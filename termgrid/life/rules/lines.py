"""Helpers for parsing the lines, settings and numbers of a rule file's section."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from termgrid.base import InputError, quoted

Lines = list[tuple[int, str]]  # numbered, without comments or blank ones


class Setting(NamedTuple):
    """The value of a setting such as `n_states:4`, and the number of its line."""

    line: int
    value: str


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Attach this line number to any `InputError` that the block raises without one."""
    try:
        yield
    except InputError as error:
        error.line = error.line or number
        raise


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 10


def read_number(word: str, low: int, high: int, meaning: str) -> int:
    if not (is_number(word) and low <= int(word) <= high):
        raise InputError(f"{meaning} must be from {low} to {high}, not {quoted(word)}")
    return int(word)


def split_settings(lines: Lines, names: tuple[str, ...], sign: str) -> tuple[list[Setting], Lines]:
    """Return the values of a section's opening settings, in the order of `names`, and the rest."""
    found = {}
    for number, line in lines[: len(names)]:
        name, _, value = (part.strip() for part in line.partition(sign))
        if name.lower() not in names:
            missing = " or ".join(each for each in names if each not in found)
            raise InputError(f"expected {missing}, not {quoted(line)}", number)
        found[name.lower()] = Setting(number, value)
    for name in names:
        if name not in found:
            raise InputError(f"the section does not give {name}")
    return [found[name] for name in names], lines[len(names) :]
