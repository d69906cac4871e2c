"""Errors in the user's input, and helpers for wording error messages."""

import os
from collections.abc import Iterable
from pathlib import Path

BAD_INPUT = 2  # the exit code for an `InputError`


class InputError(ValueError):
    """Reports bad input or usage. The command shows it as one line and exits with 2."""

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.column = column
        self.source: str | None = None

    def __str__(self) -> str:
        line = self.line and f"line {self.line}"
        column = self.column and f"column {self.column}"
        place = ", ".join(part for part in (self.source, line, column) if part)
        return f"{place}: {self.cause}" if place else self.cause


class Interruption(BaseException):
    """An external request to exit, like KeyboardInterrupt. It is not an error."""


def only_for(option: str, needed: str) -> InputError:
    """Return the error for an `option` that was given without the option that it requires."""
    return InputError(f"{option} is for {needed}; add that, or leave it out")


def quoted(text: str, limit: int = 30) -> str:
    """Return the `repr` of user input, truncated to `limit` characters, for a message."""
    return repr(text if len(text) <= limit else text[: limit - 3] + "...")


def suggestion(typed: str, names: Iterable[str]) -> str:
    """Return a "did you mean" clause for the closest of `names`, or "" if none is close."""
    import difflib  # imported lazily, since only errors need it

    nearest = difflib.get_close_matches(typed.lower()[:100], list(names), n=1)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def describe_crash(error: BaseException) -> str:
    """Return one line with the exception and its location, in the user's code if possible."""
    message = " ".join(str(error).split())[:200]
    description = f"{type(error).__name__}: {message}"
    locations = _user_locations(error) or _locations(error)
    if not locations:
        return description
    filename, line = locations[-1]
    return f"{description} ({Path(filename).name}, line {line})"


def is_in_user_code(error: BaseException) -> bool:
    """Return whether the traceback passes through the user's script or plug-in."""
    return bool(_user_locations(error))


def _user_locations(error: BaseException) -> list[tuple[str, int]]:
    return [(filename, line) for filename, line in _locations(error) if not is_library(filename)]


def _locations(error: BaseException) -> list[tuple[str, int]]:
    """Return the file name and line number of each frame in the traceback."""
    import traceback

    return [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]


def is_library(filename: str) -> bool:
    """Return whether a file belongs to termgrid, a dependency or Python, and not to a plug-in."""
    path = Path(filename)
    is_standard = (
        path.is_relative_to(Path(os.__file__).parent) and "site-packages" not in path.parts
    )
    is_ours = path.is_relative_to(Path(__file__).parents[1]) and path.parent.name != "examples"
    is_dependency = bool({"numpy", "blessed", "PIL"} & set(path.parts))
    return is_standard or is_ours or is_dependency or filename.startswith("<frozen")


def with_notes(message: str, error: BaseException) -> str:
    """Return `message`, followed by any notes that were added to the error."""
    return "; ".join([message, *getattr(error, "__notes__", ())])
