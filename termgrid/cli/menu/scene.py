"""The scenes side by side, the files of one of them, and a preview of one of those."""

from collections.abc import Sequence

from termgrid.cli.menu.choice import Choice
from termgrid.cli.registry import Entry, look_up, scene_names
from termgrid.files.source import Sample
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import REST, inset, middle, rows
from termgrid.graphics.style import BOLD, FAINT, PLAIN, Style
from termgrid.graphics.text import padded, width_of
from termgrid.graphics.widgets import draw_line, draw_list
from termgrid.scene import DIRECTIONS, Binding, Controls, Scene

_CHOSEN = Style(Color.BLUE, bold=True, reverse=True)
_HEADER_ROWS = 2
_ROOMY_PREVIEW = 28
_FEWEST_ROWS = 5


class Menu(Scene):
    """A scene is imported only when its turn comes."""

    def __init__(self) -> None:
        self._names = scene_names()
        self.choice = Choice(look_up(self._names[0]), 0)
        self.wants_to_play = False

    def seek(self, frame: int) -> None:
        self.choice.seek(frame)

    def draw(self, canvas: Canvas) -> None:
        entry = self.choice.entry
        spare = canvas.height - _HEADER_ROWS - 1 - _ROOMY_PREVIEW
        listed = max(min(spare, len(entry.samples)), _FEWEST_ROWS)
        top, preview = rows(canvas, _HEADER_ROWS + listed + 1, REST)
        tabs, summary, files, count = rows(inset(middle(top, width=80)), 1, 1, listed, 1)
        self._draw_tabs(tabs)
        summary.text(0, 0, entry.summary if entry.scene else "", PLAIN)
        draw_list(files, entry.samples, self.choice.index, self._draw_file)
        if len(entry.samples) > listed:
            count.text(2, 0, f"({self.choice.index + 1} of {len(entry.samples)})", FAINT)
        self.choice.draw(preview)

    def status(self) -> Sequence[str]:
        return ["arrows choose, enter plays, q quits"]

    def bindings(self) -> Sequence[Binding]:
        return [
            Binding(("up", "down", "k", "j"), "choose a file", self._move),
            Binding(("left", "right", "h", "l", "tab"), "choose a scene", self._move),
            Binding(("enter",), "play; q comes back", self._play),
        ]

    def _draw_tabs(self, canvas: Canvas) -> None:
        chosen = self._names.index(self.choice.entry.name)
        labels = [f"[{name}]" if n == chosen else f" {name} " for n, name in enumerate(self._names)]
        tabs = canvas.region(canvas.text(0, 0, "termgrid  ", BOLD), 0, canvas.width, 1)
        x = min(0, tabs.width - len(" ".join(labels[: chosen + 1])))
        for n, label in enumerate(labels):
            x = tabs.text(x, 0, label, _CHOSEN if n == chosen else PLAIN) + 1

    def _draw_file(self, row: Canvas, sample: Sample) -> None:
        samples = self.choice.entry.samples
        is_chosen = sample is samples[self.choice.index]
        name = padded(sample.name, max(width_of(each.name) for each in samples))
        label = (f"> {name} ", _CHOSEN) if is_chosen else (f"  {name} ", PLAIN)
        draw_line(row, [label, (f" {sample.description}", PLAIN if is_chosen else FAINT)])

    def _move(self, controls: Controls, key: str) -> None:
        """Past a scene's last file comes the next scene."""
        entry, (right, down) = self.choice.entry, DIRECTIONS.get(key, (1, 0))
        index = self.choice.index + down
        if right or not 0 <= index < len(entry.samples):
            entry = self._neighbour(entry, right or down)
            index = max(len(entry.samples) - 1, 0) if down < 0 else 0
        self.choice = Choice(entry, index)
        controls.go_to(0)

    def _neighbour(self, entry: Entry, direction: int) -> Entry:
        return look_up(self._names[(self._names.index(entry.name) + direction) % len(self._names)])

    def _play(self, controls: Controls, _key: str) -> None:
        self.wants_to_play = True
        controls.quit()
