"""Comparing two runs, frame by frame. Captions and times are not compared."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, InputError, Work
from termgrid.base.arrays import Array
from termgrid.frames.coloring import Coloring
from termgrid.frames.feed import Feed
from termgrid.frames.frame import Frame, FrameLayer
from termgrid.frames.layout import pictures_of
from termgrid.frames.picture import LayerPicture, PictureKind, rows_of_layers, unequal
from termgrid.frames.points import ROWS
from termgrid.graphics.canvas import SPACE

Pictures = Sequence[LayerPicture]


class Side(NamedTuple):
    """One of the two runs being compared: its name, and the `Feed` that supplies its frames."""

    name: str
    feed: Feed

    def fetch(self, number: int) -> Work[Frame | None]:
        """Return a frame, or None past the run's end. An error that ended the run is raised."""
        yield from self.feed.fetch(number)
        if number < self.feed.settled:
            frame = self.feed.frame(number)
            if frame and not frame.layers:
                raise InputError(f"{self.name}: frame {number}: {frame.note}")
            return frame
        failure = self.feed.failure or (None if number else InputError("has no frames"))
        if isinstance(failure, InputError):
            failure.source = failure.source or self.name
        if failure:
            raise failure
        return None


class FramePair(NamedTuple):
    """One frame from each of two runs, padded to equal bounds, and a mask of the differing cells.

    A run that has ended has no pictures.
    """

    first: Pictures
    second: Pictures
    differs: Array

    @property
    def any_picture(self) -> LayerPicture:
        return (self.first or self.second)[0]

    @property
    def is_equal(self) -> bool:
        return bool(self.first and self.second) and not self.differs.any()

    def cells(self) -> list[list[int]]:
        """Return the [row, column] of each cell that differs, in the program's own coordinates."""
        picture = self.any_picture
        left, top, _, _ = picture.box
        places = ((left + x, top + y) for y, x in np.argwhere(self.differs).tolist())
        return sorted([y, x] for x, y in set(map(picture.coordinates_of, places)))


def pair_at(first: Side, second: Side, number: int) -> Work[FramePair | None]:
    """Compare a frame of two runs. Return None if both have ended."""
    frames = [(yield from first.fetch(number)), (yield from second.fetch(number))]
    if frames[0] and frames[1] and frames[0].is_from_python and frames[1].is_from_python:
        frames[1] = frames[1]._replace(is_flipped=frames[0].is_flipped)  # which changes no value
    ours, theirs = (
        pictures_of(frame._replace(extent=NO_BOX), run.feed.coloring) if frame else []
        for frame, run in zip(frames, (first, second), strict=True)
    )
    if frames[0] and frames[1]:
        are_values = frames[0].is_from_python and frames[1].is_from_python
        if are_values and (ours[0].columns is not None or theirs[0].columns is not None):
            ours, theirs = _laid_out_together(frames[0], frames[1], first.feed.coloring)
        return _compared(ours, theirs)
    if not (ours or theirs):
        return None
    return FramePair(ours, theirs, np.zeros((ours or theirs)[0].is_set.shape, bool))


def _laid_out_together(
    first: Frame, second: Frame, coloring: Coloring
) -> tuple[list[LayerPicture], list[LayerPicture]]:
    """Lay out two frames with the same column widths, so that a long word shifts no other cell."""
    both = first._replace(layers=first.layers + second.layers, extent=NO_BOX)
    pictures = pictures_of(both, coloring)
    count = len(first.layers)
    return pictures[:count], [each._replace(place=each.place - count) for each in pictures[count:]]


def _compared(first: Pictures, second: Pictures) -> FramePair:
    """Compare the values of each layer, or the printed text if the layers are of unlike kinds."""
    names = [picture.layer.name for picture in first]
    if {picture.layer.name for picture in second} == set(names):
        second = sorted(second, key=lambda picture: names.index(picture.layer.name))
    if _cell_shapes(first) != _cell_shapes(second):
        if _has_shades(first) and _has_shades(second):
            raise InputError("the runs have different layers of numbers; give both the same ones")
        first, second = _printed(first), _printed(second)
    box = first[0].box.union(second[0].box)
    ours = [picture.within(box) for picture in first]
    theirs = [picture.within(box) for picture in second]
    return FramePair(ours, theirs, np.logical_or.reduce(list(map(_differing, ours, theirs))))


def _cell_shapes(pictures: Pictures) -> list[tuple[int, ...]]:
    """Return the shape of a cell in each layer, which tells text, numbers and RGB apart."""
    return [picture.values.shape[2:] for picture in pictures]


def _has_shades(pictures: Pictures) -> bool:
    """Return whether any layer is drawn as a colour ramp or RGB, so its text may be inexact."""
    return any(picture.kind in (PictureKind.RAMP, PictureKind.RGB) for picture in pictures)


def _printed(pictures: Pictures) -> Pictures:
    if len(pictures) == 1 and pictures[0].kind is PictureKind.TEXT:
        return [pictures[0]._replace(layer=pictures[0].layer._replace(name=""))]
    text = "\n".join(rows_of_layers(pictures))
    return pictures_of(Frame((FrameLayer(text),)), pictures[0].coloring)


def _differing(first: LayerPicture, second: LayerPicture) -> Array:
    if first.kind is not PictureKind.TEXT:
        is_in_only_one = _has_value(first) != _has_value(second)
        return np.asarray(unequal(first.values, second.values) | is_in_only_one)
    chars, other_chars = (np.maximum(each.values[..., 0], SPACE) for each in (first, second))
    styles, other_styles = first.values[..., 1], second.values[..., 1]
    # Plain text may be compared with a program that colours the same text.
    both_have_styles = styles.any() and other_styles.any()
    return np.asarray((chars != other_chars) | ((styles != other_styles) & both_have_styles))


def _has_value(picture: LayerPicture) -> Array:
    """Return the cells that the layer covers. A set of points covers the whole plane."""
    own = picture.layer.box
    is_points = picture.layer.axes != ROWS or not own.width
    if is_points or picture.values.dtype != bool or picture.columns is not None:
        return picture.is_set
    covered = np.zeros(picture.is_set.shape, bool)
    own = own.flipped() if picture.is_flipped else own
    covered[own.slices_in(picture.box)] = True
    return np.asarray(covered & picture.is_set)
