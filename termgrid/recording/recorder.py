"""Recording a scene: selecting and timing the frames, and choosing the file format."""

import math
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol

from termgrid.base import InputError, Work
from termgrid.files.writing import atomic_write
from termgrid.graphics.animation import Animation
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import TRUE_COLORS
from termgrid.graphics.sgr import RESET
from termgrid.graphics.viewport import Size
from termgrid.player.playback import TOP_SPEED, Moment, moments_per_frame, seconds_between, speedup
from termgrid.player.settings import Display, Settings
from termgrid.player.status import draw_status, position, speed, view_figures
from termgrid.scene import Scene, last_frame
from termgrid.scene.seeking import seek_start
from termgrid.terminal.painter import Painter
from termgrid.vt.cast_file import CastFile

ENDLESS_SECONDS = 20
MAX_PICTURES = 200_000
_MAX_PICTURES_PER_SECOND = {".cast": 60, ".gif": 50}  # viewers play a faster GIF far too slowly
_HIDE_CURSOR = "\x1b[?25l"
_SHOW_CURSOR = "\x1b[?25h"


def check_format(path: Path) -> None:
    """Raise `InputError` if the suffix is not a supported format, or a GIF lacks Pillow."""
    if path.suffix.lower() not in _MAX_PICTURES_PER_SECOND:
        raise InputError(f"{path}: the name must end in .cast or .gif, which sets the format")
    try:
        if path.suffix.lower() == ".gif":
            import_module("termgrid.recording.gif")
    except ImportError:
        advice = "run `pip install pillow` in termgrid's environment, or record to a .cast file"
        raise InputError(f"a GIF needs Pillow, the gif extra; {advice}") from None


class RecordingSettings(NamedTuple):
    """How a recording is drawn: its size and colour, and whether it has in-between pictures.

    `is_a_screen` says that it shows another terminal's screen, with no status line.
    """

    display: Display
    glides: bool = False  # whether to record interpolated pictures between frames
    is_a_screen: bool = False  # shows another terminal's screen: true colour, and no status line


class _Writer(Protocol):
    """Writes pictures in one file format. Times are seconds from the start."""

    def add(self, canvas: Canvas, time: float) -> None: ...

    def close(self, time: float) -> None: ...

    def warning(self) -> str:
        """Return a warning about content that the format could not represent, or ""."""


class _CastPainter:
    """Turns canvases into terminal output, and adds the output to a `CastFile`."""

    def __init__(self, file: BinaryIO, size: Size, colors: int) -> None:
        self._cast = CastFile(file, size)
        self._painter = Painter(colors)
        self._opening = _HIDE_CURSOR
        columns, rows = size
        self._to_last_cell = f"\x1b[{rows};{columns}H"

    def add(self, canvas: Canvas, time: float) -> None:
        self._cast.add_output(time, self._opening + self._painter.paint(canvas))
        self._opening = ""

    def close(self, time: float) -> None:
        """Write a last event, so that a player shows the last picture for its full time."""
        self._cast.add_output(time, RESET + self._to_last_cell + _SHOW_CURSOR)

    def warning(self) -> str:
        return ""


def _writer(file: BinaryIO, path: Path, film: RecordingSettings) -> _Writer:
    if path.suffix.lower() == ".gif":
        from termgrid.recording.gif import GifWriter

        return GifWriter(file)
    colors = TRUE_COLORS if film.is_a_screen else 256
    display = film.display
    return _CastPainter(file, (display.width, display.height), colors if display.colorful else 0)


def recording(scene: Scene, settings: Settings, film: RecordingSettings, path: Path) -> Work[str]:
    """Record a scene to `path`, and return a one-line summary."""
    fps = settings.fps or scene.fps
    stride = _stride(fps, path)
    count = _frame_count(scene, settings, fps)
    if scene.keeps_time and count > 0:
        seconds = seconds_between(scene, fps, settings.start, settings.start + count)
        if seconds:
            stride = _stride(round(count / seconds) or 1, path)
    pictures_per_frame = moments_per_frame(scene, fps) if film.glides else 1
    if count * pictures_per_frame > MAX_PICTURES * stride:
        cause = f"{count:,} frames would be over the limit of {MAX_PICTURES:,} pictures"
        raise InputError(f"{cause}; lower --frames or raise --fps")
    with atomic_write(path) as file:
        first = seek_start(scene, settings.start)
        writer = _writer(file, path, film)
        size = scene.frames_a_step
        frames = range(first, first + count * size, stride * size)
        last, seconds = yield from _Recording(scene, settings, film).steps(writer, frames)
    note = f"recorded frames {first} to {last}, {seconds:.1f} s, in {path}"
    return "; ".join(filter(None, [note, writer.warning()]))


