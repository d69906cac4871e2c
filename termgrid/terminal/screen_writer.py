"""Writing canvases to the terminal: text at its scheduled time, and images with flow control."""

import math
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from termgrid.base.text import char_width
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import IMAGE_BIT
from termgrid.terminal.painter import Painter
from termgrid.terminal.probe import IDENTITY_QUERY, ImageSupport, image_queries

if TYPE_CHECKING:
    from termgrid.terminal.images import ImageSender

_BEGIN_UPDATE = b"\x1b[?2026h"  # synchronized output, so that text and image change together
END_UPDATE = b"\x1b[?2026l"
_FIRST_REPLY_TIMEOUT = 0.5  # seconds; the terminal may answer nothing at all
_REPLY_TIMEOUT = 2.0


class ScreenWriter:
    """Writes all of a session's output, and tracks the terminal queries that await a reply."""

    def __init__(self, write: Callable[[bytes], None], encoding: str, colors: int) -> None:
        self.painter = Painter(colors)
        self.support = ImageSupport()
        self.reply_deadline = math.inf  # after which the awaited reply counts as lost
        self._write = write
        self._encoding = encoding
        self._queries = image_queries() if colors else ""  # cleared once sent
        self._pictures: deque[tuple[float, str]] = deque()  # painted, and when each is due
        self._sender: ImageSender | None = None
        self._canvas = Canvas(0, 0)
        self._unanswered = 0, 0.0  # the size of the last piece, and when it was sent

    @property
    def next_due(self) -> float:
        return self._pictures[0][0] if self._pictures else math.inf

    @property
    def awaits_reply(self) -> bool:
        return self.reply_deadline < math.inf

    @property
    def has_images(self) -> bool:
        return bool(self._sender and self._sender.latest)

    def write(self, text: str) -> None:
        self._write(self._encoded(text))

    def paint(self, canvas: Canvas, due: float) -> None:
        """Show the canvas at the time `due`, or at once if it has images."""
        if canvas.camera_link.wants_pixels and self._queries:
            self.show_until(math.inf)
            self._send(self._queries.encode(), _FIRST_REPLY_TIMEOUT)
            self._queries = ""
            self.painter.forget()  # in case the terminal has printed a query
        if canvas.images or self.has_images:
            self.show_until(math.inf)
            self._paint_with_images(canvas)
        else:
            self._pictures.append((due, self.painter.paint(canvas)))
            self.show_until(time.monotonic())

    def show_until(self, moment: float) -> None:
        while self._pictures and self._pictures[0][0] <= moment:
            self.write(self._pictures.popleft()[1])

    def forget(self) -> None:
        """Remove any image, and start the next paint from a cleared screen."""
        self.painter.forget()
        if self._sender and self._sender.latest:
            self._write(self._sender.show(None))

    def take_replies(self, replies: list[str]) -> None:
        """Process the terminal's replies, which report image support or acknowledge data.

        Once the last chunk of an image is acknowledged or has timed out, send the next.
        """
        for reply in replies:
            self.support.read(reply)
        is_answered = any(reply.endswith("c") for reply in replies)
        if not (self.awaits_reply and (is_answered or time.monotonic() >= self.reply_deadline)):
            return
        self.reply_deadline = math.inf
        size, sent = self._unanswered
        if self.support.protocol:
            self._image_sender().record_round_trip(size, time.monotonic() - sent)
            self._send_piece(b"")

    def _image_sender(self) -> "ImageSender":
        from termgrid.terminal.images import ImageSender  # lazy, for faster start-up

        self._sender = self._sender or ImageSender(self.support)
        return self._sender

    def _paint_with_images(self, canvas: Canvas) -> None:
        from termgrid.terminal.images import Overlay

        shows = canvas.styles & IMAGE_BIT > 0
        if self.has_images and shows.shape == self._canvas.styles.shape:
            self.painter.invalidate((self._canvas.styles & IMAGE_BIT > 0) & ~shows)
        canvas.chars[shows] = ord(" ")
        self._canvas = canvas
        removal = self._image_sender().show(Overlay.of(canvas))
        self._send_piece(removal + self._encoded(self.painter.paint(canvas)))

    def _send_piece(self, text: bytes) -> None:
        """Write `text`, and the next chunk of an image unless the last is not yet acknowledged."""
        piece = None if self.awaits_reply else self._image_sender().next_piece()
        if not piece:
            self._write(text)
            return
        is_erased = np.zeros(self._canvas.styles.shape, bool)
        is_erased[piece.erased.slices_in(self._canvas.box)] = True
        self.painter.invalidate(is_erased & (self._canvas.styles & IMAGE_BIT == 0))
        repair = self._encoded(self.painter.paint(self._canvas)) if piece.erased.height else b""
        update = _BEGIN_UPDATE + text + piece.data + repair + END_UPDATE
        self._send(update + IDENTITY_QUERY.encode(), _REPLY_TIMEOUT)

    def _send(self, data: bytes, timeout: float) -> None:
        """Write `data`, which ends with a device attributes query, and start timing the reply.

        The reply shows that the terminal has read the data. It counts as lost after `timeout`
        seconds.
        """
        self._unanswered = len(data), time.monotonic()
        self.reply_deadline = time.monotonic() + timeout
        self._write(data)
        self.reply_deadline = time.monotonic() + timeout  # the write may have blocked

    def _encoded(self, text: str) -> bytes:
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError:
            return "".join(map(self._encodable, text)).encode(self._encoding)

    def _encodable(self, char: str) -> str:
        return char if char.encode(self._encoding, "ignore") else "?" * char_width(char)
