"""Laying out a frame's layers on a common bounding box, transposed, flipped and widened."""

from functools import reduce

import numpy as np

from termgrid.base import NO_BOX, Box
from termgrid.base.arrays import Array, reframed
from termgrid.frames.coloring import Coloring
from termgrid.frames.frame import Frame, FrameLayer
from termgrid.frames.picture import MAX_KINDS, LayerPicture, PictureKind
from termgrid.frames.printed.layout import laid_out
from termgrid.frames.tables import column_widths, table_text
from termgrid.graphics.canvas import WIDE
from termgrid.vt.screen import Screen, check_size


def pictures_of(frame: Frame, coloring: Coloring) -> list[LayerPicture]:
    """Convert each layer of a frame to a drawable array, all padded to one bounding box."""
    pictures = [_picture(layer, coloring, place) for place, layer in enumerate(frame.layers)]
    extent = frame.extent
    if frame.is_swapped:
        swapped = _swapped_layers(frame)
        pictures = [_transposed(each) if each.place in swapped else each for each in pictures]
        extent = extent.transposed() if len(swapped) == len(pictures) else NO_BOX
    whole = extent if extent.width else None
    for picture in pictures:
        if picture.values.size or not whole:
            whole = whole.union(picture.box) if whole else picture.box
    pictures = [picture.within(whole or NO_BOX) for picture in pictures]
    if frame.is_flipped:
        pictures = list(map(_flipped, pictures))
    tables = [picture.values for picture in pictures if picture.values.dtype.kind == "U"]
    if not tables:
        return pictures
    widths = reduce(np.maximum, map(column_widths, tables)).clip(min=int(len(pictures) > 1))
    return [_widened(picture, widths) for picture in pictures]


def _swapped_layers(frame: Frame) -> list[int]:
    """Return the indexes of the layers to transpose when the user swaps the x and y axes.

    These are the layers given as points without field names, or all layers if there are none.
    """
    pairs = [index for index, layer in enumerate(frame.layers) if layer.axes.is_bare]
    return pairs or list(range(len(frame.layers)))


def _picture(layer: FrameLayer, coloring: Coloring, place: int) -> LayerPicture:
    """Convert a stored layer to a drawable `LayerPicture`. `place` is its index in the frame.

    Cells wider than one column stay strings, until `_widened` lays them out.
    """
    content = layer.content
    kind = PictureKind.TEXT
    if layer.wide_cells is not None:
        values = layer.wide_cells
    elif isinstance(content, str | Screen):
        values = _text_values(content)
    else:
        kind = _kind_of_numbers(content, layer.span, coloring)
        values = content
    has_mask = layer.is_set is not None and layer.is_set.shape == values.shape[:2]
    is_set = np.asarray(layer.is_set) if has_mask else np.ones(values.shape[:2], bool)
    box = Box(*layer.corner, values.shape[1], values.shape[0])
    return LayerPicture(kind, values, is_set, box, layer, coloring, place)


def _text_values(content: str | Screen) -> Array:
    text = content if isinstance(content, Screen) else laid_out(content)
    return np.stack([text.chars, text.styles], axis=-1)


def _kind_of_numbers(values: Array, span: tuple[float, float], coloring: Coloring) -> PictureKind:
    if values.ndim == 3:
        return PictureKind.RGB
    low, high = span
    is_few = values.dtype.kind in "iu" and low >= 0 and high <= MAX_KINDS
    is_cells = values.dtype == bool or (is_few and not coloring.limits)
    return PictureKind.CELLS if is_cells else PictureKind.RAMP


def _transposed(picture: LayerPicture) -> LayerPicture:
    values = picture.values.swapaxes(0, 1).copy()
    if picture.kind is PictureKind.TEXT and values.ndim == 3:
        values[values[..., 0] >= WIDE] = ord("?"), 0  # half a wide character cannot be drawn
    axes = picture.layer.axes
    layer = picture.layer._replace(axes=axes.swapped if axes.is_bare else axes.transposed)
    box = picture.box.transposed()
    return picture._replace(values=values, is_set=picture.is_set.T, box=box, layer=layer)


def _flipped(picture: LayerPicture) -> LayerPicture:
    box = picture.box.flipped()
    values = picture.values[::-1]
    return picture._replace(values=values, is_set=picture.is_set[::-1], box=box, is_flipped=True)


def _widened(picture: LayerPicture, widths: Array) -> LayerPicture:
    """Return the picture with each cell as many columns wide as `widths` gives for its column."""
    box = picture.box._replace(width=int(widths.sum()))
    check_size(box.height, box.width)
    if picture.values.dtype.kind == "U":
        text = _text_values(table_text(picture.values, widths))
        values = reframed(text, Box(0, 0, text.shape[1], len(text)), Box(0, 0, *box.size))
    else:
        values = picture.values.repeat(widths, axis=1)
    columns = np.arange(picture.box.left, picture.box.right).repeat(widths)
    is_set = picture.is_set.repeat(widths, axis=1)
    return picture._replace(values=values, is_set=is_set, box=box, columns=columns)
