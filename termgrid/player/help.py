"""Panels of text over the scene, such as the help, which is generated from the keymap."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache, partial

from termgrid.base.text import padded, width_of, wrapped
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import columns, inset, middle
from termgrid.graphics.style import BOLD, PLAIN, Style
from termgrid.graphics.viewport import Size
from termgrid.graphics.widgets import Line, draw_line, draw_panel, line_width
from termgrid.player.events import Event, Key
from termgrid.player.keymap import CAMERA_HEADING, SCENE_HEADING, SHARED_HEADING, Layer, reachable
from termgrid.player.modes import Mode
from termgrid.scene import Binding, Mouse

Column = Sequence[Line]

_KEY_STYLE = Style(Color.BLUE, bold=True)
_ABBREVIATIONS = {
    "l shift-left shift-down shift-up shift-right": "l",  # same as the plain arrows
    "shift-left shift-down shift-up shift-right": "shift-arrows",
    "left down up right": "arrows",
    "h j k l": "hjkl",
    "escape": "esc",
    " page-up page-down home end": "",
}
_MAX_KEYS_LISTED = 26
_DEFAULT_BASIC_COUNT = 5  # bindings on the first page, for a group that marks none as basic
_GAP = 3
_MAX_LINE_WIDTH = 100
_BORDER = 2  # rows, or columns at each side
_SCROLLS = {"up": -1, "down": 1, "page-up": -10, "page-down": 10, "wheel-up": -3, "wheel-down": 3}


class TextPanel(Mode):
    """A scrollable text panel over the scene, closed by any key that does not scroll it.

    That key then also has its usual effect, unless it is Esc or `?`.
    """

    def __init__(
        self, lay_out: Callable[[int], Sequence[Column]], size: Callable[[], Size]
    ) -> None:
        """Create a panel from two callbacks, which let it adapt when the window is resized.

        `lay_out(width)` returns its columns of text, and `size()` the scene's width and height.
        """
        self._lay_out = lay_out
        self._size = size
        self._scroll = 0
        self._footer = "esc closes"

    def handle(self, event: Event) -> bool:
        name = event.kind if isinstance(event, Mouse) else str(event)
        if name in _SCROLLS:
            self._scroll = max(0, min(self._scroll + _SCROLLS[name], self._rows_unseen()))
            return True
        self.is_over = isinstance(event, Key)
        return name in ("escape", "?") or not self.is_over

    def draw(self, stage: Canvas) -> None:
        texts = self._lay_out(stage.width)
        unseen = self._rows_unseen()
        height = max(map(len, texts)) + _BORDER
        footer = f"{self._footer}, up/down scroll" if unseen else self._footer
        box = middle(stage, max(_width(texts), len(footer) + 2) + 2 * _BORDER, height)
        inside = inset(draw_panel(box, footer=footer))
        parts = columns(inside, *(_width([text]) for text in texts), gap=_GAP)
        first_row = min(self._scroll, unseen)
        for part, text in zip(parts, texts, strict=True):
            for y, line in enumerate(text[first_row : first_row + part.height]):
                draw_line(part, line, y=y)

    def _rows_unseen(self) -> int:
        width, height = self._size()
        return max(0, max(map(len, self._lay_out(width))) + _BORDER - height)


class _Page(Enum):
    BASIC_KEYS = auto()
    ALL_KEYS = auto()


class HelpPanel(TextPanel):
    """The help panel. It lists the basic keys first, and all keys after a second `?`."""

    def __init__(self, layers: Iterable[Layer], size: Callable[[], Size]) -> None:
        """Create the help panel, open at its page of basic keys.

        `layers` are the groups of key bindings, by precedence. `size()` returns the scene's size.
        """
        self._layers = sorted(reachable(layers), key=lambda layer: layer.heading != SHARED_HEADING)
        super().__init__(partial(help_columns, _first_page(self._layers)), size)
        self._footer = "? shows all keys, esc closes"
        self._page = _Page.BASIC_KEYS

    def handle(self, event: Event) -> bool:
        asks_for_more = isinstance(event, Key) and str(event) == "?"
        if self._page is _Page.ALL_KEYS or not asks_for_more:
            return super().handle(event)
        self._page = _Page.ALL_KEYS
        self._lay_out = partial(help_columns, self._layers)
        self._footer = "esc closes"
        self._scroll = 0
        return True


@lru_cache(maxsize=1)
def text_column(title: str, text: str, width: int) -> Column:
    """Return a bold title and a text, wrapped for a panel in a window of that width."""
    width = max(min(width - 2 * _BORDER, _MAX_LINE_WIDTH), 1)
    heading = [[(line, BOLD)] for line in wrapped(title, width)]
    return [*heading, *([(line, PLAIN)] for line in wrapped(text, width))]


def help_columns(layers: Sequence[Layer], width: int) -> Sequence[Column]:
    """Lay out groups of key bindings as help text, in two columns of about equal height.

    Use a single column if two do not fit in `width`.
    """
    sections = [_section(layer) for layer in layers]
    pairs = [[_joined(sections[:n]), _joined(sections[n:])] for n in range(1, len(sections))]
    fitting = [pair for pair in pairs if _width(pair) + 2 * _BORDER <= width]
    return min(fitting, key=lambda pair: max(map(len, pair)), default=[_joined(sections)])


def _first_page(layers: Sequence[Layer]) -> list[Layer]:
    """Return the groups of key bindings for the help's first page, which has only the basic keys.

    One group has the keys common to every scene, and one the scene's own and those that pan and
    zoom.
    """
    shared: list[Binding] = []
    camera: list[Binding] = []
    own: list[Binding] = []
    for layer in layers:
        if layer.heading == SHARED_HEADING:
            shared += layer.bindings
        elif layer.heading == CAMERA_HEADING:
            camera += layer.bindings
        else:
            own += layer.bindings
    sections = [
        Layer(SHARED_HEADING, _basics(shared)),
        Layer(SCENE_HEADING, _basics(own) + _basics(camera)),
    ]
    return [section for section in sections if section.bindings]


def _basics(bindings: Sequence[Binding]) -> list[Binding]:
    """Return the bindings for the help's first page: those marked basic, or else the first few."""
    return [binding for binding in bindings if binding.is_basic] or list(
        bindings[:_DEFAULT_BASIC_COUNT]
    )


def _section(layer: Layer) -> Column:
    labels = [_label(binding.keys) for binding in layer.bindings]
    width = max(map(width_of, labels)) + 2
    pairs = zip(labels, layer.bindings, strict=True)
    lines = [[(padded(label, width), _KEY_STYLE), (bound.help, PLAIN)] for label, bound in pairs]
    return [[(layer.heading, BOLD)], *lines]


def _joined(sections: Sequence[Column]) -> Column:
    """Return the sections as one column, with a blank line between each two."""
    blank: Line = ()
    return [line for section in sections for line in (*section, blank)][:-1]


def _label(keys: Sequence[str]) -> str:
    label = " ".join(keys) if len(keys) <= _MAX_KEYS_LISTED else "letters"
    for spelled, short in _ABBREVIATIONS.items():
        label = label.replace(spelled, short)
    return label


def _width(texts: Sequence[Column]) -> int:
    return sum(max(map(line_width, text)) + _GAP for text in texts) - _GAP
