"""A frame made ready to draw or print: a number for each cell, and what the numbers mean."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from termgrid.base import Box
from termgrid.base.arrays import Array
from termgrid.frames.frame import Frame
from termgrid.frames.printed.layout import text_frame_of
from termgrid.frames.printed.text_frame import FrameText, Screen, TextFrame

SHADES = ".:-=+*#%@"  # from the least value to the greatest; a space is no value
MOST_KINDS = 12  # whole numbers from 0 to this have a colour each; others are on a ramp

_LUMINANCE = np.array([0.3, 0.59, 0.11]) / 255


class FrameKind(Enum):
    TEXT = auto()
    CELLS = auto()
    RAMP = auto()
    RGB = auto()


class Picture(NamedTuple):
    """Holds a value for each cell. For text, they are indexed [row, column, character or style]."""

    kind: FrameKind
    caption: str
    values: Array
    box: Box
    span: tuple[float, float]
    is_screen: bool = False  # then it keeps a terminal's own colours, and its place at the top left

    def shares(self) -> Array:
        """Return each cell's place on the ramp or its brightness: 0 to 1, or NaN for no value."""
        if self.kind is FrameKind.RGB:
            return np.asarray(self.values @ _LUMINANCE)
        low, high = self.span
        with np.errstate(all="ignore"):
            return np.asarray(((self.values.astype(float) - low) / ((high - low) or 1)).clip(0, 1))

    def rows(self) -> list[str]:
        """Return the picture as text. Whole numbers are exact; floats and colours are shades."""
        if self.kind is FrameKind.TEXT:
            return TextFrame("", self.values[..., 0].astype(np.uint32), self.values[..., 1]).rows()
        if self.kind is FrameKind.RGB or self.values.dtype.kind == "f":
            return [row.tobytes().decode() for row in shaded(self.shares())]
        if self.values.dtype == bool:
            return ["".join(".#"[cell] for cell in row) for row in self.values.tolist()]
        width = max(len(str(int(end))) for end in self.span) if self.values.size else 1
        gap = " " if width > 1 else ""
        return [gap.join(f"{cell:>{width}}" for cell in row) for row in self.values.tolist()]

    def within(self, box: Box) -> Array:
        """Return the values on a grid that covers `box`, which must hold this picture's box."""
        blank = np.nan if self.values.dtype.kind == "f" else 0
        if box == self.box:
            return self.values
        grid = np.full((box.height, box.width, *self.values.shape[2:]), blank, self.values.dtype)
        if self.values.size:
            grid[self.box.slices_in(box)] = self.values
        return grid


def picture_of(frame: Frame) -> Picture:
    content, caption = frame.content, frame.caption
    if isinstance(content, FrameText | Screen):
        text = content.frame if isinstance(content, Screen) else text_frame_of(content)
        kind, values = FrameKind.TEXT, np.stack([text.chars, text.styles], axis=-1)
        caption = ", ".join(filter(None, (caption, text.caption)))
    elif content.ndim == 3:
        kind, values = FrameKind.RGB, content
    else:
        is_few = content.dtype.kind in "iu" and frame.span[0] >= 0 and frame.span[1] <= MOST_KINDS
        kind, values = (
            FrameKind.CELLS if is_few or content.dtype == bool else FrameKind.RAMP,
            content,
        )
    box = Box(*frame.corner, values.shape[1], values.shape[0])
    picture = Picture(kind, caption, values, box, frame.span, isinstance(content, Screen))
    if not frame.extent.width:
        return picture
    whole = frame.extent.union(box) if values.size else frame.extent
    return picture._replace(values=picture.within(whole), box=whole)


def shaded(shares: Array) -> Array:
    """Return the code of a character of `SHADES` for each share, or of a space for NaN."""
    steps = np.nan_to_num(shares * len(SHADES) + 1).astype(int).clip(0, len(SHADES))
    return np.asarray(np.frombuffer(f" {SHADES}".encode(), np.uint8)[steps])


def changes(picture: Picture, before: Picture) -> Array:
    """Return, for each of the picture's cells, whether it differs from the picture before."""
    if before.values.shape[2:] != picture.values.shape[2:] or not picture.values.size:
        return np.ones(picture.values.shape[:2], bool)
    whole = picture.box.union(before.box) if before.values.size else picture.box
    now, then = picture.within(whole), before.within(whole)
    differs = (now != then) & ((now == now) | (then == then))  # NaN differs from itself
    differs = differs[picture.box.slices_in(whole)]
    return np.asarray(differs.any(axis=2) if differs.ndim == 3 else differs)
