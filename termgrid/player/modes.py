"""Modes: prompts, panels and long jobs, which get each event before the scene does."""

from collections.abc import Iterator, Sequence

from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import BOLD
from termgrid.graphics.widgets import Line
from termgrid.player.events import Event, Key
from termgrid.scene.seeking import SLICE_SECONDS, Clock

NOTICE = BOLD  # the terminal's own colour is the one that is legible on every background


class Mode:
    """Base class for a temporary state, such as a prompt, that gets events before the scene."""

    is_over = False  # once true, the player removes the mode
    takes_text = False  # whether keys are read as typed, without mapping to the US layout

    def handle(self, event: Event) -> bool:
        """Handle the event if it is for this mode, and return whether it was consumed."""
        return False

    def notice(self, width: int) -> Sequence[Line]:
        """Return the lines to show above the status line."""
        return ()

    def draw(self, stage: Canvas) -> None:
        """Draw this mode's overlay, such as a panel, on the scene's canvas. The default is none."""


class Job(Mode):
    """Runs a long task in time slices, between key events. Esc cancels it."""

    def __init__(self, label: str, steps: Iterator[float]) -> None:
        self.label = label
        self.was_cancelled = False
        self._steps = steps
        self._fraction = 0.0

    def advance(self, clock: Clock) -> None:
        """Run the task for about 20 ms by `clock`, and set `is_over` if it has finished."""
        deadline = clock() + SLICE_SECONDS
        self.is_over = True  # also if a step raises
        for fraction in self._steps:
            self._fraction = fraction
            if clock() >= deadline:
                self.is_over = False
                return

    def handle(self, event: Event) -> bool:
        if not (isinstance(event, Key) and str(event) == "escape"):
            return False
        self.is_over = True
        self.was_cancelled = True
        self._steps = iter(())  # dropping a generator runs its clean-up
        return True

    def notice(self, width: int) -> Sequence[Line]:
        return [[(f"{self.label}: {int(self._fraction * 100)}%, esc cancels", NOTICE)]]
