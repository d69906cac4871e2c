"""The bundled patterns."""

from functools import cache

from termgrid.inputs.samples import Sample, bundled_folder

_SHOWPIECE = "guns"


@cache
def seed_samples() -> list[Sample]:
    """Each file's second line is its description."""
    paths = sorted(path for path in bundled_folder("seeds").glob("*.txt"))
    paths.sort(key=lambda path: path.stem != _SHOWPIECE)
    return [Sample(path, path.read_text("utf-8").split("\n", 2)[1][1:].strip()) for path in paths]