def recording_pixels(animation: Animation, fps: float, path: Path) -> Work[str]:
    """Write an animation of pixels to `path` as a GIF, and return a one-line summary."""
    from termgrid.recording.gif import write_pixels

    frames = animation.frames
    stride = _stride(fps, path)
    with atomic_write(path) as file:
        yield from write_pixels(file, animation, fps, stride)
    return f"recorded frames {frames[0]} to {frames[-1]}, {len(frames) / fps:.1f} s, in {path}"


def _stride(fps: float, path: Path) -> int:
    """Return how many frames pass for each picture that is recorded."""
    if fps == TOP_SPEED:
        raise InputError("a recording keeps a steady pace; give --fps a number")
    return math.ceil(fps / _MAX_PICTURES_PER_SECOND[path.suffix.lower()])


def _frame_count(scene: Scene, settings: Settings, fps: float) -> int:
    if scene.length is None:
        return settings.frames or math.ceil(ENDLESS_SECONDS * fps)
    left = (scene.length - settings.start) // scene.frames_a_step + 1
    return min(settings.frames or left, left)


class _Recording:
    """Draws a scene's frames, with the same timing as live playback."""

    def __init__(self, scene: Scene, settings: Settings, film: RecordingSettings) -> None:
        self._scene = scene
        self._settings = settings
        self._film = film
        self._fps = settings.fps or scene.fps
        self._glides = film.glides

    def steps(self, writer: _Writer, frames: range) -> Work[tuple[int, float]]:
        """Write the frames, yielding the fraction done.

        Return the number of the last frame written, and the recording's length in seconds.
        """
        frame = frames.start
        lingered = 0.0
        for frame in self._seek_each(frames):
            start = seconds_between(self._scene, self._fps, frames.start, frame) + lingered
            moments = self._moments(frame) if self._glides else [(0.0, Moment())]
            for delay, moment in moments:
                writer.add(self._picture(frame, moment), start + delay)
            if self._glides:
                lingered += self._lingering()
            yield (frame - frames.start) / (frames.stop - frames.start)
        end = frame + self._scene.frames_a_step
        seconds = seconds_between(self._scene, self._fps, frames.start, end) + lingered
        writer.close(seconds)
        return frame, seconds

    def _lingering(self) -> float:
        """Return the seconds for which the scene holds its current frame before moving on."""
        return self._scene.linger() / speedup(self._scene, self._fps)

    def _moments(self, frame: int) -> list[tuple[float, Moment]]:
        """Return the pictures to record for one frame, as (delay in seconds, position in frame).

        The first is the frame itself. The rest show the scene's motion toward the next frame.
        """
        count = moments_per_frame(self._scene, self._fps) if frame < last_frame(self._scene) else 1
        later = [
            (self._lingering() + n / count / self._fps, Moment(n / count)) for n in range(1, count)
        ]
        return [(0.0, Moment()), *later]

    def _seek_each(self, frames: range) -> Iterator[int]:
        """Move the scene to each of `frames` in turn, yielding its number, until the scene ends.

        The final frame is included even if the range's stride skips it, as it may show the result.
        """
        shown = frames.start - 1
        for frame in sorted({*frames, frames.stop - self._scene.frames_a_step}):
            self._scene.seek(frame)
            if (end := last_frame(self._scene)) < frame:  # this seek revealed the end
                self._scene.seek(end)
                if end > shown:
                    yield end
                return
            shown = frame
            yield frame
            if frame == end:
                return

    def _picture(self, frame: int, moment: Moment) -> Canvas:
        scene = self._scene
        display = self._film.display
        canvas = Canvas(display.width, display.height, self._settings.glyphs, display.colorful)
        if self._film.is_a_screen or not scene.has_status_line:
            moment.draw(scene, canvas)
            return canvas
        if display.height > 1:
            moment.draw(scene, canvas.region(0, 0, display.width, display.height - 1))
        figures = [*view_figures(canvas.camera_link), *scene.status()]
        draw_status(
            canvas, [position(scene, frame), speed(scene, self._fps)], figures, ["termgrid"]
        )
        return canvas
