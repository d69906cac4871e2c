"""Saving the present generation, and tracking which edits are not saved yet."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from termgrid.base import Work
from termgrid.life.formats.writer import saving_steps
from termgrid.life.opening import Start
from termgrid.life.timeline import Edit, Timeline
from termgrid.scene import Controls
from termgrid.scene.save_dialog import ask_where_to_save


class Saver:
    """Saves the pattern to a file, and tracks which edits have been saved."""

    def __init__(
        self, timeline: Timeline, start: Start, saving_gif: Callable[[Path, float], Work[str]]
    ) -> None:
        """Start with no edits saved.

        `saving_gif` writes an animation, given its path and frame rate, and returns a note on
        whether it loops.
        """
        self._saving_gif = saving_gif
        self._timeline = timeline
        self._start = start
        self._saved: dict[str, set[Edit]] = {}  # the edits that each saved file holds
        self._saves_under_way = 0
        self._file_name = "pattern.rle"

    def has_unsaved_work(self) -> bool:
        edits = self._timeline.newest_edit.undoable()
        return self._saves_under_way > 0 or any(map(self._is_unsaved, edits))

    def unsaved_edits(self) -> list[Edit]:
        """Return the present timeline's unsaved manual edits, the latest first."""
        return list(filter(self._is_unsaved, self._timeline.newest_edit.history()))

    def bring_back_unsaved(self) -> Edit | None:
        """Return the last unsaved edit, after undoing any random fills that replaced it."""
        last = next(filter(self._is_unsaved, self._timeline.newest_edit.undoable()), None)
        while last and last not in self._timeline.newest_edit.history():
            self._timeline.undo()
        return last

    def _is_unsaved(self, edit: Edit) -> bool:
        return edit.by_hand and not any(edit in edits for edits in self._saved.values())

    def saving(self, path: Path) -> Work[str]:
        """Capture the present world, and return a generator that saves it to `path`.

        The generator's result is a warning, or "".
        """
        steps = self._saving(path)
        next(steps)  # captures the present world, and counts the save as under way
        return steps

    def _saving(self, path: Path) -> Work[str]:
        timeline = self._timeline
        edit = timeline.last_edit
        steps = saving_steps(timeline.world, path, timeline.generation, edit.about)
        self._saves_under_way += 1
        try:
            yield 0
            warning = yield from steps
        finally:
            self._saves_under_way -= 1
        self._saved[os.path.realpath(path)] = set(edit.history())
        return warning

    def ask(self, controls: Controls, _key: str) -> None:
        """Ask for a file name, and save the pattern there, or an animation if it is a GIF."""

        def steps(path: Path, saving: Work[str]) -> Iterator[float]:
            warning = yield from saving
            if path.suffix.lower() != ".gif":  # a GIF does not count as saving the edits
                self._file_name = str(path)
            controls.say(f"saved {path}; {warning}" if warning else f"saved {path}")

        def save(path: Path) -> None:
            is_gif = path.suffix.lower() == ".gif"
            saving = self._saving_gif(path, controls.fps) if is_gif else self.saving(path)
            controls.work(f"saving {path.name}", steps(path, saving))

        ask_where_to_save(controls, self._file_name, save, self._holds_input())

    def _holds_input(self) -> bool:
        """Return whether saving over the input file would lose nothing but the old cells.

        The world must derive from that file, hold all of it, and keep its author and comments.
        """
        edit = self._timeline.last_edit
        opened = self._start.pattern
        is_replaced = any(each.replaces for each in edit.history())
        keeps_credits = edit.about == opened.about or not (opened.author or opened.comments)
        return self._start.holds_whole_file and keeps_credits and not is_replaced
