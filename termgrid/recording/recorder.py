"""Which frames go into a recording, and in which format."""

import math
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from termgrid.errors import InputError
from termgrid.files.launch import Launch
from termgrid.files.progress import Progress, progress
from termgrid.files.writing import writing_whole
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import Glyphs
from termgrid.player.player import Display
from termgrid.player.seeking import seek_start, start_frame
from termgrid.player.status import draw_status
from termgrid.recording.cast import Shot, write_cast
from termgrid.scene import Scene

ENDLESS_SECONDS = 20
MAX_PICTURES = 200_000
_MOST_PICTURES_A_SECOND = {".cast": 60, ".gif": 50}  # viewers slow a faster GIF right down

Writer = Callable[[BinaryIO, Iterator[Shot]], None]


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in _MOST_PICTURES_A_SECOND:
        raise InputError(f"{path}: the name must end in .cast or .gif, which sets the format")
    if path.suffix.lower() == ".cast":
        return write_cast
    try:
        from termgrid.recording.gif import write_gif
    except ImportError:
        way_out = "run `pip install pillow` in termgrid's environment, or record to a .cast file"
        raise InputError(f"a GIF needs Pillow, the gif extra; {way_out}") from None
    return write_gif


def record(scene: Scene, launch: Launch, path: Path) -> None:
    fps, first = launch.options.fps or scene.fps, start_frame(scene, launch.options.at)
    count = launch.options.frames
    if scene.length is not None:
        count = min(count or math.inf, scene.length + 1 - first)
    count = count or math.ceil(ENDLESS_SECONDS * fps)
    stride = math.ceil(fps / _MOST_PICTURES_A_SECOND[path.suffix.lower()])
    if count > MAX_PICTURES * stride:
        cause = f"{count:,} frames would be over the limit of {MAX_PICTURES:,} pictures"
        raise InputError(f"{cause}; lower --frames or raise --fps")
    # The last frame is always shown, since a scene may end on its result.
    frames = sorted({*range(first, first + count, stride), first + count - 1})
    with writing_whole(path) as file:
        seek_start(scene, launch.options.at)
        with progress(f"recording {path.name}") as meter:
            shots = _shots(scene, frames, fps, Glyphs(launch.options.glyphs), meter)
            writer_for(path)(file, shots)
    launch.notes.append(f"recorded frames {first} to {frames[-1]}, {count / fps:.1f} s, in {path}")


def _shots(
    scene: Scene, frames: list[int], fps: float, glyphs: Glyphs, meter: Progress
) -> Iterator[Shot]:
    width, height, *_ = Display()
    colorful, first, last = not os.environ.get("NO_COLOR"), frames[0], frames[-1]
    for frame, following in zip(frames, [*frames[1:], last + 1], strict=True):
        scene.seek(frame)
        canvas = Canvas(width, height, glyphs, colorful)
        scene.draw(canvas.region(0, 0, width, height - 1))
        draw_status(canvas, scene, frame, fps, state="", hint="termgrid")
        yield Shot(canvas, (frame - first) / fps, (following - first) / fps, frame == last)
        meter((following - first) / (last + 1 - first))
