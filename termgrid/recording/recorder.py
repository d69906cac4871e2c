"""Which frames go into a recording, and in which format."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from termgrid.errors import InputError
from termgrid.files.progress import Work, finish
from termgrid.files.writing import writing_whole
from termgrid.graphics.canvas import Canvas
from termgrid.player.seeking import seek_start
from termgrid.player.settings import Display, Settings
from termgrid.player.status import draw_status, position, speed, view_figures
from termgrid.recording.cast import CastWriter, Writer
from termgrid.scene import Scene, last_frame

ENDLESS_SECONDS = 20
MAX_PICTURES = 200_000
_MOST_PICTURES_A_SECOND = {".cast": 60, ".gif": 50}  # viewers slow a faster GIF right down


def writer_for(path: Path) -> Callable[[BinaryIO], Writer]:
    if path.suffix.lower() not in _MOST_PICTURES_A_SECOND:
        raise InputError(f"{path}: the name must end in .cast or .gif, which sets the format")
    if path.suffix.lower() == ".cast":
        return CastWriter
    try:
        from termgrid.recording.gif import GifWriter
    except ImportError:
        way_out = "run `pip install pillow` in termgrid's environment, or record to a .cast file"
        raise InputError(f"a GIF needs Pillow, the gif extra; {way_out}") from None
    return GifWriter


def record(scene: Scene, settings: Settings, display: Display, path: Path) -> str:
    """Write the file, and return a line about it."""
    fps = settings.fps or scene.fps
    stride = math.ceil(fps / _MOST_PICTURES_A_SECOND[path.suffix.lower()])
    count = _frame_count(scene, settings, fps)
    if count > MAX_PICTURES * stride:
        cause = f"{count:,} frames would be over the limit of {MAX_PICTURES:,} pictures"
        raise InputError(f"{cause}; lower --frames or raise --fps")
    with writing_whole(path) as file:
        first = seek_start(scene, settings.start)
        take = _Take(scene, settings, display, fps)
        steps = take.steps(writer_for(path)(file), range(first, first + count, stride))
        last = finish(steps, f"recording {path.name}")
    return f"recorded frames {first} to {last}, {(last + 1 - first) / fps:.1f} s, in {path}"


def _frame_count(scene: Scene, settings: Settings, fps: float) -> int:
    if scene.length is None:
        return settings.frames or math.ceil(ENDLESS_SECONDS * fps)
    left = scene.length + 1 - settings.start
    return min(settings.frames or left, left)


class _Take:
    def __init__(self, scene: Scene, settings: Settings, display: Display, fps: float) -> None:
        self._scene = scene
        self._settings = settings
        self._display = display
        self._fps = fps

    def steps(self, writer: Writer, frames: range) -> Work[int]:
        """Return the last frame that was recorded."""
        frame = first = frames.start
        for frame in self._sought(frames):
            writer.add(self._picture(frame), (frame - first) / self._fps)
            yield (frame - first) / (frames.stop - first)
        writer.close((frame + 1 - first) / self._fps)
        return frame

    def _sought(self, frames: range) -> Iterator[int]:
        """The last frame is always shown, since a scene may end on its result."""
        shown = frames.start - 1
        for frame in sorted({*frames, frames.stop - 1}):
            self._scene.seek(frame)
            if (end := last_frame(self._scene)) < frame:  # it has only now found its end
                self._scene.seek(end)
                yield from [end] if end > shown else []
                return
            yield (shown := frame)
            if frame == end:
                return

    def _picture(self, frame: int) -> Canvas:
        scene, (width, height, colorful, _) = self._scene, self._display
        canvas = Canvas(width, height, self._settings.glyphs, colorful)
        if height > 1:
            scene.draw(canvas.region(0, 0, width, height - 1))
        figures = [*view_figures(canvas.lens), *scene.status()]
        draw_status(canvas, [position(scene, frame), speed(self._fps)], figures, "termgrid")
        return canvas
