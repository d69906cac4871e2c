"""A terminal emulator: pyte, with the codes that it lacks and cells in a canvas's own form."""

import re
from collections.abc import Callable, Sequence
from itertools import repeat
from struct import Struct
from typing import Any

import numpy as np
import pyte
from pyte import charsets, modes

from termgrid.base import InputError, announce_work
from termgrid.frames.printed.styles import SGR, restyled
from termgrid.frames.printed.text_frame import MAX_SIDE, Screen, TextFrame
from termgrid.graphics.canvas import SPACE, WIDE, cluster_cells, text_of
from termgrid.graphics.style import BACKGROUND_BITS

_Cell = Any  # a character's code and its style as bytes, where pyte would keep a `Char`
_CELL = Struct("qq")
_NOTHING = _CELL.pack(0, 0)
_ALTERNATE_SCREENS, _CURSOR_KEYS, _PASTE_MARKS = {47, 1047, 1049}, 1, 2004
_KNOWN_MODES = {_CURSOR_KEYS, 6, 7, 25, _PASTE_MARKS}  # with origin, wrapping and the cursor
_PRIVATE_SHIFT = 5  # pyte keeps a private mode's number shifted so
# pyte would print these, or raise: strings, and control sequences of any form but the usual.
_UNUSUAL = (
    r"\x1b(?:[\]PX^_][^\a\x1b\n]*+(?:\a|\x1b\\)?|[ #%*+-./][0-~]|(?![ -~])"
    r"|\[(?![0-9]{0,9}[@-~]|[0-9]{0,9};[0-9]{0,9}[Hfr]|\?[0-9;]{0,99}[hl])[0-?]*+[ -/]*+[@-~]?)"
    r"|[\x80-\x9f]"
)
_NOT_FOR_PYTE = re.compile(f"{SGR}|{_UNUSUAL}")


class _Stream(pyte.Stream):
    escape = pyte.Stream.escape | {"E": "next_line"}
    csi = pyte.Stream.csi | {
        **{"b": "repeat", "S": "scroll_up", "T": "scroll_down", "Z": "tab_back"},
        **{"`": "cursor_to_column", "s": "save_place", "u": "restore_place", "m": "debug"},
    }


