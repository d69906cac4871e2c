"""The help screen, generated from the keymap."""

from collections.abc import Sequence

from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import BOLD, FAINT, Color, Style
from termgrid.player.keymap import Layer, reachable
from termgrid.scene import Binding

_KEY_STYLE = Style(Color.BLUE, bold=True)
_ABBREVIATIONS = {"left down up right": "arrows", "h j k l": "hjkl", "escape": "esc"}
_GAP = 3

Row = tuple[str, str]  # keys and help; a heading has no help


def draw_help(canvas: Canvas, scene_keys: Layer, shared_keys: Layer, scroll: int) -> int:
    """Draw the keys, `scroll` rows down, and return how far down it is possible to go."""
    own, shared = reachable([scene_keys, shared_keys])
    columns = [_rows("Every scene", shared)] + ([_rows("This scene", own)] if own else [])
    if sum(_width(rows) + _GAP for rows in columns) - _GAP > canvas.width:
        columns = [[row for rows in columns for row in [*rows, ("", "")]][:-1]]
    width = sum(_width(rows) + _GAP for rows in columns) - _GAP
    wanted = max(map(len, columns))
    height = min(wanted, max(1, canvas.height - 2))
    x, y = max(0, (canvas.width - width) // 2), max(0, (canvas.height - height) // 2)
    canvas.region(x - 2, y - 1, width + 4, height + 2).fill()
    canvas.frame(x - 1, y, width + 2, height)
    more = ", up/down scroll" if wanted > height else ""
    canvas.centered(y + height, f" esc closes{more} ", FAINT)
    for rows in columns:
        _draw_column(canvas.region(x, y, _width(rows), height), rows, min(scroll, wanted - height))
        x += _width(rows) + _GAP
    return wanted - height


def _rows(heading: str, bindings: Sequence[Binding]) -> list[Row]:
    labels = [_label(binding.keys) for binding in bindings]
    width = max(map(len, labels), default=0)
    pairs = zip(labels, bindings, strict=True)
    return [(heading, ""), *((label.ljust(width + 2), binding.help) for label, binding in pairs)]


def _label(keys: Sequence[str]) -> str:
    label = " ".join(keys)
    for spelled, short in _ABBREVIATIONS.items():
        label = label.replace(spelled, short)
    return label


def _width(rows: Sequence[Row]) -> int:
    return max(len(keys) + len(text) for keys, text in rows)


def _draw_column(canvas: Canvas, rows: Sequence[Row], scroll: int) -> None:
    for y, (keys, text) in enumerate(rows[scroll:]):
        canvas.text(canvas.text(0, y, keys, _KEY_STYLE if text else BOLD), y, text)
