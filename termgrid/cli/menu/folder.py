"""A menu of the files in a folder. A file is read only after it has been selected for a moment."""

import os
import time
import zlib
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from termgrid.base import InputError
from termgrid.base.opening_limit import work_budget
from termgrid.base.text import without_controls
from termgrid.cli.menu.choice import Choice, Item
from termgrid.cli.menu.scene import Menu
from termgrid.cli.registry import Entry, summary
from termgrid.scene import Scene, last_frame

MAX_ENTRIES = 50_000  # directory entries to scan, so that even a home folder opens quickly
MAX_PREVIEW_BYTES = 128 * 1024  # bytes, after decompression
_PREVIEW_BUDGET = 100_000
_DEBOUNCE_SECONDS = 0.1  # a held key passes over files without opening them
_STEPPING_SECONDS = 0.01


class FileChoice(Choice):
    """Previews an arbitrary file, in slices of time short enough to keep the keys responsive."""

    _frame = 0
    _opens_at_once = False

    def seek(self, seconds: float) -> None:
        if self.failure or seconds < _DEBOUNCE_SECONDS:
            return
        with self.guarded():
            if self._preview is None:
                _check_preview_size(Path(self.item.arguments[0]))
                with work_budget(_PREVIEW_BUDGET, "too large to preview; Enter plays it"):
                    self._preview, _ = self.open(is_preview=True)
            preview = self._preview
            deadline = time.monotonic() + _STEPPING_SECONDS
            goal = min(int(seconds * preview.fps), self._frame + 1, last_frame(preview))
            if goal != self._frame:
                self._frame = preview.seek_toward(
                    self._frame, goal, lambda: time.monotonic() > deadline
                )


def _check_preview_size(path: Path) -> None:
    size = 0
    with suppress(OSError, EOFError, zlib.error):  # the scene's parser reports the error
        size = path.stat().st_size
        import gzip  # imported lazily, for faster start-up

        with gzip.open(path) as file:
            size = len(file.read(MAX_PREVIEW_BYTES + 1))
    if size > MAX_PREVIEW_BYTES:
        raise InputError(
            f"too large to preview, at over {MAX_PREVIEW_BYTES >> 10} KiB; Enter plays it"
        )


def folder_menu(scene: type[Scene], folder: Path, options: Namespace) -> Menu:
    """Return a menu of the scene's files in a folder, each to be opened with `options`."""
    samples = scene.samples()
    suffixes = scene.input_suffixes
    entry = Entry("the scene", scene, summary(scene), samples)
    found = list(islice(_walk(folder), MAX_ENTRIES))
    files = [
        (within, name)
        for within, name in found
        if name.lower().removesuffix(".gz").endswith(suffixes)
    ]
    if samples and folder == samples[0].path.parent:  # another scene's files may lie beneath
        files = [("", sample.path.name) for sample in samples]
    if not files:
        raise InputError(f"{folder}: no {', '.join(suffixes)} file was found in this folder")
    root = os.path.join(folder, "")  # noqa: PTH118
    items = []
    for within, name in sorted(files, key=_listing_order):
        shown = without_controls(name)
        heading = without_controls(within)
        items.append(Item(entry, shown, heading + shown, [root + within + name], heading, options))
    title = without_controls(folder.resolve().name or "/")
    is_cut_short = len(found) == MAX_ENTRIES
    return Menu(items, f"part of {title}" if is_cut_short else title, FileChoice)


def _listing_order(file: tuple[str, str]) -> tuple[str, str, str]:
    """Return a case-insensitive sort key that still separates subfolders differing only in case."""
    within, name = file
    return within.lower(), within, name.lower()


def _walk(folder: Path) -> Iterator[tuple[str, str]]:
    """Yield the subfolder and the name of each entry, breadth first.

    The name is empty for anything but a regular file that is not hidden.
    """
    waiting = deque([""])
    while waiting:
        within = waiting.popleft()
        with suppress(OSError), os.scandir(folder / within) as entries:
            for entry in entries:
                is_shown = not entry.name.startswith(".")
                if is_shown and entry.is_dir(follow_symlinks=False):
                    waiting.append(f"{within}{entry.name}/")
                with suppress(OSError):  # such as a symlink loop
                    yield within, entry.name if is_shown and entry.is_file() else ""
