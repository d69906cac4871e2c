"""Loading Ghostty's library, and reading a screen out of it as arrays.

pyghostty's own reading goes cell by cell, a thousand times slower, so this uses the C interface
beneath it. The version is pinned, and the tests check this layout of a cell against the library.

    bits 43-42   bits 41-26   bits 25-2                      bits 1-0
    width        style's id   code point, or a background    what bits 25-2 hold
"""

from collections.abc import Iterator
from functools import cache, partial, reduce
from itertools import groupby
from operator import or_
from typing import Any

import numpy as np

from termgrid.base import InputError, charge_work
from termgrid.base.arrays import Array
from termgrid.graphics import style
from termgrid.graphics.canvas import WIDE, Chars, terminal_cell
from termgrid.graphics.color import INDEXED, TRUE, Codes
from termgrid.graphics.viewport import Size

# Where each field of a cell starts, and the masks for the fields.
CONTENT_SHIFT = 2
STYLE_SHIFT = 26
WIDTH_SHIFT = 42
_CONTENT = 0xFFFFFF
_STYLE_ID = 0xFFFF
_TWO_BITS = 3

# Values of bits 1-0.
_CLUSTER = 1
_PALETTE_BACKGROUND = 2
_RGB_BACKGROUND = 3

# Values of the width field, for the halves of a wide character.
_LEFT_HALF = 1
_RIGHT_HALF = 2

_FLAGS = {
    "bold": style.BOLD_BIT,
    "faint": style.FAINT_BIT,
    "italic": style.ITALIC_BIT,
    "underline": style.UNDERLINE_BIT,
    "blink": style.BLINK_BIT,
    "inverse": style.REVERSE_BIT,
    "invisible": style.CONCEAL_BIT,
    "strikethrough": style.STRIKE_BIT,
    "overline": style.OVERLINE_BIT,
}


@cache
def library() -> Any:
    """Import pyghostty, or raise `InputError` on a system that lacks it."""
    try:
        import pyghostty  # slow to import, and only a terminal's output needs it
    except (ImportError, OSError):
        systems = "which exists only for glibc Linux and macOS, on x86-64 and Arm"
        raise InputError(f"needs a terminal emulator, the package pyghostty, {systems}") from None
    return pyghostty


def new(kind: str, *arguments: object) -> Any:
    """Allocate a Ghostty object, which is freed on garbage collection."""
    ffi = library().ffi
    lib = library().lib
    make = getattr(lib, f"ghostty_{kind}_new")
    result = ffi.new(ffi.typeof(make).args[-1])
    if make(*arguments, result):
        raise MemoryError
    return ffi.gc(result[0], getattr(lib, f"ghostty_{kind}_free"))


def size_of(terminal: Any) -> Size:
    ffi = library().ffi
    lib = library().lib
    sides = ffi.new("uint16_t[2]")
    lib.ghostty_terminal_get(terminal, lib.GHOSTTY_TERMINAL_DATA_COLS, sides)
    lib.ghostty_terminal_get(terminal, lib.GHOSTTY_TERMINAL_DATA_ROWS, sides + 1)
    return sides[0], sides[1]


class CursorReader:
    """Reads the cursor's column, its row and its pending wrap, in one call."""

    def __init__(self, terminal: Any) -> None:
        ffi = library().ffi
        lib = library().lib
        names = "CURSOR_X", "CURSOR_Y", "CURSOR_PENDING_WRAP"
        keys = [getattr(lib, f"GHOSTTY_TERMINAL_DATA_{name}") for name in names]
        self._values = [ffi.new(kind) for kind in ("uint16_t*", "uint16_t*", "bool*")]
        pointers = ffi.new("GhosttyTerminalData[]", keys), ffi.new("void*[]", self._values)
        self._get = partial(
            lib.ghostty_terminal_get_multi, terminal, len(keys), *pointers, ffi.NULL
        )

    def read(self) -> tuple[int, int, bool]:
        self._get()
        column, row, will_wrap = self._values
        return column[0], row[0], will_wrap[0]


