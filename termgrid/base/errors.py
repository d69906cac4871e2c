"""The error that a person can put right, and the pieces of its message."""

import os
from collections.abc import Iterable
from pathlib import Path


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
    """Ends the program from outside, as KeyboardInterrupt does. It is no fault of the work."""


def only_for(option: str, needed: str) -> InputError:
    """Return the error for an option that means nothing without another."""
    return InputError(f"{option} is for {needed}; add that, or leave it out")


def quoted(text: str, limit: int = 30) -> str:
    """Return a short, printable quotation of something that a person typed."""
    return repr(text if len(text) <= limit else text[: limit - 3] + "...")


def suggestion(typed: str, names: Iterable[str]) -> str:
    """Return a clause that offers the nearest of `names`, or "" when none is near."""
    import difflib  # only errors pay for the import

    nearest = difflib.get_close_matches(typed.lower()[:100], list(names), n=1)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def describe_crash(error: BaseException) -> str:
    """Return one line that says what was raised, and where in the person's own code."""
    own = _own_lines(error) or _lines(error)
    place = f" ({Path(own[-1][0]).name}, line {own[-1][1]})" if own else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}{place}"


def is_in_own_code(error: BaseException) -> bool:
    """Say whether the error came through a person's script or plug-in."""
    return bool(_own_lines(error))


def _own_lines(error: BaseException) -> list[tuple[str, int]]:
    return [(filename, line) for filename, line in _lines(error) if not is_library(filename)]


def _lines(error: BaseException) -> list[tuple[str, int]]:
    import traceback

    return [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]


def is_library(filename: str) -> bool:
    """Say whether a file is part of termgrid or of what it is built on. A plug-in is not."""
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
