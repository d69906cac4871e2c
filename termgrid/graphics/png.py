"""Encoding a paletted image as PNG. Pillow is optional, and this needs only zlib."""

import struct
import zlib

import numpy as np

from termgrid.base.arrays import Array
from termgrid.graphics.image import Image

MOST_PNG_COLORS = 255  # which leaves an index for transparency
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTED = 3  # the colour type


def png_of(image: Image, is_opaque: Array | None = None, level: int = 1) -> bytes:
    """Return a PNG file. Pixels outside the mask `is_opaque` are transparent."""
    indices, palette = image.with_at_most(MOST_PNG_COLORS)
    height, width = indices.shape
    if is_opaque is not None:
        indices = np.where(is_opaque, indices, np.uint8(len(palette)))
    depth = 4 if len(palette) < 16 else 8
    if depth == 4:
        pairs = np.pad(indices, ((0, 0), (0, width % 2))).view("<u2")
        indices = (pairs << 4 | pairs >> 8).astype(np.uint8)
    rows = np.zeros((height, indices.shape[1] + 1), np.uint8)  # each starts with filter type 0
    rows[:, 1:] = indices
    chunks = {
        b"IHDR": struct.pack(">2I5B", width, height, depth, _PALETTED, 0, 0, 0),
        b"PLTE": palette.tobytes() + bytes(3),
        b"tRNS": b"" if is_opaque is None else b"\xff" * len(palette) + b"\0",
        b"IDAT": zlib.compress(rows.data, level),
    }
    written = (_chunk(kind, data) for kind, data in chunks.items() if data)
    return b"".join([_SIGNATURE, *written, _chunk(b"IEND", b"")])


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
