"""One menu item: opening it, previewing it, and catching its errors so the menu keeps running."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from termgrid.base import InputError
from termgrid.base.errors import describe_crash, with_notes
from termgrid.cli.options import parse_options
from termgrid.cli.registry import Entry
from termgrid.graphics.canvas import Canvas
from termgrid.player.modes import NOTICE
from termgrid.player.playback import Moment
from termgrid.scene import Launch, Scene, glides

_END_HOLD_SECONDS = 2


class Item(NamedTuple):
    """A menu item: a scene, and the arguments to open it with."""

    entry: Entry
    name: str
    description: str
    arguments: Sequence[str] = ()
    heading: str = ""  # of the group that it is listed under
    options: Namespace | None = None  # if given, the only argument is the input
    is_listed: bool = True  # if false, the item shows only when it matches the filter


def items_of(entry: Entry) -> list[Item]:
    """Return the menu items for one installed scene: its example files and preset command lines.

    A scene that has none gets a single item, which runs it without arguments.
    """
    items = []
    if entry.scene and entry.scene.input_help:
        for sample in entry.samples:
            if sample.is_in_menu:
                items.append(Item(entry, sample.name, sample.description, [str(sample.path)]))
    if entry.scene:
        for name, description, arguments in entry.scene.menu_extras:
            items.append(Item(entry, name, description, arguments.split()))
        listed = {item.name for item in items}
        for name, description in entry.scene.unlisted_inputs():
            if name not in listed:
                items.append(Item(entry, name, description, [name], is_listed=False))
    items = items or [Item(entry, entry.name, entry.summary if entry.scene else "")]
    return [item._replace(heading=entry.name.capitalize()) for item in items]


class Choice:
    """The selected menu item and its preview. If the preview failed, `failure` says why."""

    _opens_at_once = True  # otherwise `seek` must open the preview

    def __init__(self, item: Item) -> None:
        self.item = item
        self.failure = ""
        self._preview: Scene | None = None
        self._moment = Moment()
        if self._opens_at_once:
            with self.guarded():
                self._preview, _ = self.open(is_preview=True)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Catch any error that the scene raises in the block; store its message in `failure`."""
        try:
            yield
        except InputError as error:
            self.failure = with_notes(str(error), error)
        except (Exception, SystemExit) as error:
            crash = f"{self.item.entry.name} crashed: {describe_crash(error)}"
            self.failure = with_notes(crash, error)

    def open(self, is_preview: bool = False) -> tuple[Scene, Launch]:
        name, scene_class, summary, samples = self.item.entry
        arguments = self.item.arguments
        if scene_class is None:
            raise InputError(summary)
        if scene_class.input_help and not arguments:
            raise InputError(f"this scene needs an input: run `termgrid {name} FILE`")
        if self.item.options:
            options = Namespace(**{**vars(self.item.options), "input": arguments[0]})
        else:
            options = parse_options(name, scene_class, arguments)
        launch = Launch(options, samples, animated=True)
        launch.is_preview = is_preview
        scene = scene_class.open(launch)
        if not isinstance(scene, Scene):
            raise InputError(f"this scene has nothing to animate: run `termgrid {name}`")
        return scene, launch

    def seek(self, seconds: float) -> None:
        """Show the frame that the preview reaches after `seconds` at the scene's own frame rate.

        A scene that ends holds its last frame briefly, and then starts again.
        """
        if (preview := self._preview) and not self.failure:
            with self.guarded():
                frames = seconds * preview.fps
                if preview.length is not None:
                    lap = preview.length + _END_HOLD_SECONDS * preview.fps
                    frames = min(frames % lap, preview.length)
                frame, fraction = divmod(round(frames, 6), 1)
                self._moment = Moment(fraction if glides(preview) else 0)
                preview.seek(int(frame))

    def draw(self, canvas: Canvas) -> None:
        if self._preview and not self.failure and canvas.height and canvas.width:
            with self.guarded():
                self._moment.draw(self._preview, canvas)
        if self.failure:
            canvas.fill()
            canvas.paragraph(1, self.failure, NOTICE)
