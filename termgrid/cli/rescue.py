"""Saving a person's work when a scene crashes."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from termgrid.scene import Scene


@contextmanager
def rescuing(scene: Scene) -> Iterator[None]:
    """An error from the block gains a note of where the work went."""
    try:
        yield
    except Exception as error:
        if note := _rescue(scene):
            error.add_note(note)
        raise


def _rescue(scene: Scene) -> str:
    """Into the working folder, or else a temporary one."""
    for find_folder in (Path.cwd, lambda: Path(tempfile.mkdtemp(prefix="termgrid-"))):
        with suppress(Exception):  # the first error is the one to report
            path = scene.rescue_work(_unused_stem(find_folder()))
            return f"your unsaved work is in {path}" if path else ""
    return "unsaved work could not be saved"


def _unused_stem(folder: Path) -> Path:
    stems = (folder / f"termgrid-rescued-{number}" for number in count(1))
    return next(stem for stem in stems if not any(folder.glob(f"{stem.name}.*")))
