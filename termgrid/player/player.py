"""The player, which handles events, advances playback and draws one scene."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from termgrid.base import Cell, InputError
from termgrid.base.numbers import whole_number
from termgrid.base.text import wrapped
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import (
    AUTO,
    PIXELS,
    GlyphChoice,
    Glyphs,
    GridGlyphs,
    characters_for,
)
from termgrid.graphics.viewport import Size
from termgrid.graphics.widgets import Line, draw_line
from termgrid.player.camera_keys import ARROWS, PAN_KEYS, GridCameraKeys
from termgrid.player.events import MAX_PASTE, Event, Key, Paste
from termgrid.player.help import HelpPanel, TextPanel, text_column
from termgrid.player.keymap import (
    CAMERA_HEADING,
    SCENE_HEADING,
    SHARED_HEADING,
    Layer,
    find_binding,
    timeline_keys,
)
from termgrid.player.layouts import by_position
from termgrid.player.modes import NOTICE, Job, Mode
from termgrid.player.playback import Moment, Playback
from termgrid.player.prompts import ChoicePrompt, Completer, LinePrompt, YesNoPrompt
from termgrid.player.settings import Display, Pointer, Settings
from termgrid.player.status import draw_status, playback_figures, view_figures
from termgrid.player.timeline_bar import MIN_ROWS_FOR_BAR, draw_timeline, frame_at
from termgrid.scene import MAX_FRAME, Binding, Mouse, Scene
from termgrid.scene.seeking import END, Clock

_MESSAGE_SECONDS = 5
_MESSAGE_ROWS = 3


class _Message(NamedTuple):
    """A temporary message, and the time at which it expires."""

    text: str = ""
    ends: float = 0.0


class Player:
    """Plays one scene: it takes events, keeps time, and draws the window.

    It is also the `Controls` that the scene's key actions are given.
    """

    def __init__(
        self,
        scene: Scene,
        settings: Settings,
        display: Display,
        clock: Clock,
        complete_path: Completer = lambda _: (),
    ) -> None:
        self.scene = scene
        self.display = display
        self.chosen_glyphs = settings.glyphs
        self.finished = False
        self.is_key_held = False
        self.resumption: Settings | None = None  # the settings to resume with, after a suspension
        self.guest: tuple[Scene, Settings] | None = None  # to play meanwhile; None opens the menu
        self.copied: str | None = None  # clipboard text, for the loop to send to the terminal
        self._settings = settings
        self._clock = clock
        self._complete_path = complete_path
        self._playback = Playback(scene, clock, settings.fps or scene.fps, settings.paused)
        self._camera_keys = GridCameraKeys()
        self._dialogs: list[Mode] = []  # the last one is in front
        self._jobs: list[Job] = []  # the first one runs
        self._message = _Message()
        if settings.frames is not None:
            self._playback.stop_at = settings.start + (settings.frames - 1) * scene.frames_a_step
            self._playback.loop_from = settings.start
        self._playback.loops = settings.loops
        self._is_on_the_bar = False  # whether the last press was on the timeline bar
        self.go_to(settings.start)
        self.say(settings.note)

    # The `Controls` protocol, which scenes call.

    @property
    def frame(self) -> int:
        return self._playback.frame

    @property
    def size(self) -> Size:
        """Return the columns and rows left for the scene above the prompt, timeline and status."""
        rows_below = self._footer_rows + len(self._notice())
        return self.display.width, max(self.display.height - rows_below, 0)

    @property
    def glyphs(self) -> Glyphs:
        return characters_for(self.chosen_glyphs) if self.display.unicode else Glyphs.ASCII

    @property
    def grid_glyphs(self) -> GridGlyphs:
        display = self.display
        is_available = display.unicode or characters_for(self.chosen_glyphs) is Glyphs.ASCII
        choice = self.chosen_glyphs if is_available else Glyphs.ASCII
        return GridGlyphs.chosen(choice, display.finest, display.char_size)

    @property
    def fps(self) -> float:
        return self._playback.fps

    @property
    def paused(self) -> bool:
        return self._playback.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._playback.set_paused(paused)

    def go_to(self, frame: int) -> None:
        self._playback.go_to(frame)

    def reset_speed(self) -> None:
        self._playback.set_speed(self.scene.fps)

    def say(self, message: str) -> None:
        self._message = _Message(message, self._clock() + _MESSAGE_SECONDS)

    def ask(self, question: str, on_answer: Callable[[str], None], text: str = "") -> None:
        self._dialogs = [LinePrompt(question, on_answer, text, self._complete_path)]

    def choose(self, question: str, on_answer: Callable[[str], None], match: Completer) -> None:
        self._dialogs = [ChoicePrompt(question, on_answer, match)]

    def confirm(self, question: str, on_yes: Callable[[], None]) -> None:
        self._dialogs = [YesNoPrompt(question, on_yes)]

    def work(self, label: str, steps: Iterator[float]) -> None:
        self._jobs.append(Job(label, steps))
        if len(self._jobs) == 1:
            self._jobs[0].advance(self._clock)

    def show(self, title: str, text: str) -> None:
        self._dialogs = [
            TextPanel(lambda width: [text_column(title, text, width)], lambda: self.size)
        ]

    def is_input(self, path: Path) -> bool:
        return path in self._settings.input_files

    def copy(self, text: str) -> None:
        self.copied = text

    def visit(self, scene: Scene, note: str = "") -> None:
        settings = Settings(glyphs=self.chosen_glyphs, mouse=self._settings.mouse, note=note)
        self.guest = scene, settings
        self._suspend()

    def quit(self) -> None:
        if self.scene.has_unsaved_work():
            self.confirm("Quit with unsaved edits?", self._finish)
        else:
            self._finish()

    # Called by the render loop.

    @property
    def pointer(self) -> Pointer:
        """Return which mouse events are wanted. Mouse reporting disables text selection."""
        player_uses_it = self._has_bar or self._camera_keys.has_moved
        is_wanted = self.scene.uses_mouse or (player_uses_it and not self.scene.takes_raw_keys)
        if not (self._settings.mouse and is_wanted):
            return Pointer.OFF
        return Pointer.HOVER if self.scene.uses_hover else Pointer.BUTTONS

    def handle(self, event: Event) -> None:
        """Give an event to the first mode that takes it, or else to the scene and the keymap."""
        if not isinstance(event, Mouse):
            self._message = _Message()
        if isinstance(event, Key):
            self.is_key_held = event.is_repeat
            event = self._translated(event)
        with self._user_action():
            if isinstance(event, Paste) and event.is_too_long:
                raise InputError(f"that paste is over {MAX_PASTE >> 20} MiB; open it as a file")
            if not any(mode.handle(event) for mode in self._modes()):
                self._pass_to_scene(event)

    def take_input(self) -> None:
        """Have the scene read new data from its input stream, once that has become readable."""
        with self._user_action():
            self.scene.on_readable(self)

    def update(self) -> bool:
        """Run the current long task, or else playback, for one time slice.

        Return whether the picture may have changed.
        """
        if self._jobs:
            with self._user_action():
                self._jobs[0].advance(self._clock)
            return True
        try:
            has_moved = self._playback.update()
        except (
            InputError
        ) as error:  # the scene cannot advance, but its earlier frames remain usable
            self._playback.stay()
            self.say(str(error))
            return True
        if self._playback.has_stopped:
            self._playback.has_stopped = False
            self._playback.stop_at = None
            self.paused = True
            self.quit()
            return True
        # Messages expire only while frames pass, so a paused player never has to wake.
        if has_moved and self._message.text and self._clock() >= self._message.ends:
            self._message = _Message()
        return has_moved

    def wait_time(self) -> float | None:
        """Return the seconds until `update` has work, or None to wait for an event."""
        return 0 if self._jobs else self._playback.wait_time()

    def draw(self) -> Canvas:
        """Draw the whole window: the scene, any dialog and notice, the bar and the status line."""
        notice = self._notice()
        canvas, stage = self._draw_scene(self._playback.moment)
        for dialog in self._dialogs:
            dialog.draw(stage)
        for y, line in enumerate(notice, start=canvas.height - self._footer_rows - len(notice)):
            draw_line(canvas, line, y=y)
        if self._has_bar:
            bar = canvas.region(0, canvas.height - 2, canvas.width, 1)
            draw_timeline(bar, self.scene, self.frame)
        if self.scene.has_status_line:
            self._draw_status(canvas)
        # After `v`, query image support early, so the reply is in before the cycle reaches pixels.
        has_switched = self.chosen_glyphs is not self._settings.glyphs
        canvas.camera_link.wants_pixels |= has_switched or self.chosen_glyphs is PIXELS
        return canvas

    def layers(self) -> Iterator[Layer]:
        """Yield the active groups of key bindings (scene, camera, shared), by precedence.

        It is lazy, since finding out whether the camera's keys apply needs a redraw.
        """
        yield Layer(SCENE_HEADING, self.scene.bindings())
        if self._camera_keys.has_moved and self._aim():
            yield Layer(CAMERA_HEADING, self._camera_keys.bindings((*ARROWS, *PAN_KEYS)))
        yield Layer(SHARED_HEADING, self._shared_keys())
        if self._aim():  # until the view has moved, the arrows step
            yield Layer(CAMERA_HEADING, self._camera_keys.bindings(PAN_KEYS))

    def cell_at(self, x: int, y: int) -> Cell | None:
        camera = self.grid_camera()
        return camera.cell_at(self, x, y) if camera else None

    def grid_camera(self) -> GridCameraKeys | None:
        return self._camera_keys if self._aim() else None

    @property
    def _has_bar(self) -> bool:
        has_room = self.display.height >= MIN_ROWS_FOR_BAR
        return has_room and self.scene.has_timeline and self.scene.length is not None

    @property
    def _footer_rows(self) -> int:
        """Return the rows that the status line and the timeline bar take."""
        return int(self._has_bar) + int(self.scene.has_status_line)

    def _draw_status(self, canvas: Canvas) -> None:
        status = self.scene.status()
        if self.scene.takes_raw_keys:
            figures = [*status[1:2], *view_figures(canvas.camera_link), *status[2:]]
            draw_status(canvas, status[:1], figures, ())
            return
        figures = [*view_figures(canvas.camera_link, has_keys=True), *status]
        if self.scene.has_timeline:
            hints = ["v glyphs"] if self.display.unicode else []
            hints += ["+/- speed", "? help"]
            draw_status(canvas, playback_figures(self.scene, self._playback), figures, hints)
        else:
            draw_status(canvas, figures[:1], figures[1:], ())

    def _shared_keys(self) -> list[Binding]:
        playback = self._playback
        keys = []
        if self.scene.has_timeline:
            keys += timeline_keys(playback, self.scene.fps, self._ask_for_frame)
            if self.scene.length is not None or playback.stop_at is not None:
                keys.append(Binding(("L",), "loop, or stop", lambda *_: playback.switch_looping()))
        if self._settings.can_browse:
            keys.append(Binding(("O",), "open another file", lambda *_: self._ask_to_browse()))
        return [
            *keys,
            Binding(("v",), "next glyph set", lambda *_: self._next_glyphs()),
            Binding(("?",), "help", lambda *_: self._show_help()),
            Binding(("q",), "quit", lambda *_: self.quit(), is_basic=True),
        ]

    def _translated(self, key: Key) -> Key:
        """Map a non-Latin key to the US layout, unless a prompt or a binding takes it as typed."""
        if key.name.isascii() or any(dialog.takes_text for dialog in self._dialogs):
            return key
        return key if find_binding(str(key), self.layers()) else by_position(key)

    def _modes(self) -> list[Mode]:
        """Return the open dialogs and running tasks, in the order that they get events."""
        seeks = [self._playback.pending_seek] if self._playback.pending_seek else []
        return [*reversed(self._dialogs), *self._jobs[:1], *seeks]

    @contextmanager
    def _user_action(self) -> Iterator[None]:
        """Run the block as a user's action, showing any `InputError` as a message.

        Afterwards, deal with a cancelled job or seek, and drop the dialogs and jobs that are over.
        """
        try:
            yield
        except InputError as error:
            self.say(str(error))
        if self._jobs and self._jobs[0].was_cancelled:
            self.say(f"{self._jobs[0].label}: cancelled")
        if self._playback.pending_seek and self._playback.pending_seek.was_cancelled:
            self._playback.stay()
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.is_over]
        self._jobs = [job for job in self._jobs if not job.is_over]

    def _pass_to_scene(self, event: Event) -> None:
        if isinstance(event, Key):
            if binding := find_binding(str(event), self.layers()):
                binding.action(self, str(event))
        elif isinstance(event, Paste):
            self.scene.on_paste(self, event.text)
        elif self.pointer is Pointer.OFF or (event.kind == "hover" and not self.scene.uses_hover):
            return
        elif self._is_for_the_bar(event):
            self.paused = True
            self.go_to(frame_at(event.x, self.display.width, self.scene))
        elif self.scene.uses_mouse:
            self.scene.on_mouse(self, event)
        elif self._aim():
            self._camera_keys.on_mouse(self, event)

    def _is_for_the_bar(self, mouse: Mouse) -> bool:
        """Return whether the event is for the timeline bar, which captures drags starting on it."""
        if mouse.kind == "press":
            self._is_on_the_bar = self._has_bar and mouse.y == self.display.height - 2
        return self._is_on_the_bar and mouse.kind in ("press", "drag", "release")

    def _draw_scene(self, moment: Moment) -> tuple[Canvas, Canvas]:
        """Draw the scene, and return the whole window's canvas and the scene's part of it."""
        canvas = Canvas(self.display.width, self.display.height, self.glyphs, self.display.colorful)
        canvas.camera_link = self._camera_keys.camera_link(self.grid_glyphs)
        canvas.camera_link.rows_covered = len(self._notice())
        stage = canvas.region(0, 0, *self.size)
        if stage.height:
            moment.draw(self.scene, stage)
        return canvas, stage

    def _aim(self) -> bool:
        """Draw the scene off screen to find the grid to pan and zoom; return whether it has one."""
        return self._camera_keys.aim(self._draw_scene(Moment())[0])

    def _notice(self) -> Sequence[Line]:
        """Return the current prompt, progress or temporary message, as lines of text.

        They are shown above the status line.
        """
        width = self.display.width
        for mode in self._modes():
            if lines := mode.notice(width):
                return lines
        texts = wrapped(self._message.text, width) if self._message.text else []
        return [[(text, NOTICE)] for text in texts[:_MESSAGE_ROWS]]

    def _show_help(self) -> None:
        self._dialogs = [HelpPanel(self.layers(), lambda: self.size)]

    def _next_glyphs(self) -> None:
        if self.display.unicode:
            self.chosen_glyphs = self._following_glyphs()
            self.say(f"TERMGRID_GLYPHS={self.chosen_glyphs.value} in your shell keeps this choice")
        else:
            self.say("this terminal's encoding has ASCII only; use a UTF-8 locale for more")

    def _following_glyphs(self) -> GlyphChoice:
        """Return the glyph set that `v` switches to: blocks, braille, pixels, ASCII or auto.

        Pixels are skipped if the terminal has no images, and auto unless the player started with
        it.
        """
        cycle: list[GlyphChoice] = [Glyphs.BLOCKS, Glyphs.BRAILLE, PIXELS, Glyphs.ASCII, AUTO]
        later = cycle[cycle.index(self.chosen_glyphs) + 1 :] + cycle
        is_skipped: dict[GlyphChoice, bool] = {
            PIXELS: not self.display.char_size,
            AUTO: self._settings.glyphs is not AUTO,
        }
        return next(glyphs for glyphs in later if not is_skipped.get(glyphs))

    def _ask_for_frame(self) -> None:
        question = f"go to {self.scene.position_label}:"
        self._dialogs = [LinePrompt(question, self._go_to_typed, is_harmless=True)]

    def _go_to_typed(self, text: str) -> None:
        first = self.scene.first_number
        is_end = text == END and self.scene.length is not None
        goal = MAX_FRAME if is_end else whole_number(text, first, first + MAX_FRAME) - first

        def steps() -> Iterator[float]:
            yield from self.scene.fetch_until(goal)
            self.go_to(goal)

        self.work(f"waiting for frame {text}", steps())

    def _ask_to_browse(self) -> None:
        if self.scene.has_unsaved_work():
            self.confirm("Opening another file drops the unsaved edits. Go on?", self._suspend)
        else:
            self._suspend()

    def _suspend(self) -> None:
        """Stop the player, saving its speed, frame and pause in `resumption` for a restart."""
        self.resumption = self._settings._replace(
            fps=self._playback.fps, start=self.frame, frames=None, paused=self.paused, note=""
        )
        self._finish()

    def _finish(self) -> None:
        self.finished = True
