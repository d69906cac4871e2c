"""The files that ship with a scene."""

from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).resolve().parent.parent


class Sample(NamedTuple):
    """A bundled file. People ask for it by `name`, its file name without the suffix."""

    path: Path
    description: str

    @property
    def name(self) -> str:
        return self.path.stem


def bundled_folder(name: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it beside the package."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name
