"""The bundled building parts and methuselahs, from `parts.txt`."""

from pathlib import Path
from typing import NamedTuple

from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.reader import read_pattern


class Part(NamedTuple):
    """A bundled pattern from `parts.txt`: its name, discoverer, description and RLE cells."""

    name: str
    discoverer: str
    description: str
    runs: str  # as in RLE

    def pattern(self) -> Pattern:
        shape = read_pattern(self.runs).shape
        pattern = Pattern(shape, name=self.name, author=self.discoverer)
        pattern.add_comment(self.description)
        return pattern


_LINES = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
PARTS = {part.name: part for part in (Part(*line.split(" | ")) for line in _LINES)}
