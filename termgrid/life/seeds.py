"""The bundled patterns."""

from functools import cache
from pathlib import Path

from termgrid.files.source import Sample, bundled_folder

CHECK_START = "checkup"  # made for checking a program, and dull to watch
_LISTED_FIRST = "guns"


@cache
def seed_samples() -> list[Sample]:
    """Return the bundled pattern files with their descriptions: "guns" first, the rest by name."""
    files = (path for path in bundled_folder("seeds").iterdir() if path.suffix in (".txt", ".rle"))
    paths = sorted(files, key=lambda path: (path.stem != _LISTED_FIRST, path.stem))
    return [Sample(path, _description(path), path.stem != CHECK_START) for path in paths]


def is_bundled(text: str) -> bool:
    """Return whether the text equals a bundled pattern file. Input from stdin has no filename."""
    same_size = (each.path for each in seed_samples() if each.path.stat().st_size == len(text))
    return any(path.read_text("utf-8") == text for path in same_size)


def _description(path: Path) -> str:
    """Return the comment on the file's second line, which describes the pattern."""
    comment = path.read_text("utf-8").split("\n")[1]
    return comment.removeprefix("#C ").removeprefix("!")
