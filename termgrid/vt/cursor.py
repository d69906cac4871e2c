"""Buffering tokens for an emulator, while tracking the cursor and the rows that have new text.

Querying the emulator after every token would be slow, so tokens are buffered while their effect on
the cursor is predictable. After any other token the emulator is queried. `Rows` is a bitmask.
"""

from collections.abc import Callable, Container, Iterable, Iterator

from termgrid.base.escapes import Code
from termgrid.base.text import char_width
from termgrid.vt.emulator import Emulator

Place = tuple[int, int]  # a row and a column
Rows = int

IN_PLACE_CODES = frozenset(["SGR", "ECH", "DCH", "ICH", "EL", "EL2", "ED"])  # cursor stays put
_MAY_CHANGE_THE_REGION = frozenset(["DECSTBM", "RIS", "DECSET", "DECRST", "OTHER"])
_SCROLLING = frozenset(["LF", "FF", "IND", "NEL", "RI", "SU", "SD", "IL", "DL"])
_NEXT_LINE = Code("\x1bE")
_AUTOWRAP_MODE = 7
_UNKNOWN = -1


def _rows_in(span: range) -> Rows:
    return ((1 << len(span)) - 1) << span.start


class CursorTracker:
    """Buffers output for an emulator. `written` is a bitmask of rows with uncaptured text."""

    def __init__(self, emulator: Emulator, before_losing_text: Callable[[], None]) -> None:
        """`before_losing_text` is called before a written row scrolls out of the screen."""
        self._before_losing_text = before_losing_text
        self.emulator = emulator
        self.written: Rows = 0
        self.last_text = ""  # the latest text token
        self._was_after_text = False  # at the last flush
        self.row = 0
        self.room = _UNKNOWN  # lower bound on the columns left; if unknown, so is `row`
        self._buffer: list[str] = []
        self._region: range | None = None
        self._addressable_rows = 0  # 0 if origin mode could make rows relative to a scroll region

    def flush(self) -> Emulator:
        """Write the buffered tokens to the emulator, and return the emulator."""
        if self._buffer:
            self.emulator.write("".join(self._buffer))
            self._was_after_text = self.is_after_text()
            self._buffer.clear()
        return self.emulator

    def place(self) -> Place:
        """Query the cursor's (row, column). With a wrap pending, the column is past the last."""
        self.region()
        column, self.row, will_wrap = self.flush().cursor()
        self.room = self.emulator.size[0] - column - will_wrap
        return self.row, column + will_wrap

    def known_row(self) -> int:
        return self.place()[0] if self.room == _UNKNOWN else self.row

    def region(self) -> range:
        """Return the scroll region's rows, querying the emulator unless they are cached."""
        if self._region is None:
            self._region = self.flush().scroll_region()
            rows = self.emulator.size[1]
            self._addressable_rows = rows if len(self._region) == rows else 0
        return self._region

    def forget(self) -> None:
        """Invalidate the cached cursor position and scroll region."""
        self.room = _UNKNOWN
        self._region = None
        self._addressable_rows = 0

    def follow(self, tokens: Iterable[str], passed: Container[str]) -> str | None:
        """Buffer text and control codes for the emulator, while predicting the cursor's position.

        Stop at text that may wrap, or at a code whose name is not in `passed`, and return that
        token unbuffered. Return None if the tokens run out.
        """
        # This loop sees every token, so it keeps its state in locals.
        append = self._buffer.append
        columns = self.emulator.size[0]
        rows = self._addressable_rows
        row, room, written, text = self.row, self.room, self.written, ""
        token: str | None
        for token in tokens:
            if type(token) is not Code:
                width = len(token) if token.isascii() else 2 * len(token)
                if width > room:
                    break
                room -= width
                written |= 1 << row
                text = token
            elif token.name not in passed:
                break
            elif token.name == "CUP" and 0 < token.first <= rows and 0 < token.second <= columns:
                row = token.first - 1
                room = columns + 1 - token.second
            elif token.name not in IN_PLACE_CODES:
                row, room = self._moved(token, row, room)
            append(token)
        else:
            token = None
        self.row, self.room, self.written = row, room, written
        self.last_text = text or self.last_text
        return token

    def is_after_text(self) -> bool:
        """Return whether the cursor has not moved since text was last written."""
        for token in reversed(self._buffer):
            if not (isinstance(token, Code) and token.name in IN_PLACE_CODES):
                return not isinstance(token, Code)
        return self._was_after_text

    def add_code(self, code: Code) -> None:
        if code.name in _SCROLLING:
            self._before_scrolling(code)
        self.follow([code], [code.name])

    def parts_of(self, text: str) -> Iterator[str]:
        """Yield chunks of `text` that fit in the rest of the cursor's row, or single characters.

        The caller passes each chunk to `add_text` before taking the next.
        """
        widest = 1 if text.isascii() else 2
        start = 0
        while start < len(text):
            if self.room < widest * (len(text) - start):
                self.place()
            part = text[start : start + max(self.room // widest, 1)]
            yield part
            start += len(part)

    def add_text(self, part: str) -> None:
        if self.follow([part], ()):  # it is one character, at the end of the row
            if (not self.room or char_width(part) == 2) and self.emulator.has_mode(_AUTOWRAP_MODE):
                self._before_scrolling(_NEXT_LINE)
            self._buffer.append(part)
            self.written |= 1 << self.place()[0]
            self.last_text = part

    def add_unseen(self, tokens: Iterable[str]) -> None:
        """Buffer tokens that leave no visible text, and invalidate the cached cursor position."""
        self._buffer += tokens
        self.forget()

    def _moved(self, code: Code, row: int, room: int) -> tuple[int, int]:
        """Predict the cursor's row, and the columns left in it (`room`), after a control code.

        The returned `room` is `_UNKNOWN` if the code's effect cannot be predicted.
        """
        columns = self.emulator.size[0]
        count = code.first or 1
        match code.name:
            case name if name in _MAY_CHANGE_THE_REGION:
                self.forget()
            case "CR" | "CHA" if code != "\r" and not self._addressable_rows:
                pass  # in origin mode, Ghostty's CHA changes the row too
            case "CR" | "CHA" if room != _UNKNOWN and count <= columns:
                return row, columns + 1 - count
            case "CUF" if count < room:
                return row, room - count
            case "VPA" if room > 0 and count <= self._addressable_rows:
                return count - 1, room
            case "LF" if room > 0 and self._region and row in self._region:
                return min(row + 1, self._region[-1]), room
        return row, _UNKNOWN

    def _before_scrolling(self, code: Code) -> None:
        span, up = self._scroll_by(code)
        if not up:
            return
        if self.written & _rows_in(span[:up] if up > 0 else span[up:]):
            self._before_losing_text()
        inside = _rows_in(span)
        moved = (self.written & inside) >> up if up > 0 else (self.written & inside) << -up
        self.written = (self.written & ~inside) | (moved & inside)

    def _scroll_by(self, code: Code) -> tuple[range, int]:
        """Return the rows that a code is about to scroll, and the distance up (0 if none)."""
        row = self.known_row()
        region = self.region()
        count = code.first or 1
        match code.name:
            case "LF" | "FF" | "IND" | "NEL" if row == region[-1]:
                return region, 1
            case "RI" if row == region[0]:
                return region, -1
            case "SU" | "SD":
                return region, count if code.name == "SU" else -count
            case "DL" | "IL" if row in region:
                return range(row, region.stop), count if code.name == "DL" else -count
        return region, 0
