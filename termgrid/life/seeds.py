"""The bundled patterns."""

from functools import cache

from termgrid.files.source import Sample, bundled_folder

_SHOWPIECE = "guns"


@cache
def seed_samples() -> list[Sample]:
    """Each file's second line is a comment that describes it."""
    files = (path for path in bundled_folder("seeds").iterdir() if path.suffix in (".txt", ".rle"))
    paths = sorted(files, key=lambda path: (path.stem != _SHOWPIECE, path.stem))
    lines = (path.read_text("utf-8").split("\n")[1] for path in paths)
    descriptions = (line.removeprefix("#C ").removeprefix("!") for line in lines)
    return list(map(Sample, paths, descriptions))
