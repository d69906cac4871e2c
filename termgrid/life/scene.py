"""The Life scene, which connects the timeline, editor, camera and commands to the player."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from termgrid.base import Box, InputError, Work, finish
from termgrid.base.numbers import grouped
from termgrid.base.text import Name
from termgrid.files.source import Sample
from termgrid.graphics.animation import Animation
from termgrid.graphics.camera import PlacedGrid
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.glyphs import (
    PIXELS,
)
from termgrid.graphics.widgets import short_number
from termgrid.life.analysis.clips import Selection, Subject
from termgrid.life.cli.answers import answer, present
from termgrid.life.cli.arguments import add_life_arguments, is_check, validate_options
from termgrid.life.cli.cell_gif import cell_gif, saving_gif
from termgrid.life.cli.start import chosen_field, open_start, read_start
from termgrid.life.core.choice import is_compiled
from termgrid.life.library import descriptions_by_name
from termgrid.life.opening import Start
from termgrid.life.seeds import seed_samples
from termgrid.life.timeline import Timeline
from termgrid.life.ui.analysis import Analysis
from termgrid.life.ui.camera_target import camera_target_of, preview_target_of
from termgrid.life.ui.census_labels import CensusLabels
from termgrid.life.ui.commands import Commands
from termgrid.life.ui.editing.editor import Editor, EditorMode
from termgrid.life.ui.editing.stamps import read_paste
from termgrid.life.ui.glow import draw_field
from termgrid.life.ui.pace import Pace
from termgrid.life.ui.pattern_saving import Saver
from termgrid.life.ui.picture import Look, draw_edges, draw_world
from termgrid.life.ui.surround import draw_surround
from termgrid.player.camera_keys import CameraKeys
from termgrid.scene import Binding, Controls, Launch, Mouse, Report, Scene
from termgrid.scene.seeking import seek_start

if TYPE_CHECKING:
    from termgrid.life.analysis.census.survey import AshObject

_SECONDS_TO_A_FIND = 8


class LifeScene(Scene):
    """Conway's Game of Life and its relatives, on a torus or the infinite plane."""

    position_label = "gen"
    input_help = "a pattern, such as a grid or RLE"
    input_suffixes = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".txt", ".zip")
    uses_mouse = True
    menu_order = -1
    prints_frames = True
    menu_extras = (("soup", "Random cells, different every time.", "--random 0.35"),)
    examples = """\
  termgrid life glider              + and - change the speed, ? is help
  termgrid life copperhead          any well-known object, by its name
  termgrid life --random 0.35       a soup
  termgrid life acorn --census      what it settles into
  termgrid life --search 1000       hunt for rare objects in soups"""

    def __init__(self, start: Start, animated: bool) -> None:
        pattern = start.pattern
        self._timeline = Timeline(start.world, pattern.about, animated, pattern.generation)
        self._camera_keys = CameraKeys(self._placed_grid)
        self._editor = Editor(self._timeline, self._camera_keys)
        selected = self._editor.selected_world
        self._pace = Pace()
        self._glows = True
        self._target_of = camera_target_of
        self._saver = Saver(self._timeline, start, self._saving_gif)
        self._commands = Commands(self._timeline, self._camera_keys, self._saver, start)
        self._analysis = Analysis(self._timeline, selected)
        self._labels = CensusLabels(self._timeline, self._camera_keys, selected)
        self.seek(0)

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        add_life_arguments(parser)

    @classmethod
    def samples(cls) -> Sequence[Sample]:
        return seed_samples()

    @classmethod
    def unlisted_inputs(cls) -> Sequence[tuple[str, str]]:
        return list(descriptions_by_name().items())

    @classmethod
    def version_note(cls) -> str:
        return "compiled core" if is_compiled() else "pure Python core"

    @classmethod
    def answers_outright(cls, options: Namespace) -> bool:
        validate_options(options)
        return is_check(options) or any(
            (options.search, options.identify, options.census, options.save, options.digits)
        )

    @classmethod
    def open(cls, launch: Launch) -> Scene | Report:
        options = launch.options
        asks_for_an_answer = cls.answers_outright(options)  # also rejects conflicting options
        if is_check(options):
            from termgrid.life.cli.check import check  # lazy import: rarely needed

            return check(launch)
        if options.search:
            from termgrid.life.cli.search import search  # lazy import

            return search(launch, cls._scene_for_found_object)
        if options.screensaver:
            from termgrid.life.cli.screensaver import open_screensaver  # lazy import

            return open_screensaver(launch)
        prints_several = options.frames and not launch.animated
        answers_outright = asks_for_an_answer or prints_several
        start = open_start(launch, *read_start(launch), chosen_field(launch))
        launch.notes += start.notes
        launch.hint(start.field_note)
        scene = cls(start, launch.animated and not answers_outright)
        scene._pace.step = options.step or 1
        if launch.is_preview:
            scene._target_of = preview_target_of
        if not answers_outright:
            return scene
        seek_start(scene, options.at)
        return answer(launch, start, scene._timeline, scene._analysis)

    @classmethod
    def _scene_for_found_object(
        cls, controls: Controls, start: Start, found: "AshObject | None", generation: int
    ) -> Scene:
        """Return a scene that replays a soup with `found` marked, fast enough to reach it soon."""
        scene = cls(start, animated=True)
        scene.fps = max(cls.fps, generation // _SECONDS_TO_A_FIND)
        if found:
            scene._labels.mark_ahead(controls, found, generation)
        return scene

    def seek(self, frame: int) -> None:
        for _ in self._timeline.seek(frame):
            pass

    def seek_toward(self, start: int, goal: int, out_of_time: Callable[[], bool]) -> int:
        try:
            for _ in self._timeline.seek(goal):
                if out_of_time():
                    break
        except InputError:  # a limit was hit: report the progress first; the next call raises again
            if self._timeline.frame == start:
                raise
        return self._timeline.frame

    def draw(self, canvas: Canvas) -> None:
        timeline = self._timeline
        editor = self._editor
        grid = PlacedGrid(self._target_of(timeline), canvas.box)
        viewport = canvas.camera_link.view(self._camera_keys.camera, grid)
        about = timeline.last_edit.about
        draw_surround(canvas, timeline, viewport, editor.heading or about.name, about.description)
        is_editing = editor.mode is not EditorMode.WATCHING
        look = Look(self._glows and canvas.colorful, is_editing)
        draw_world(canvas, timeline, viewport, editor.ghosts, look)
        editor.draw(canvas, viewport)
        self._labels.draw(canvas, viewport)
        draw_edges(canvas, timeline.world.field, viewport, look)
        if look.glows or viewport.zoom.glyphs is PIXELS:
            draw_field(canvas.region(*viewport.area))

    def status(self) -> Sequence[str]:
        world = self._timeline.world
        period = self._timeline.period
        figures = [*self._editor.figures(), *self._pace.figures()]
        figures.append(f"pop {short_number(world.population, digits=12)}")
        if world.has_died():
            figures.append("died out")
        elif period:
            figures.append("frozen" if period == 1 else f"repeats every {grouped(period)}")
        if self._camera_keys.camera.follows:
            figures.append("following")
        # shown here since a full window has no other room
        name = self._timeline.last_edit.about.name
        return [*figures, Name(name)] if name else figures

    def bindings(self) -> Sequence[Binding]:
        editing = self._editor.bindings()
        looking = [key._replace(group="Looking") for key in self._camera_keys.bindings()]
        others = [
            *self._commands.bindings(),
            *self._analysis.bindings(),
            *self._labels.bindings(),
            *self._pace.bindings(),
            Binding(("a",), "afterglow, or plain", self._switch_look),
        ]
        if self._editor.mode is EditorMode.WATCHING:
            return [*looking, *(key._replace(group="Pattern") for key in others), *editing]
        # The other keys still work, but the help has room only for undo and the mode's own.
        others = [
            key._replace(group=editing[0].group if "u" in key.keys else None) for key in others
        ]
        return [*editing, *looking, *others]

    @property
    def first_number(self) -> int:  # type: ignore[override]
        return self._timeline.first_generation

    @property
    def frames_a_step(self) -> int:  # type: ignore[override]
        return self._pace.step

    @property
    def uses_hover(self) -> bool:  # type: ignore[override]
        return self._editor.mode is EditorMode.STAMPING

    def on_mouse(self, controls: Controls, mouse: Mouse) -> None:
        self._editor.on_mouse(controls, mouse)

    def on_paste(self, controls: Controls, text: str) -> None:
        stamp, rule, notes = read_paste(text, self._commands.rule_folders)
        self._editor.paste(controls, stamp)
        message = "; ".join([f"pasted {len(stamp.xs):,} cells", *notes])
        advice = stamp.obstacle(self._timeline.world, rule) or "enter or a click places them"
        controls.say(f"{message}; {advice}")
        if rule:
            self._commands.offer_rule(controls, rule, message)

    def has_unsaved_work(self) -> bool:
        return self._saver.has_unsaved_work()

    def rescue_work(self, stem: Path) -> Path | None:
        """Save the world at the last unsaved edit, and return the path, or None if all is saved.

        The file is `stem` with `.rle`, or with `.mc` if the pattern is too large for RLE.
        """
        if not self.has_unsaved_work():
            return None
        with suppress(Exception):  # seeking may have caused the crash; fall back to this frame
            if edit := self._saver.bring_back_unsaved():
                self.seek(edit.frame)
        path = stem.with_suffix(".rle")
        try:
            finish(self._saver.saving(path))
        except InputError:  # too large for RLE
            path = stem.with_suffix(".mc")
            finish(self._saver.saving(path))
        return path

    def animation(self, launch: Launch) -> Animation | None:
        if not launch.options.cell_size:
            return None
        seek_start(self, launch.options.at)
        return cell_gif(self._subject(), launch)

    def report(self) -> Report:
        return present(self._timeline)

    def _switch_look(self, _controls: Controls, _key: str) -> None:
        self._glows = not self._glows

    def _subject(self) -> Subject:
        """Return the world and frame to animate in a GIF of the cells alone."""
        timeline = self._timeline
        edit = timeline.last_edit
        return Subject(
            timeline.world,
            timeline.frame,
            first=timeline.world_of(edit),
            age=timeline.frame - edit.frame,
            step=self._pace.step,
        )

    def _saving_gif(self, path: Path, fps: float) -> Work[str]:
        box = self._editor.selection
        alone = self._editor.selected_world()
        selection = Selection(box, alone) if box and alone else None
        return saving_gif(self._subject(), selection, path, fps)

    def _placed_grid(self, controls: Controls) -> PlacedGrid:
        return PlacedGrid(camera_target_of(self._timeline), Box(0, 0, *controls.size))
