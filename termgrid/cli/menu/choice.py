"""One line of the menu: opening it, and keeping its faults from the rest."""

from collections.abc import Iterator
from contextlib import contextmanager

from termgrid.cli.options import parse_options
from termgrid.cli.registry import Entry
from termgrid.errors import InputError, describe_crash, with_notes
from termgrid.files.launch import Launch
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.style import Style
from termgrid.scene import Scene

_FRAMES_HELD_AT_THE_END = 20


class Choice:
    def __init__(self, entry: Entry, index: int) -> None:
        self.entry = entry
        self.index = index
        self.fault = ""
        self._preview: Scene | None = None
        with self.guarded():
            self._preview, _ = self.open()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Whatever the scene raises becomes `fault`."""
        try:
            yield
        except InputError as error:
            self.fault = with_notes(str(error), error)
        except (Exception, SystemExit) as error:
            self.fault = with_notes(f"{self.entry.name} crashed: {describe_crash(error)}", error)

    def open(self) -> tuple[Scene, Launch]:
        name, scene_class, summary, samples = self.entry
        if scene_class is None:
            raise InputError(summary)
        if scene_class.input_help and not samples:
            raise InputError(f"this scene needs an input: run `termgrid {name} FILE`")
        arguments = [str(samples[self.index].path)] if samples and scene_class.input_help else []
        launch = Launch(parse_options(name, scene_class, arguments), samples, animated=True)
        scene = scene_class.open(launch)
        if not isinstance(scene, Scene):
            raise InputError(f"this scene has nothing to animate: run `termgrid {name}`")
        return scene, launch

    def seek(self, frame: int) -> None:
        """A preview that ends starts again."""
        if self._preview and not self.fault:
            with self.guarded():
                if (length := self._preview.length) is not None:
                    frame = min(frame % (length + _FRAMES_HELD_AT_THE_END), length)
                self._preview.seek(frame)

    def draw(self, canvas: Canvas) -> None:
        if self._preview and not self.fault and canvas.height:
            with self.guarded():
                self._preview.draw(canvas)
        if self.fault:
            canvas.fill()
            canvas.paragraph(1, self.fault, Style(Color.AMBER, bold=True))