class ScreenReader:
    """Copies the rows that have changed out of Ghostty, and decodes them all at once."""

    def __init__(self, terminal: Any) -> None:
        ffi = library().ffi
        self._ffi = ffi
        self._lib = library().lib
        self._terminal = terminal
        self._state = new("render_state", ffi.NULL)
        self._rows = new("render_state_row_iterator", ffi.NULL)
        self._cells = new("render_state_row_cells", ffi.NULL)
        self._rows_pointer = ffi.new("GhosttyRenderStateRowIterator*", self._rows)
        self._cells_pointer = ffi.new("GhosttyRenderStateRowCells*", self._cells)
        self._y = ffi.new("uint16_t*")
        self._view = ffi.new("GhosttyCellsView*")
        self._row_id = ffi.new("uint64_t[2]")  # a row's page, and its index on the page
        self._style = ffi.new("GhosttyStyle*", [ffi.sizeof("GhosttyStyle")])
        self._address = ffi.cast("char**", self._view)  # the view's first field, as bytes
        keys = [
            getattr(self._lib, f"GHOSTTY_RENDER_STATE_ROW_DATA_{n}") for n in ("CELLS_RAW", "ID")
        ]
        values = ffi.new("void*[]", [self._view, self._row_id])
        self._row_query = len(keys), ffi.new("GhosttyRenderStateRowData[]", keys), values, ffi.NULL
        self._blank = b""  # a row with nothing in it
        self._raw_rows: list[bytes] = []
        self._pages: list[int] = []  # of each row; style ids are local to a page
        self.size = (0, 0)

    def read(self) -> tuple[Chars, Codes]:
        """Return the characters and the styles, cropped to the rows and columns in use."""
        self._copy_changed_rows()
        rows = self._raw_rows
        height = len(rows)
        while height and rows[height - 1] is self._blank:
            height -= 1
        raw = np.frombuffer(b"".join(rows[:height]), np.int64).reshape(height, self.size[0])
        charge_work(raw.size / 100)
        bits_by_column = np.bitwise_or.reduce(raw, axis=0).tolist()
        while bits_by_column and not bits_by_column[-1]:
            bits_by_column.pop()
        raw = np.ascontiguousarray(raw[:, : len(bits_by_column)])
        return self._decoded(raw, reduce(or_, set(bits_by_column), 0))

    def _decoded(self, raw: Array, bits: int) -> tuple[Chars, Codes]:
        """Unpack raw cells. `bits` is the OR of them all, so that unused fields are skipped."""
        chars: Array = raw.astype(np.uint32)
        chars >>= CONTENT_SHIFT
        chars &= _CONTENT
        if highest_id := bits >> STYLE_SHIFT & _STYLE_ID:
            styles = self._styles_of(raw >> STYLE_SHIFT & _STYLE_ID, highest_id)
        else:
            styles = np.zeros(raw.shape, np.int64)
        if bits >> WIDTH_SHIFT & _TWO_BITS:
            width = raw >> WIDTH_SHIFT & _TWO_BITS
            chars[width == _LEFT_HALF] += WIDE
            chars[width == _RIGHT_HALF] = WIDE
        if not bits & _TWO_BITS:
            return chars, styles
        holds = raw.astype(np.uint8) & _TWO_BITS
        if bits & _PALETTE_BACKGROUND:
            is_erased = holds >= _PALETTE_BACKGROUND
            colors = chars[is_erased].astype(np.int64)
            if bits & _CLUSTER:  # this bit is also set in `_RGB_BACKGROUND`
                rgb = (colors & 0xFF) << 16 | colors & 0xFF00 | colors >> 16
                colors = np.where(holds[is_erased] == _RGB_BACKGROUND, rgb + TRUE - INDEXED, colors)
            styles[is_erased] = (colors + INDEXED) << style.BACKGROUND_SHIFT
            chars[is_erased] = 0
        if bits & _CLUSTER:
            places = [(y, x) for y, x in np.argwhere(holds == _CLUSTER).tolist()]
            for place, cell in zip(places, self._visit(places), strict=True):
                chars[place] = terminal_cell(self._text_of(cell), chars[place] > WIDE)
        return chars, styles

    def _copy_changed_rows(self) -> None:
        lib = self._lib
        lib.ghostty_render_state_update(self._state, self._terminal)
        # A program can change the size too, by DECCOLM. Every row has then changed.
        if (size := size_of(self._terminal)) != self.size:
            self.size = size
            self._blank = bytes(8 * size[0])
            self._raw_rows = [self._blank] * size[1]
            self._pages = [0] * size[1]
        iterator = self._rewound_rows()
        # This loop is a tenth of the time that a recording takes to load, so it uses locals.
        next_changed = partial(lib.ghostty_render_state_row_iterator_next_dirty, iterator, self._y)
        get = partial(lib.ghostty_render_state_row_get_multi, iterator, *self._row_query)
        unpack = self._ffi.unpack
        blank, address, row_id = self._blank, self._address, self._row_id
        while next_changed():
            get()
            y = self._y[0]
            row = unpack(address[0], len(blank))
            self._raw_rows[y] = blank if row == blank else row
            self._pages[y] = row_id[0]
        lib.ghostty_render_state_clean(self._state)

    def _rewound_rows(self) -> Any:
        """Return Ghostty's row iterator, reset to just before the first row."""
        key = self._lib.GHOSTTY_RENDER_STATE_DATA_ROW_ITERATOR
        self._lib.ghostty_render_state_get(self._state, key, self._rows_pointer)
        return self._rows

    def _styles_of(self, ids: Array, highest_id: int) -> Codes:
        """Convert an array of Ghostty's per-cell style ids to termgrid's style codes.

        Ids are local to one of Ghostty's memory pages, so each is looked up once per page.
        """
        parts = []
        top = 0
        for _, rows in groupby(self._pages[: len(ids)]):
            page = ids[top : top + len(list(rows))]
            firsts = np.zeros(highest_id + 1, np.int64)  # each id's first cell, counted from 1
            firsts[page.ravel()[::-1]] = np.arange(page.size, 0, -1)
            used = sorted((at - 1, n) for n, at in enumerate(firsts.tolist()) if n and at)
            width = page.shape[1]
            cells = self._visit([divmod(top * width + at, width) for at, _ in used])
            codes = [0] * len(firsts)
            for (_, number), cell in zip(used, cells, strict=True):
                codes[number] = self._style_of(cell)
            parts.append(np.array(codes).take(page))
            top += len(page)
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def _visit(self, places: list[tuple[int, int]]) -> Iterator[Any]:
        """Yield Ghostty's cell iterator at each (row, column). The rows must be in order."""
        lib = self._lib
        iterator = self._rewound_rows()
        present = -1
        for y, x in places:
            if y > present:
                for _ in range(y - present):
                    lib.ghostty_render_state_row_iterator_next(iterator)
                present = y
                key = lib.GHOSTTY_RENDER_STATE_ROW_DATA_CELLS
                lib.ghostty_render_state_row_get(iterator, key, self._cells_pointer)
            lib.ghostty_render_state_row_cells_select(self._cells, x)
            yield self._cells

    def _text_of(self, cell: Any) -> str:
        lib = self._lib
        length = self._ffi.new("uint32_t*")
        get = lib.ghostty_render_state_row_cells_get
        get(cell, lib.GHOSTTY_RENDER_STATE_ROW_CELLS_DATA_GRAPHEMES_LEN, length)
        points = self._ffi.new("uint32_t[]", length[0])
        get(cell, lib.GHOSTTY_RENDER_STATE_ROW_CELLS_DATA_GRAPHEMES_BUF, points)
        return "".join(map(chr, points))

    def _style_of(self, cell: Any) -> int:
        found = self._style
        key = self._lib.GHOSTTY_RENDER_STATE_ROW_CELLS_DATA_STYLE
        self._lib.ghostty_render_state_row_cells_get(cell, key, found)
        flags = sum([bit for name, bit in _FLAGS.items() if getattr(found, name)])
        background = self._color_of(found.bg_color) << style.BACKGROUND_SHIFT
        return flags | background | self._color_of(found.fg_color)

    def _color_of(self, color: Any) -> int:
        if color.tag == self._lib.GHOSTTY_STYLE_COLOR_PALETTE:
            return INDEXED | int(color.value.palette)
        if color.tag == self._lib.GHOSTTY_STYLE_COLOR_RGB:
            rgb = color.value.rgb
            return TRUE | int(rgb.r << 16 | rgb.g << 8 | rgb.b)
        return 0
