"""Sending a canvas's images to the terminal, with flow control.

An image is sent in pieces. Each piece is followed by a query, and the next waits for the reply, so
on a slow link the response to a key queues behind at most one piece. Images that are drawn
meanwhile are dropped, except for the latest.
"""

import math
from base64 import b64encode
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box
from termgrid.base.arrays import Array, reframed
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.image import Image
from termgrid.graphics.png import png_of
from termgrid.graphics.style import IMAGE_BIT
from termgrid.terminal.probe import ImageProtocol, ImageSupport
from termgrid.terminal.sixel import sixel_of

_SECONDS_PER_PIECE = 0.025
_MIN_PIECE = 1024  # bytes
_FIRST_PIECE = 8192
_MAX_PIECE = 2**22
_MIN_PANEL_COVERAGE = 0.05  # the fraction of an image that a panel covers; labels cover less
_KITTY_CHUNK = 4096  # the protocol's limit
_KITTY_IDS = (7501, 7502)  # double buffering: one shows while the other loads


class Overlay(NamedTuple):
    """A canvas's images composited into one, with the box of characters that it covers."""

    box: Box
    image: Image
    shows: Array  # a mask of the box's characters that no text covers

    @classmethod
    def of(cls, canvas: Canvas) -> "Overlay | None":
        placed = [(box, image) for box, image in canvas.images if box.width and box.height]
        if not placed:
            return None
        whole = reduce(Box.union, (box for box, _ in placed))
        shows = canvas.region(*whole).styles & IMAGE_BIT > 0
        images = (_padded(image, box, whole) for box, image in placed)
        return cls(whole, reduce(Image.covered_by, images), shows) if shows.any() else None

    @property
    def char_size(self) -> tuple[int, int]:
        height, width = self.image.indices.shape
        return width // self.box.width, height // self.box.height

    def opaque_pixels(self) -> Array | None:
        """Return a mask of the image's pixels that no text covers, or None if text covers none."""
        width, height = self.char_size
        return None if self.shows.all() else self.shows.repeat(width, 1).repeat(height, 0)

    def looks_like(self, other: "Overlay | None") -> bool:
        if not other or self.box != other.box:
            return False
        return all(map(np.array_equal, (*self.image, self.shows), (*other.image, other.shows)))


def _padded(image: Image, box: Box, whole: Box) -> Image:
    if box == whole:
        return image
    height, width = image.indices.shape
    char_size = width // box.width, height // box.height
    indices = reframed(image.indices, _in_pixels(box, char_size), _in_pixels(whole, char_size))
    return image._replace(indices=indices)


def _in_pixels(box: Box, char_size: tuple[int, int]) -> Box:
    width, height = char_size
    return Box(box.left * width, box.top * height, box.width * width, box.height * height)


class Piece(NamedTuple):
    """One chunk of the bytes that send an image to the terminal, and the text area it may erase."""

    data: bytes
    erased: Box = NO_BOX


