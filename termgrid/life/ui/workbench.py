"""The keys that act on the whole world: clear, randomise, undo, switch field, identify, save."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from termgrid.errors import InputError
from termgrid.files.progress import Work
from termgrid.graphics.camera import Camera
from termgrid.life.engines import make_world
from termgrid.life.engines.world import World
from termgrid.life.fate import Fate, search_fate
from termgrid.life.field import USUAL_FIELD, Field
from termgrid.life.formats.writer import saving_steps
from termgrid.life.opening import fitted, soup, too_large
from termgrid.life.shapes.shape import Shape
from termgrid.life.timeline import Edit, Timeline
from termgrid.player.navigator import Navigator
from termgrid.player.saving import ask_where_to_save
from termgrid.scene import Binding, Controls

_SOUP_DENSITY = 0.35


class Workbench:
    def __init__(self, timeline: Timeline, navigator: Navigator, name: str, first: int) -> None:
        self._timeline = timeline
        self._navigator = navigator
        self._name = name
        self._first_generation = first
        self._saved: list[Edit] = []
        self._is_saving = False
        self._file_name = "pattern.rle"
        field = timeline.world.field
        self._finite_field = field if field.is_finite else USUAL_FIELD

    def bindings(self) -> Sequence[Binding]:
        return [
            Binding(("c",), "clear", self._clear),
            Binding(("n",), "new random soup", self._randomise),
            Binding(("u",), "undo", self._undo),
            Binding(("t",), "torus or infinite plane", self._ask_to_switch),
            Binding(("i",), "identify", self._identify),
            Binding(("s",), "save", self._ask_to_save),
        ]

    def has_unsaved_work(self) -> bool:
        return self._is_saving or bool(self._unsaved_edits())

    def fate(self) -> Work[Fate]:
        """From the last edit, to find when it first held; failing that, from the present."""
        timeline, first = self._timeline, self._first_generation
        edit, frame, world = timeline.last_edit, timeline.frame, timeline.world
        fate = yield from search_fate(edit.world, first + edit.frame)
        if fate.kind == "unknown" and fate.searched_to < first + frame:
            fate = yield from search_fate(world, first + frame)
        return fate

    def saving(self, path: Path) -> Work[None]:
        timeline = self._timeline
        edits = [edit for edit in timeline.edits if edit.frame <= timeline.frame]
        generation = self._first_generation + timeline.frame
        self._is_saving = True
        try:
            yield from saving_steps(timeline.world, path, generation, self._name)
        finally:
            self._is_saving = False
        self._saved = edits

    def _unsaved_edits(self) -> list[Edit]:
        return [edit for edit in self._timeline.edits if edit.by_hand and edit not in self._saved]

    def _replace(self, controls: Controls, world: World, by_hand: bool = True) -> None:
        self._timeline.edit(world, by_hand, starts_anew=True)
        controls.go_to(self._timeline.frame)

    def _clear(self, controls: Controls, _key: str) -> None:
        world = self._timeline.world
        controls.paused = True
        self._replace(controls, make_world(Shape(), world.rule, world.field))
        controls.say("cleared; e edits, u undoes")

    def _randomise(self, controls: Controls, _key: str) -> None:
        world = self._timeline.world
        self._replace(controls, soup(_SOUP_DENSITY, None, world.field, world.rule))
        self._navigator.camera = Camera()

    def _undo(self, controls: Controls, _key: str) -> None:
        frame = self._timeline.undo()
        if frame is None:
            controls.say("nothing more can be undone")
        else:
            controls.paused = True
            controls.go_to(frame)

    def _ask_to_switch(self, controls: Controls, _key: str) -> None:
        """It looks like a change of view, but like any edit it discards the future."""
        if any(edit.frame > self._timeline.frame for edit in self._unsaved_edits()):
            controls.paused = True
            controls.confirm("Discard the later edits?", lambda: self._switch_field(controls))
        else:
            self._switch_field(controls)

    def _switch_field(self, controls: Controls) -> None:
        world = self._timeline.world
        field = Field.infinite() if world.field.is_finite else self._finite_field
        shape = fitted(world.shape(), field)
        if shape is None:
            raise InputError(f"{too_large(world.shape(), field)}, so it stays on the plane")
        self._replace(controls, make_world(shape, world.rule, field), by_hand=False)
        self._navigator.camera = Camera()

    def _identify(self, controls: Controls, _key: str) -> None:
        def steps() -> Iterator[float]:
            controls.say(str((yield from self.fate())))

        if not self._is_saving:
            controls.work("identifying", steps())

    def _ask_to_save(self, controls: Controls, _key: str) -> None:
        def steps(path: Path) -> Iterator[float]:
            yield from self.saving(path)
            self._file_name = str(path)
            controls.say(f"saved {path}")

        ask_where_to_save(
            controls, self._file_name, lambda path: controls.work("saving", steps(path))
        )
