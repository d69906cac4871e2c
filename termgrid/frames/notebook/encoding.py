"""Encoding one frame for the notebook's player, whose `decode` in `player.js` is the inverse.

The data is zlib-compressed: a line of JSON, and then each layer's cells. A cell is the number of a
class of cells that look alike and have the same value. The classes' low bytes come first and then
the high ones, each as the difference from the row above, which compresses smooth grids well.
"""

import json
import zlib

import numpy as np

from termgrid.base.arrays import Array
from termgrid.frames.picture import LayerPicture, PictureKind
from termgrid.frames.ui.drawing import layer_image
from termgrid.graphics.canvas import char_of
from termgrid.graphics.glyphs import PIXELS
from termgrid.graphics.image import Image
from termgrid.graphics.viewport import Zoom

CELL_A_PIXEL = Zoom(PIXELS, 0)
_MAX_EXACT_VALUES = 2000  # distinct values in a layer; more are rounded to `_LEVELS`
_LEVELS = 255


def encoded_frame(pictures: list[LayerPicture], caption: str, number: int) -> bytes:
    box = pictures[0].box if pictures else None
    layers = []
    planes = b""
    for picture in pictures:
        image = layer_image(picture, None, CELL_A_PIXEL)
        keys, is_exact = _keys_of(picture, image)
        _, firsts, classes = np.unique(keys, return_index=True, return_inverse=True)
        layers.append(_classes(picture, image, firsts, is_exact))
        for shift in 0, 8:
            plane = (classes.reshape(keys.shape) >> shift).astype(np.uint8)
            planes += np.diff(plane, axis=0, prepend=np.uint8(0)).tobytes()
    axes = pictures[0].layer.axes if pictures else None
    columns = pictures[0].columns if pictures else None
    header = {
        "number": number,
        "caption": caption,
        "box": box or (0, 0, 0, 0),
        "place": axes and axes.template,
        "isFlipped": bool(pictures and pictures[0].is_flipped),
        "columns": None if columns is None else columns.tolist(),
        "isText": any(picture.kind is PictureKind.TEXT for picture in pictures),
        "layers": layers,
    }
    return zlib.compress(json.dumps(header).encode() + b"\n" + planes)


def _keys_of(picture: LayerPicture, image: Image) -> tuple[Array, bool]:
    """Return a class key for each cell, and whether the keys are lossless (not quantized)."""
    values = picture.values
    if picture.kind is PictureKind.TEXT:
        return values[..., 0] << 16 | image.indices, True
    if picture.kind is PictureKind.RGB:
        packed = values.astype(np.int64) @ [1 << 16, 1 << 8, 1]
        is_exact = len(np.unique(packed)) <= _MAX_EXACT_VALUES
        keys = packed + 1 if is_exact else image.with_at_most(_LEVELS).indices
        return keys * picture.is_set, is_exact
    distinct, ranks = np.unique(values, return_inverse=True)
    keys = ranks.reshape(values.shape) + 1
    if len(distinct) > _MAX_EXACT_VALUES:
        shares = np.nan_to_num(picture.shares(), nan=-1 / (_LEVELS - 1))
        keys = np.round(shares * (_LEVELS - 1)).astype(int) + 1
        if (outliers := picture.outliers()) is not None:
            keys[outliers] = _LEVELS + 1 + (values[outliers] > picture.span[1])
    return keys * picture.is_set, len(distinct) <= _MAX_EXACT_VALUES


def _legend(picture: LayerPicture) -> str:
    if picture.kind is not PictureKind.RAMP:
        return ""
    outliers = "" if picture.outliers() is None else ", outliers in grey"
    return "{:.4g} to {:.4g}".format(*picture.span) + outliers


def _classes(picture: LayerPicture, image: Image, firsts: Array, is_exact: bool) -> object:
    """Return a layer's JSON header: each class's value, colour and character.

    `firsts` has the flat index of one cell in each class.
    """
    box = picture.box
    ys, xs = np.divmod(firsts, max(box.width, 1))
    indices = image.indices[ys, xs]
    is_rounded = not is_exact and picture.kind is PictureKind.RAMP
    if is_rounded:
        values = [f"{value:.3g}" for value in picture.values[ys, xs].tolist()]
    else:
        cells = zip((xs + box.left).tolist(), (ys + box.top).tolist(), strict=True)
        values = list(map(picture.value_at, cells))
    return {
        "name": picture.layer.name,
        "span": _legend(picture),
        "isExact": is_exact,
        "values": values,
        "colors": [
            color if index else None
            for color, index in zip(image.palette[indices].tolist(), indices.tolist(), strict=True)
        ],
        "chars": list(map(char_of, picture.chars()[ys, xs].tolist())),
    }
