"""Collecting a run's frames within a size limit, and making the notebook's HTML from them."""

import json
import uuid
from base64 import b64encode
from html import escape
from importlib.resources import files

from termgrid.frames.coloring import Coloring
from termgrid.frames.frame import Frame
from termgrid.frames.layout import pictures_of
from termgrid.frames.notebook.encoding import CELL_A_PIXEL, encoded_frame
from termgrid.frames.picture import PictureKind, rows_of_layers
from termgrid.frames.ui.stage import image_of_layers
from termgrid.graphics.png import png_of

_MAX_BYTES = 3_400_000  # keeps the page under 5 MB, with base64 and the fallback image
_MAX_FRAMES = 1000
_DEFAULT_FPS = 10
_MAX_PLAY_SECONDS = 20  # seconds, unless a speed is given


class NotebookFrames:
    """Stores encoded frames, halving the sampling rate whenever a size limit is exceeded."""

    def __init__(self, coloring: Coloring, fps: float | None) -> None:
        self._coloring = coloring
        self._fps = fps
        self._kept: list[bytes] = []
        self._size = 0
        self._stride = 1
        self._count = 0
        self._last = Frame(())

    def add(self, frame: Frame) -> None:
        self._last = frame
        if self._count % self._stride == 0:
            self._kept.append(self._encoded(frame, self._count))
            self._size += len(self._kept[-1])
        self._count += 1
        while len(self._kept) > _MAX_FRAMES or (self._size > _MAX_BYTES and self._kept[1:]):
            self._kept = self._kept[::2]
            self._size = sum(map(len, self._kept))
            self._stride *= 2

    def html(self) -> str:
        """Return the player's HTML. Without JavaScript, as on GitHub, it shows the last frame."""
        frames = list(self._kept)
        if (self._count - 1) % self._stride:
            frames.append(self._encoded(self._last, self._count - 1))
        settings = {
            "frames": [b64encode(frame).decode() for frame in frames],
            "fps": self._fps or max(_DEFAULT_FPS, len(frames) / _MAX_PLAY_SECONDS),
            "stride": self._stride,
        }
        name = f"termgrid-{uuid.uuid4().hex}"
        script = files(__package__).joinpath("player.js").read_text("utf-8")
        call = f'({script})(document.getElementById("{name}"), {json.dumps(settings)});'
        return f'<div id="{name}">{self._still()}</div><script>{call}</script>'

    def _encoded(self, frame: Frame, number: int) -> bytes:
        pictures = pictures_of(frame, self._coloring)
        return encoded_frame(pictures, frame.caption if pictures else frame.note, number)

    def _still(self) -> str:
        pictures = pictures_of(self._last, self._coloring)
        caption = f"<div>{escape(self._last.caption)}</div>"
        if not (pictures and pictures[0].values.size):
            return caption
        if any(picture.kind is PictureKind.TEXT for picture in pictures):
            return "{}<pre>{}</pre>".format(caption, escape("\n".join(rows_of_layers(pictures))))
        image = image_of_layers([(picture, None) for picture in pictures], CELL_A_PIXEL)
        data = b64encode(png_of(image.with_at_most(255), level=6)).decode()
        style = "min-width:240px;max-width:100%;image-rendering:pixelated"
        source = f"data:image/png;base64,{data}"
        return f'{caption}<img alt="the last frame" style="{style}" src="{source}">'
