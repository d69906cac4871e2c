"""The contract between a scene and everything that plays, prints or records it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, Protocol

from termgrid.files.launch import Launch
from termgrid.files.source import Sample
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import Glyphs
from termgrid.graphics.pixels import Animation

MAX_FRAME = 10**18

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


class Controls(Protocol):
    """What a key's action may ask of the player."""

    paused: bool

    @property
    def frame(self) -> int:
        """The frame on screen."""

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows of the scene's canvas."""

    @property
    def glyphs(self) -> Glyphs: ...

    def go_to(self, frame: int) -> None:
        """Seek, even if already there: call it after changing the timeline."""

    def say(self, message: str) -> None:
        """Show a passing message above the status line."""

    def ask(self, question: str, on_answer: Callable[[str], None], text: str = "") -> None:
        """Prompt for a line, starting from `text`. Tab completes a path, and Esc cancels."""

    def confirm(self, question: str, on_yes: Callable[[], None]) -> None:
        """Ask for y or n."""

    def work(self, label: str, steps: Iterator[float]) -> None:
        """Run `steps` between keys, after any earlier work, showing the fraction that it yields."""

    def show(self, title: str, text: str) -> None:
        """Put a long text in a panel over the scene."""

    def copy(self, text: str) -> None:
        """Ask the terminal to put it on the clipboard. It gives no answer, and some decline."""

    def quit(self) -> None: ...


class Binding(NamedTuple):
    """Keys, their line on the help screen, and what they do.

    A key is a character or a name such as `enter` or `page-up`, after any of `ctrl-alt-shift-`.
    The action gets the key that was pressed. An `InputError` from it is shown as a message.
    """

    keys: Sequence[str]
    help: str
    action: Callable[[Controls, str], None]
    group: str | None = ""  # a heading of its own on the help screen; None leaves it off


MouseKind = Literal["press", "drag", "release", "wheel-up", "wheel-down", "hover"]


class Mouse(NamedTuple):
    """The left button, the wheel or the bare pointer, at a character of the canvas."""

    kind: MouseKind
    x: int
    y: int


class Report(NamedTuple):
    """A result: `lines` for `--print`, `data` for `--json`. `lines` may be a generator."""

    lines: Iterable[str]
    data: Mapping[str, object]
    remark: str = ""  # goes to stderr along with the lines
    exit_code: int = 0


class Scene(ABC):
    """A timeline that can be sought. The first line of a subclass's docstring is its summary."""

    length: int | None = None  # frames run from 0 to this, both included; None is endless
    fps: float = 10
    position_label: ClassVar[str] = "frame"
    input_help: ClassVar[str] = ""  # set it to take an INPUT argument
    input_suffixes: ClassVar[tuple[str, ...]] = ()  # set them to browse a folder as INPUT, and by O
    examples: ClassVar[str] = ""  # for --help
    uses_mouse: ClassVar[bool] = False
    first_number: int = 0  # what the status line calls frame 0
    menu_order: ClassVar[int] = 0  # the lowest comes first, and equals go by name
    menu_extras: ClassVar[Sequence[tuple[str, str, str]]] = ()  # name, description, arguments
    prints_frames: ClassVar[bool] = False  # whether --frames means something to its report
    uses_hover: bool = False  # whether `on_mouse` gets moves with no button down

    @classmethod  # noqa: B027
    def add_arguments(cls, parser: ArgumentParser) -> None:
        """Declare the scene's own options."""

    @classmethod
    def samples(cls) -> Sequence[Sample]:
        """The bundled files. The first is the showpiece."""
        return ()

    @classmethod
    def version_note(cls) -> str:
        """A line for `termgrid --version`, if the scene can be installed in more than one way."""
        return ""

    @classmethod
    def answers_outright(cls, options: Namespace) -> bool:
        """Whether its own options ask for a result, for which a folder is refused."""
        return False

    @classmethod
    def open(cls, launch: Launch) -> Scene | Report:
        """Build the scene at frame 0, or answer outright when there is nothing to animate."""
        return cls()

    @abstractmethod
    def seek(self, frame: int) -> None:
        """Go to `frame`. Any order of seeks must give the same picture for it."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw the present frame on a blank canvas of any size, changing nothing else."""

    def draw_between(self, canvas: Canvas, fraction: float) -> None:
        """While playing, draw the moment that far from the present frame toward the next."""
        self.draw(canvas)

    def fetch_until(self, frame: int) -> Iterator[float]:
        """Long work that makes `length` reach `frame`, if frames are still coming."""
        return iter(())

    def linger(self) -> float:
        """Seconds for playing to stay on the present frame before it goes on."""
        return 0

    def draw_lingering(self, canvas: Canvas, seconds_left: float) -> None:
        self.draw(canvas)

    def seek_toward(self, start: int, goal: int, out_of_time: Callable[[], bool]) -> int:
        """Do part of a seek and return the frame reached; it is called again until `goal`."""
        frame, stride = min(start + 1, goal), 1
        self.seek(frame)
        while frame < min(goal, last_frame(self)) and not out_of_time():
            stride *= 2
            frame = min(frame + stride, goal)
            self.seek(frame)
        return frame

    def status(self) -> Sequence[str]:
        """The scene's figures for the status line, the most important first."""
        return ()

    def bindings(self) -> Sequence[Binding]:
        """The scene's keys as of now. They take precedence over the shared ones."""
        return ()

    def on_mouse(self, controls: Controls, mouse: Mouse) -> None:  # noqa: B027
        """Called when `uses_mouse` is set."""

    def on_paste(self, controls: Controls, text: str) -> None:
        """Called with pasted text, which never arrives as keys."""
        controls.say("this scene has no use for pasted text")

    def awaited_descriptor(self) -> int | None:
        """A descriptor to wait on along with the keyboard, as of now."""
        return None

    def on_readable(self, controls: Controls) -> None:  # noqa: B027
        """Called when `awaited_descriptor` can be read."""

    def has_unsaved_work(self) -> bool:
        """Whether quitting should ask first."""
        return False

    def rescue_work(self, stem: Path) -> Path | None:
        """After a crash or a signal, save unsaved work as `stem` with a suffix, and return that."""
        return None

    def animation(self, launch: Launch) -> Animation | None:
        """Pixels to record as a GIF in place of the scene's characters, if its options ask."""
        return None

    def wind_up(self) -> Report | None:
        """Called last. It may raise an error that it kept back, or report after playing."""
        return None

    def report(self) -> Report | None:
        """The result at the present frame. With None, it is the picture as text."""
        return None


def last_frame(scene: Scene) -> int:
    """As far as is known now. A scene may find its end only when it is sought past it."""
    return MAX_FRAME if scene.length is None else scene.length


def glides(scene: Scene) -> bool:
    """Whether it has moments to show between two frames."""
    return type(scene).draw_between is not Scene.draw_between