class Emulator(pyte.Screen):
    """Shows what a terminal of that size would. A pipe has no size, and refuses to scroll."""

    def __init__(self, size: tuple[int, int] | None, style: int = 0) -> None:
        self.has_drawn = False  # any text, since this was last set to False
        self.on_jump_up: Callable[[int], None] = lambda row: None  # called before the cursor moves
        self.reply: Callable[[str], None] = lambda text: None  # to the program's questions
        self._is_pipe = size is None
        self._rows: dict[int, bytes] = {}  # as of the last snapshot
        super().__init__(*(size or (MAX_SIDE, MAX_SIDE)))
        self.style = style
        self._stream = _Stream(self)
        self._stream.use_utf8 = False  # which would switch off the line-drawing characters

    def feed(self, text: str) -> None:
        """Take in text that does not end within an escape code."""
        announce_work(len(text))
        first, *parts = _NOT_FOR_PYTE.split(text.replace("\n", "\r\n") if self._is_pipe else text)
        self._stream.feed(first)
        for parameters, following in zip(parts[0::2], parts[1::2], strict=True):
            if parameters is not None:
                self.style = restyled(self.style, parameters)
            if following:
                self._stream.feed(following)

    def snapshot(self) -> TextFrame:
        """Return the screen, as far as its last row and column that have anything."""
        self._rows = {
            y: self._rows[y] if y in self._rows and y not in self.dirty else self._packed(line)
            for y, line in self.buffer.items()
            if line
        }
        self.dirty.clear()
        height, size = (
            max(self._rows, default=-1) + 1,
            max(map(len, self._rows.values()), default=0),
        )
        announce_work(height * size / 100)
        data = b"".join(self._rows.get(y, b"").ljust(size, b"\0") for y in range(height))
        cells = np.frombuffer(data, np.int64).reshape(height, size // _CELL.size, 2)
        return TextFrame("", cells[..., 0].astype(np.uint32), cells[..., 1].copy())

    def screen(self) -> Screen:
        cursor = self.cursor
        place = min(cursor.x, self.columns - 1), cursor.y
        return Screen(self.snapshot(), None if cursor.hidden else place)

    def as_typed(self, keys: bytes) -> bytes:
        """Return the bytes that this terminal sends for keys, given those that ours sent."""
        if _PASTE_MARKS << _PRIVATE_SHIFT not in self.mode:
            keys = re.sub(rb"\x1b\[20[01]~", b"", keys)
        opening = b"O" if _CURSOR_KEYS << _PRIVATE_SHIFT in self.mode else b"["
        keys = keys.replace(b"\x1b[1~", b"\x1b[H").replace(b"\x1b[4~", b"\x1b[F")
        return re.sub(rb"\x1b[\[O]([A-DHF])", lambda key: b"\x1b" + opening + key[1], keys)

    def _packed(self, line: dict[int, _Cell]) -> bytes:
        width = min(max(line) + 1, self.columns)
        announce_work(width / 5)
        return b"".join(map(line.get, range(width), repeat(_NOTHING)))

    # What follows is called by pyte.

    @property
    def default_char(self) -> _Cell:
        return _NOTHING

    def reset(self) -> None:
        self.style, self._last_text = 0, " "
        self._place = (0, 0, 0)
        self._main_screen: tuple[dict[int, Any], tuple[int, int, int]] | None = None
        super().reset()

    def draw(self, data: str) -> None:
        """pyte's own takes ten times as long, and drops the rest of a line after a joiner."""
        if (self.g1_charset if self.charset else self.g0_charset) is charsets.VT100_MAP:
            data = data.translate(charsets.VT100_MAP)
        is_simple = data.isascii() and data.isprintable()
        codes: Sequence[int] = data.encode() if is_simple else cluster_cells(data)
        self.has_drawn, self._last_text = True, data
        if self.cursor.x + len(codes) <= self.columns:
            self._put(codes)
            return
        start = 0
        while start < len(codes):
            needed = 2 if codes[start] > WIDE and self.columns > 1 else 1
            if self.cursor.x + needed > self.columns:
                self._wrap(needed)
            end = min(len(codes), start + self.columns - self.cursor.x)
            end -= end > start + 1 and codes[end - 1] > WIDE  # a wide character is not split
            self._put(codes[start:end])
            start = end

    def _put(self, codes: Sequence[int]) -> None:
        cursor = self.cursor
        if modes.IRM in self.mode and codes:
            self.insert_characters(len(codes))
        cells: Any = enumerate(map(_CELL.pack, codes, repeat(self.style)), cursor.x)
        self.buffer[cursor.y].update(cells)
        self.dirty.add(cursor.y)
        cursor.x += len(codes)

    def _wrap(self, needed: int) -> None:
        if modes.DECAWM in self.mode:
            self.next_line()
        else:
            self.cursor.x = self.columns - needed

    def repeat(self, count: int = 1) -> None:
        last = text_of(np.array(cluster_cells(self._last_text[-20:])[-2:], np.uint32))[-1:]
        self.draw(last * (count or 1))

    def next_line(self) -> None:
        self.carriage_return()
        self.index()

    def index(self) -> None:
        if self._is_pipe and self.cursor.y == MAX_SIDE - 1:
            limit = f"{MAX_SIDE:,} rows and columns"
            raise InputError(f"a frame with escape codes is over the limit of {limit}")
        super().index()

    def tab_back(self, count: int = 1) -> None:
        stops = sorted(stop for stop in {0, *self.tabstops} if stop < self.cursor.x)
        self.cursor.x = (stops[-(count or 1) :] or [0])[0]

    def cursor_position(self, line: int | None = None, column: int | None = None) -> None:
        if (line or 1) <= self.cursor.y:
            self.on_jump_up((line or 1) - 1)
        super().cursor_position(line, column)

    def cursor_to_line(self, line: int | None = None) -> None:
        self.cursor_position(line, self.cursor.x + 1)

    def cursor_up(self, count: int | None = None) -> None:
        self.on_jump_up(self.cursor.y - (count or 1))
        super().cursor_up(count)

    def save_place(self, _parameter: int = 0) -> None:
        """pyte keeps a stack of places, where a terminal has one that can be used many times."""
        self._place = self.cursor.x, self.cursor.y, self.style

    def restore_place(self, _parameter: int = 0) -> None:
        x, y, self.style = self._place
        self.cursor_position(y + 1, x + 1)

    save_cursor, restore_cursor = save_place, restore_place

    def set_mode(self, *numbers: int, **kwargs: Any) -> None:
        if kwargs and _ALTERNATE_SCREENS & set(numbers) and self._main_screen is None:
            self._main_screen = dict(self.buffer), (self.cursor.x, self.cursor.y, self.style)
            self._blank(range(self.lines))
        super().set_mode(*(_KNOWN_MODES & set(numbers) if kwargs else numbers), **kwargs)

    def reset_mode(self, *numbers: int, **kwargs: Any) -> None:
        if kwargs and _ALTERNATE_SCREENS & set(numbers) and self._main_screen is not None:
            (lines, self._place), self._main_screen = self._main_screen, None
            self.buffer.clear()
            self.buffer.update({y: line for y, line in lines.items() if y < self.lines})
            self.dirty.update(lines)
            self.restore_place()
        super().reset_mode(*(_KNOWN_MODES & set(numbers) if kwargs else numbers), **kwargs)

    def resize(self, lines: int | None = None, columns: int | None = None) -> None:
        """Keep the cursor's row, as terminals do, where pyte would keep the last rows."""
        lines = lines or self.lines
        self.margins = None
        self.scroll_up(max(self.cursor.y + 1 - lines, 0), least=0)
        for y in range(lines, self.lines):
            self.buffer.pop(y, None)
        self.lines = lines
        super().resize(lines, columns)
        self.ensure_vbounds()

    def scroll_up(self, count: int = 1, least: int = 1) -> None:
        self._scroll(self.margins.top if self.margins else 0, max(count, least))

    def scroll_down(self, count: int = 1) -> None:
        self._scroll(self.margins.top if self.margins else 0, -(count or 1))

    def delete_lines(self, count: int | None = None) -> None:
        self._scroll(self.cursor.y, count or 1)
        self.carriage_return()

    def insert_lines(self, count: int | None = None) -> None:
        self._scroll(self.cursor.y, -(count or 1))
        self.carriage_return()

    def _scroll(self, top: int, count: int) -> None:
        """Move the rows from `top` to the bottom margin up by `count`."""
        rows = range(top, self.margins.bottom + 1 if self.margins else self.lines)
        moved = {y - count: line for y, line in self.buffer.items() if y in rows}
        self._blank(rows)
        self.buffer.update({y: line for y, line in moved.items() if y in rows})

    def erase_in_display(self, how: int = 0, *_args: Any, **_kwargs: Any) -> None:
        below, above = range(self.cursor.y + 1, self.lines), range(self.cursor.y)
        self._blank({0: below, 1: above, 2: range(self.lines)}.get(how, range(0)))
        if how < 2:
            self.erase_in_line(how)

    def erase_in_line(self, how: int = 0, private: bool = False) -> None:
        x = self.cursor.x
        self._erase(self.cursor.y, range(x if how == 0 else 0, x + 1 if how == 1 else self.columns))

    def erase_characters(self, count: int | None = None) -> None:
        self._erase(self.cursor.y, range(self.cursor.x, self.cursor.x + (count or 1)))

    def _blank(self, rows: range) -> None:
        for y in [y for y in self.buffer if y in rows]:
            del self.buffer[y]
        for y in () if self._is_pipe else rows:
            self._erase(y, range(self.columns))
        self.dirty.update(y for y in self._rows if y in rows)

    def _erase(self, y: int, columns: range) -> None:
        """Erased cells take the present background. On a pipe, only those that were used do."""
        line: dict[int, _Cell] = self.buffer[y]
        used = [x for x in line if x in columns]
        if paper := self.style & BACKGROUND_BITS:
            line.update(dict.fromkeys(used if self._is_pipe else columns, _CELL.pack(SPACE, paper)))
        else:
            for x in used:
                del line[x]
        self.dirty.add(y)

    def write_process_input(self, data: str) -> None:
        self.reply(data)
