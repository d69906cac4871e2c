"""Parsing the numbers that users type in options and prompts, and formatting numbers."""

import re

from termgrid.base.errors import InputError, quoted


def whole_number(text: str, low: int, high: int) -> int:
    """Parse an integer from `low` to `high`: `1500`, `1,500`, `1_500`, `1e6` or `2^30`."""
    typed = text.strip()
    number = None
    if re.fullmatch(r"[-+]?([0-9]{1,40}|[0-9]{1,3}([,_][0-9]{3}){1,12})", typed):
        number = int(re.sub("[,_]", "", typed))
    elif power := re.fullmatch(r"([0-9]{1,9})([eE^])([0-9]{1,2})", typed):
        base = int(power[1])
        exponent = int(power[3])
        number = base**exponent if power[2] == "^" else base * 10**exponent
    if number is None or not low <= number <= high:
        raise InputError(f"{quoted(text)} is not a whole number from {low:,} to {high:,}")
    return number


def real_number(text: str, low: float, high: float) -> float:
    """Parse a float from `low` to `high`, or raise `InputError`."""
    try:
        number = float(text)
    except ValueError:
        number = float("nan")
    if not low <= number <= high:
        raise InputError(f"{quoted(text)} is not a number from {low:,.7g} to {high:,.7g}")
    return number


def grouped(number: float) -> str:
    """Format a number, with thousands separators if it has five or more digits."""
    if abs(number) < 10_000:
        return f"{number:.7g}"
    return f"{number:,}" if isinstance(number, int) else f"{number:,.15g}"
