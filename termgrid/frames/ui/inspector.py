"""A cursor that shows a cell's coordinates and value, and finds frames where the value changes."""

from collections.abc import Callable, Iterator, Sequence, Set
from itertools import count

from termgrid.base import Cell
from termgrid.frames.feed import Feed
from termgrid.frames.layout import pictures_of
from termgrid.frames.picture import LayerPicture
from termgrid.scene import DIRECTIONS, Binding, Controls, Mouse

_GROUP = "Inspecting"


class Inspector:
    """The cell cursor and its keys."""

    def __init__(
        self,
        feed: Feed,
        go_to: Callable[[Controls, int], None],
        pictures: Callable[[], Sequence[LayerPicture]],
        hidden: Callable[[], Set[str]],
    ) -> None:
        """`pictures` returns the shown frame's pictures, and `hidden` the hidden layers' names."""
        self.cell: Cell | None = None  # in the pictures' box
        self._feed = feed
        self._go_to = go_to
        self._pictures = pictures
        self._hidden = hidden

    def bindings(self) -> list[Binding]:
        if self.cell is None:
            return [Binding(("i",), "inspect a cell, or click", self._begin, is_basic=True)]
        return [
            Binding(tuple(DIRECTIONS), "move the cursor", self._move, _GROUP, is_basic=True),
            Binding(
                ("]", "["), "to its next, last change", self._go_to_change, _GROUP, is_basic=True
            ),
            Binding(("i", "escape"), "put the cursor away", self._end, _GROUP, is_basic=True),
        ]

    def on_mouse(self, controls: Controls, mouse: Mouse) -> None:
        if (camera := controls.grid_camera()) and camera.on_mouse(controls, mouse):
            viewport = camera.viewport(controls)
            if viewport.area.has(mouse.x, mouse.y):
                self._put(controls, viewport.cell_at(mouse.x, mouse.y))

    def description(self) -> str:
        """Return the cursor's coordinates, and the value there in each layer."""
        if self.cell is None:
            return ""
        pictures = self._pictures()
        coordinates = pictures[0].coordinates_of(self.cell)
        places = dict.fromkeys(picture.layer.axes.name_of(coordinates) for picture in pictures)
        values = ((picture.layer.name, picture.value_at(self.cell)) for picture in pictures)
        named = (f"{name} {value or 'nothing'}".lstrip() for name, value in values)
        return f"{' or '.join(places)}: {', '.join(named)}"

    def _begin(self, controls: Controls, _key: str) -> None:
        if camera := controls.grid_camera():
            self._put(controls, camera.viewport(controls).center)

    def _end(self, _controls: Controls, _key: str) -> None:
        self.cell = None

    def _move(self, controls: Controls, key: str) -> None:
        if self.cell and (pictures := self._pictures()):
            box = pictures[0].box
            right, down = DIRECTIONS[key]
            self._put(controls, (self.cell[0] - box.left + right, self.cell[1] - box.top + down))

    def _put(self, controls: Controls, place: Cell) -> None:
        """Put the cursor at a place in the picture, and zoom in until single cells show."""
        box = self._pictures()[0].box
        x = max(min(place[0], box.width - 1), 0)
        y = max(min(place[1], box.height - 1), 0)
        self.cell = box.left + x, box.top + y
        if camera := controls.grid_camera():
            camera.zoom_to_cell(controls, (x, y))

    def _go_to_change(self, controls: Controls, key: str) -> None:
        controls.paused = True
        if self.cell:
            steps = self._seek_change(controls, self.cell, 1 if key == "]" else -1)
            controls.work("looking for a change", steps)

    def _seek_change(self, controls: Controls, cell: Cell, direction: int) -> Iterator[float]:
        """Go to the nearest frame in `direction` (1 or -1) at which the cell gets a new value."""
        feed = self._feed
        is_backward = direction < 0
        first = controls.frame - 1 if is_backward else controls.frame
        values = self._values(first, cell)
        for number in count(first + direction, direction):
            yield from feed.fetch(number)
            if not feed.oldest <= number < feed.count:
                controls.say(f"it does not change {'after' if direction > 0 else 'before'} this")
                return
            if self._values(number, cell) != values:
                self._go_to(controls, number + 1 if is_backward else number)
                return
            yield number / feed.count

    def _values(self, number: int, cell: Cell) -> list[tuple[str, str]]:
        frame = self._feed.frame(number)
        pictures = pictures_of(frame, self._feed.coloring) if frame else []
        shown = (picture for picture in pictures if picture.layer.name not in self._hidden())
        return [(picture.layer.name, picture.value_at(cell)) for picture in shown]
