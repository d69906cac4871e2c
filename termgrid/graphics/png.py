"""Encoding an image as PNG. Pillow is optional, and this needs only zlib."""

import struct
import zlib
from itertools import starmap

import numpy as np

from termgrid.base.arrays import Array
from termgrid.graphics.image import Image

_MAX_PALETTE_SIZE = 255  # which leaves an index for transparency
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Colour types.
_PALETTED = 3
_RGBA = 6


def png_of(image: Image, is_opaque: Array | None = None, level: int = 1) -> bytes:
    """Return a PNG file. Pixels outside the mask `is_opaque` are transparent."""
    indices, palette = image
    height, width = indices.shape
    colors = np.vstack([np.insert(palette, 3, 255, axis=1), np.zeros(4, np.uint8)])
    if is_opaque is not None:
        indices = np.where(is_opaque, indices, np.array(len(palette), np.uint32))
    is_paletted = len(palette) <= _MAX_PALETTE_SIZE
    depth = 4 if len(palette) < 16 else 8
    data = indices.astype(np.uint8, copy=False) if is_paletted else colors.take(indices, axis=0)
    if depth == 4:
        pairs = np.pad(data, ((0, 0), (0, width % 2))).view("<u2")
        data = (pairs << 4 | pairs >> 8).astype(np.uint8)
    rows = np.pad(data.reshape(height, -1), ((0, 0), (1, 0)))  # each starts with filter type 0
    kind = _PALETTED if is_paletted else _RGBA
    chunks = {b"IHDR": struct.pack(">2I5B", width, height, depth, kind, 0, 0, 0)}
    if is_paletted:
        chunks |= {b"PLTE": colors[:, :3].tobytes(), b"tRNS": colors[:, 3].tobytes()}
    chunks |= {b"IDAT": zlib.compress(rows.data, level), b"IEND": b""}
    return _SIGNATURE + b"".join(starmap(_chunk, chunks.items()))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
