"""Key bindings, mouse events, and the `Controls` through which a scene drives the player."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, Self

from termgrid.base import Cell
from termgrid.graphics.camera import Camera
from termgrid.graphics.glyphs import Glyphs, GridGlyphs
from termgrid.graphics.viewport import Viewport

_KEY_NAME = re.compile(
    r"(ctrl-|alt-|shift-)+.+|space|enter|escape|tab|backspace|delete|insert|home|end"
    r"|(page-)?(up|down)|left|right|f[1-9]|f1[0-2]"
)
DIRECTIONS = {
    "left": (-1, 0),
    "down": (0, 1),
    "up": (0, -1),
    "right": (1, 0),
    "h": (-1, 0),
    "j": (0, 1),
    "k": (0, -1),
    "l": (1, 0),
}


class GridCamera(Protocol):
    """The camera on a scene's grid: it maps characters to cells, and can be moved to a cell."""

    camera: Camera

    def viewport(self, controls: "Controls") -> Viewport: ...

    def on_mouse(self, controls: "Controls", mouse: "Mouse") -> bool:
        """Pan on a drag or zoom on the wheel. Return whether the event completed a plain click."""

    def zoom_to_cell(self, controls: "Controls", cell: Cell) -> None:
        """Zoom in and pan, if necessary, until `cell` is in view and has a character to itself."""


class Controls(Protocol):
    """The player's interface for a scene's event handlers: seek, pause, prompt, show messages."""

    paused: bool
    is_key_held: bool  # whether the key being handled is an automatic repeat

    @property
    def frame(self) -> int:
        """Return the frame that is on screen."""

    @property
    def size(self) -> tuple[int, int]:
        """Return the columns and rows of the scene's canvas."""

    @property
    def glyphs(self) -> Glyphs: ...

    @property
    def grid_glyphs(self) -> GridGlyphs: ...

    @property
    def fps(self) -> float: ...

    def go_to(self, frame: int) -> None:
        """Seek to `frame`, even if it is the current one. Call this after changing the timeline."""

    def reset_speed(self) -> None:
        """Go back to the scene's own `fps`."""

    def say(self, message: str) -> None:
        """Show a temporary message above the status line."""

    def ask(self, question: str, on_answer: Callable[[str], None], text: str = "") -> None:
        """Prompt for a line, starting from `text`. Tab completes a path, and Esc cancels."""

    def choose(
        self, question: str, on_answer: Callable[[str], None], match: Callable[[str], Sequence[str]]
    ) -> None:
        """Prompt for a name, listing the completions from `match`. Enter accepts the first.

        If there is no completion, the answer is the text itself.
        """

    def confirm(self, question: str, on_yes: Callable[[], None]) -> None:
        """Show a yes-or-no question, and call `on_yes` if the user presses y."""

    def work(self, label: str, steps: Iterator[float]) -> None:
        """Queue a long task to run between key events, showing `label` and its progress.

        `steps` is an iterator that does a little work at a time, and yields the fraction done.
        """

    def show(self, title: str, text: str) -> None:
        """Put a long text in a panel over the scene."""

    def is_input(self, path: Path) -> bool:
        """Return whether the scene was opened from the file `path`."""

    def copy(self, text: str) -> None:
        """Ask the terminal to copy text to the clipboard. The terminal may silently ignore it."""

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the (column, row) of the `draw_grid` cell at a mouse position, or None."""

    def grid_camera(self) -> GridCamera | None:
        """Return the camera, if the scene has drawn a grid."""

    def visit(self, scene: Any, note: str = "") -> None:
        """Play another `Scene`, showing `note`, and resume this scene when the user quits that."""

    def quit(self) -> None: ...


Action = Callable[[Controls, str], None]


class _BindingFields(NamedTuple):
    keys: Sequence[str]
    help: str
    action: Action
    group: str | None  # its heading on the help screen; None hides the binding
    is_basic: bool  # whether the binding is on the first page of the help


class Binding(_BindingFields):
    """Binds keys to an action, and gives them a line on the help screen.

    A key is a character or a name such as `enter` or `page-up`, after any of `ctrl-alt-shift-`.
    Any other string binds each of its characters as a separate key. The action gets the key that
    was pressed, and an `InputError` from it is shown as a message.
    """

    __slots__ = ()

    def __new__(
        cls,
        keys: Sequence[str],
        help: str,
        action: Action,
        group: str | None = "",
        is_basic: bool = False,
    ) -> Self:
        names = (keys,) if isinstance(keys, str) and _KEY_NAME.fullmatch(keys) else keys
        return super().__new__(cls, names, help, action, group, is_basic)


MouseKind = Literal["press", "drag", "release", "wheel-up", "wheel-down", "hover"]


class Mouse(NamedTuple):
    """A mouse event at a character of the canvas: the left button, the wheel, or a plain move."""

    kind: MouseKind
    x: int
    y: int