class ImageSender:
    """Sends the newest image to the terminal in chunks, using the kitty or the sixel protocol."""

    def __init__(self, support: ImageSupport) -> None:
        self.latest: Overlay | None = None
        self._support = support
        self._begun: Overlay | None = None
        self._pieces: Iterator[Piece] = iter(())
        self._piece_size = _FIRST_PIECE
        self._last_size = 0  # of an image sent to kitty
        self._latency = math.inf
        self._bytes_per_row = float(_FIRST_PIECE)  # per text row, in the last sixel piece
        self._kitty_ids = _KITTY_IDS
        self._is_mid_transfer = False
        # Freeing one large block makes glibc keep smaller ones for reuse. Otherwise each frame's
        # arrays are mapped afresh, and page faults take a quarter of the time.
        np.empty(_MAX_PIECE * 4, np.uint8)

    def show(self, overlay: Overlay | None) -> bytes:
        """Make `overlay` the image to send next, or None for no image.

        Return the bytes that remove the previous image or end its transfer, if that is necessary.
        """
        previous = self.latest
        self.latest = overlay
        if not previous:
            return b""
        if not overlay:
            return self.removal()
        if previous.box != overlay.box:
            return self._abandon()
        # kitty's image lies over the text, so on a slow link it would hide a panel that has opened.
        is_covered = (previous.shows & ~overlay.shows).mean() > _MIN_PANEL_COVERAGE
        return self.removal() if is_covered and self._piece_size < self._last_size else b""

    def removal(self) -> bytes:
        """Return output that deletes any image. Sixel needs none, as text overwrites it."""
        has_images = self._support.protocol is ImageProtocol.KITTY
        return self._abandon() + b"".join(map(_kitty_deletion, _KITTY_IDS if has_images else ()))

    def next_piece(self) -> Piece | None:
        piece = next(self._pieces, None)
        if not piece and self.latest and not self.latest.looks_like(self._begun):
            self._begun = self.latest
            is_kitty = self._support.protocol is ImageProtocol.KITTY
            self._pieces = (self._kitty_pieces if is_kitty else self._sixel_pieces)(self.latest)
            return next(self._pieces)
        return piece

    def record_round_trip(self, size: int, seconds: float) -> None:
        """Adapt the size of image chunks to the link's speed, so that each takes about 25 ms.

        The terminal took `seconds` to acknowledge the last chunk, which had `size` bytes.
        """
        self._latency = min(self._latency, seconds)
        transfer = max(seconds - self._latency, _SECONDS_PER_PIECE / 2)
        wanted = int(size * _SECONDS_PER_PIECE / transfer)
        if transfer > _SECONDS_PER_PIECE or wanted > self._piece_size:
            self._piece_size = min(max(wanted, _MIN_PIECE), _MAX_PIECE)

    def _abandon(self) -> bytes:
        """Drop the image that is being sent, and return output that ends its transfer."""
        ending = _kitty_command("m=0") if self._is_mid_transfer else b""
        self._is_mid_transfer = False
        self._pieces = iter(())
        self._begun = None
        return ending

    def _kitty_pieces(self, overlay: Overlay) -> Iterator[Piece]:
        data = b64encode(png_of(overlay.image, overlay.opaque_pixels()))
        self._last_size = len(data)
        new, old = self._kitty_ids
        # C=1 keeps the cursor still. The image lies over the text, with holes, because below it
        # kitty 0.26 corrupts the window under software rendering.
        keys = f"a=T,f=100,i={new},C=1,"
        start = 0
        while start < len(data):
            stop = start + self._piece_size // 4 * 4  # base64 is cut only between its groups
            commands = [_move_to(overlay.box)]
            for offset in range(start, min(stop, len(data)), _KITTY_CHUNK):
                start = min(offset + _KITTY_CHUNK, stop)
                self._is_mid_transfer = start < len(data)
                commands.append(
                    _kitty_command(f"{keys}m={self._is_mid_transfer:d}", data[offset:start])
                )
                keys = ""
            if not self._is_mid_transfer:
                commands.append(_kitty_deletion(old))
                self._kitty_ids = old, new
            yield Piece(b"".join(commands))

    def _sixel_pieces(self, overlay: Overlay) -> Iterator[Piece]:
        """Encode an image as sixel, and yield it in horizontal strips of whole text rows.

        Each strip is split into tiles if it exceeds the terminal's maximum image size.
        """
        indices, palette = overlay.image.with_at_most(self._support.colors)
        is_opaque = overlay.opaque_pixels()
        box = overlay.box
        limits = zip(self._support.largest, overlay.char_size, strict=True)
        max_columns, max_rows = (max(limit // side, 1) for limit, side in limits)
        top = 0
        while top < box.height:
            rows = min(max(int(self._piece_size / self._bytes_per_row), 1), max_rows)
            strip = Box(0, top, box.width, min(rows, box.height - top))
            data = b""
            for left in range(0, box.width, max_columns):
                tile = strip._replace(left=left, width=max_columns)
                area = _in_pixels(tile, overlay.char_size).slices_in(NO_BOX)
                mask = None if is_opaque is None else is_opaque[area]
                data += _move_to(tile.moved(box.left, box.top))
                data += sixel_of(Image(indices[area], palette), mask)
            # Lower the estimate slowly, since an empty strip does not predict the next one's size.
            self._bytes_per_row = max(len(data) / strip.height, 0.9 * self._bytes_per_row)
            top = strip.bottom
            # The last band may reach into the row below.
            yield Piece(data, strip._replace(height=strip.height + 1).moved(box.left, box.top))


def _move_to(box: Box) -> bytes:
    return b"\x1b[%d;%dH" % (box.top + 1, box.left + 1)


def _kitty_command(keys: str, payload: bytes = b"") -> bytes:
    return b"\x1b_G%s,q=2;%s\x1b\\" % (keys.encode(), payload)  # q=2 asks for no reply


def _kitty_deletion(image_id: int) -> bytes:
    return _kitty_command(f"a=d,d=I,i={image_id}")
