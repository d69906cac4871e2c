"""Saving the user's unsaved work when a scene crashes or is terminated by a signal."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from termgrid.base.streams import print_message
from termgrid.scene import Scene
from termgrid.terminal.signals import Terminated, ignoring_signals


@contextmanager
def rescuing(scene: Scene) -> Iterator[None]:
    """Save the scene's unsaved work if the block crashes or is interrupted, and report the path."""
    try:
        yield
    except Exception as error:
        if note := _rescue(scene):
            error.add_note(note)
        raise
    except (Terminated, KeyboardInterrupt) as ending:
        with ignoring_signals():
            # Ctrl-C is a normal exit, so save only if q would have asked for confirmation.
            is_wanted = isinstance(ending, Terminated) or scene.has_unsaved_work()
            if is_wanted and (note := _rescue(scene)):
                print_message(note)
        raise


def _rescue(scene: Scene) -> str:
    """Save unsaved work in the current or else a temporary folder, and return a message."""
    import tempfile  # imported lazily, for faster start-up

    for find_folder in (Path.cwd, lambda: Path(tempfile.mkdtemp(prefix="termgrid-"))):
        with suppress(Exception):  # the first error is the one to report
            path = scene.rescue_work(_unused_stem(find_folder()))
            return f"your unsaved work is in {path}" if path else ""
    return "unsaved work could not be saved"


def _unused_stem(folder: Path) -> Path:
    """Return a path in `folder`, without a suffix, whose stem no existing file has."""
    stems = (folder / f"termgrid-rescued-{number}" for number in count(1))
    return next(stem for stem in stems if not any(folder.glob(f"{stem.name}.*")))
