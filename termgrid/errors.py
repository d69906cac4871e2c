"""The error that a person can put right, and the pieces of its message."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input or usage. The command shows it as one line and exits with 2."""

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


def only_for(option: str, needed: str) -> InputError:
    """The refusal of an option that means nothing without another."""
    return InputError(f"{option} is for {needed}; add that, or leave it out")


def quoted(text: str, limit: int = 30) -> str:
    """A short, printable quotation of something that a person typed."""
    return repr(text if len(text) <= limit else text[: limit - 3] + "...")


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A clause that offers the nearest of `names`, or nothing when none is near."""
    import difflib  # only errors pay for the import

    nearest = difflib.get_close_matches(typed.lower()[:100], list(names), n=1)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def describe_crash(error: BaseException) -> str:
    """One line for a fault in code: what was raised, and where."""
    import traceback
    from pathlib import Path

    frames = traceback.extract_tb(error.__traceback__)
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}{place}"


def with_notes(message: str, error: BaseException) -> str:
    """`message`, and then whatever was noted on the error as it went by."""
    return "; ".join([message, *getattr(error, "__notes__", ())])
