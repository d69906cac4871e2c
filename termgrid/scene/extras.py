"""The optional members of a `Scene`, grouped by purpose. Each default does nothing."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from termgrid.base.arrays import Array
from termgrid.files.source import Sample
from termgrid.graphics.animation import Animation
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.scene.controls import Controls, Mouse
from termgrid.scene.launch import Launch


class CommandLine:
    """Gives a scene options and input of its own, and a place in the menu."""

    examples: ClassVar[str] = ""  # for --help
    input_help: ClassVar[str] = ""  # set it to take an INPUT argument
    input_suffixes: ClassVar[tuple[str, ...]] = ()  # enables browsing: a folder as INPUT, or O
    prints_frames: ClassVar[bool] = False  # whether --frames applies to the printed report
    takes_terminal_size: ClassVar[bool] = False  # whether --size may describe its input
    is_in_menu: ClassVar[bool] = True  # clear it if nothing can be shown without arguments
    menu_order: ClassVar[int] = 0  # the lowest comes first, and ties are sorted by name
    menu_extras: ClassVar[Sequence[tuple[str, str, str]]] = ()  # name, description, arguments

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        """Declare the scene's own options."""

    @classmethod
    def delegate(cls, name: str, arguments: Sequence[str]) -> tuple[type[Any], str, Sequence[str]]:
        """Let a scene hand its command line to another scene class, as for a subcommand.

        Return the class to run, its name and its arguments. By default they are unchanged.
        """
        return cls, name, arguments

    @classmethod
    def samples(cls) -> Sequence[Sample]:
        """Return the example input files that ship with the scene. The first is the default."""
        return ()

    @classmethod
    def unlisted_inputs(cls) -> Sequence[tuple[str, str]]:
        """Return (name, description) for extra inputs that only a menu search shows."""
        return ()

    @classmethod
    def answers_outright(cls, options: Namespace) -> bool:
        """Return whether the scene's own options ask for a printed result instead of an animation.

        If so, a folder given as INPUT is rejected instead of being opened for browsing.
        """
        return False

    @classmethod
    def version_note(cls) -> str:
        """Return a line for `termgrid --version` that says which variant is installed, or ""."""
        return ""

    def animation(self, launch: Launch) -> Animation | None:
        """Return a pixel animation to record as a GIF, or None to record the scene's characters."""
        return None


class Motion:
    """Lets a scene choose how its frames are numbered and timed, and animate between frames."""

    position_label: ClassVar[str] = "frame"
    first_number: int = 0  # what the status line calls frame 0
    frames_a_step: int = 1  # frames per step of playback, or per press of `.` or `,`
    keeps_time: bool = False  # whether frames are timed by `seconds_at` instead of a fixed rate

    def seconds_at(self, frame: int) -> float:
        """Return a frame's timestamp at the default speed. Any frame number may be passed."""
        return 0

    def draw(self, canvas: Canvas) -> None:
        """Draw the current frame. `draw_between` and `draw_lingering` call this by default."""

    def draw_between(self, canvas: Canvas, fraction: float) -> None:
        """Draw the scene `fraction` (0 to 1) of the way from the current frame to the next.

        This is called only while playing.
        """
        self.draw(canvas)

    def linger(self) -> float:
        """Return the extra seconds for which playback should hold the current frame."""
        return 0

    def draw_lingering(self, canvas: Canvas, seconds_left: float) -> None:
        """Draw the current frame during a `linger` hold, for example with a countdown."""
        self.draw(canvas)


class FrameMarks(NamedTuple):
    """A set of frames to mark on the timeline bar, and the character and colour to mark them with.

    `count_before(frame)` returns how many of the marked frames come before `frame`.
    """

    count_before: Callable[[int], int]
    char: str
    color: Color
    reach: int = 0  # the frame up to which the timeline runs, even if the scene ends sooner


class TimelineBar:
    """Lets a scene that has an end add marks or a graph to its timeline bar."""

    def timeline_marks(self) -> Sequence[FrameMarks]:
        return ()

    def timeline_graph(self) -> Array | None:
        """Return values to plot as a small chart in the timeline bar, or None for a plain line.

        There is one for each frame, or for frames evenly spaced from first to last.
        """
        return None


class MouseAndPaste:
    """Lets a scene take the mouse and pasted text."""

    uses_mouse: bool = False
    uses_hover: bool = False  # whether `on_mouse` gets moves with no button down

    def on_mouse(self, controls: Controls, mouse: Mouse) -> None:
        """Act on the mouse. It is called only if `uses_mouse` is set."""

    def on_paste(self, controls: Controls, text: str) -> None:
        """Act on pasted text, which never arrives as keys."""
        controls.say("this scene has no use for pasted text")


class Streaming:
    """Lets a scene play frames that are still arriving."""

    takes_raw_keys: bool = False  # while it is set, every key goes to `on_raw_keys`, even Ctrl-C

    def on_raw_keys(self, controls: Controls, keys: bytes) -> bytes:
        """Handle raw keyboard bytes, and return any unconsumed ones for the player."""
        return keys

    def awaited_descriptor(self) -> int | None:
        """Return the file descriptor to wait on along with the keyboard, if there is one now."""
        return None

    def on_readable(self, controls: Controls) -> None:
        """Read the available input. Called when `awaited_descriptor` is readable."""

    def fetch_until(self, frame: int) -> Iterator[float]:
        """Wait for streamed input until frame number `frame` has arrived, yielding the progress."""
        return iter(())


class UnsavedWork:
    """Lets an editable scene protect the user's unsaved work."""

    def has_unsaved_work(self) -> bool:
        """Return whether quitting should ask for confirmation."""
        return False

    def rescue_work(self, stem: Path) -> Path | None:
        """After a crash or a signal, save unsaved work as `stem` plus a suffix; return the path."""
        return None
