"""The cell that is being edited, kept on the field and in view."""

from termgrid.base import Box, Cell
from termgrid.graphics.camera import Camera
from termgrid.life.timeline import Timeline
from termgrid.player.camera_keys import CameraKeys
from termgrid.scene import DIRECTIONS, Controls, Mouse

LONG_MOVE = 5  # from one line of the grid to the next


class Cursor:
    """Position of the editor on the field. It moves the camera to stay in view."""

    def __init__(self, timeline: Timeline, camera_keys: CameraKeys) -> None:
        self.is_shown = False
        self._cell = 0, 0
        self._timeline = timeline
        self._camera_keys = camera_keys
        self._camera_before = Camera()

    @property
    def cell(self) -> Cell:
        return self.on_field(self._cell)  # the field may have changed

    @cell.setter
    def cell(self, cell: Cell) -> None:
        self._cell = cell

    def on_field(self, cell: Cell) -> Cell:
        """Return the nearest cell to `cell` that is on the field."""
        field = self._timeline.world.field
        return cell if field.is_plane else _nearest_in(field.box, cell)

    def show(self, controls: Controls) -> None:
        """Pause, and if the cursor is hidden, show it in the middle of the view."""
        controls.paused = True
        if not self.is_shown:
            self.is_shown = True
            self._camera_before = self._camera_keys.camera
            self.cell = self._camera_keys.viewport(controls).center
            self.zoom_in(controls)

    def hide(self) -> None:
        """Hide the cursor. On a finite field, restore the view from before editing."""
        self.is_shown = False
        if self._timeline.world.field.is_finite:
            self._camera_keys.camera = self._camera_before

    def move(self, controls: Controls, key: str, wraps: bool) -> None:
        """Move the cursor one cell in the direction of `key`, and keep it in view.

        When zoomed out so that a dot covers several cells, it moves one dot. A capital letter moves
        it `LONG_MOVE` times as far.
        """
        shrink = self._camera_keys.viewport(controls).zoom.shrink
        stride = (LONG_MOVE if key.isupper() else 1) << shrink
        x, y = self.cell
        right, down = DIRECTIONS[key.lower()]
        cell = x + right * stride, y + down * stride
        self.cell = self._timeline.world.field.wrapped(cell) if wraps else cell
        self.keep_in_view(controls)

    def point(self, controls: Controls, mouse: Mouse) -> bool:
        """Move to the visible cell nearest the mouse; return whether it is over the field."""
        viewport = self._camera_keys.viewport(controls)
        self.cell = pointed = viewport.cell_at(*_nearest_in(viewport.area, (mouse.x, mouse.y)))
        return viewport.area.has(mouse.x, mouse.y) and self.cell == pointed

    def is_exact(self, controls: Controls) -> bool:
        """Return whether the mouse can point at a single cell."""
        viewport = self._camera_keys.viewport(controls)
        return viewport.zoom.has_whole_characters and not viewport.folds

    def keep_in_view(self, controls: Controls) -> None:
        self._camera_keys.hold(controls, self.cell)

    def zoom_in(self, controls: Controls) -> None:
        """Zoom in on the cursor until each cell has at least a character to itself."""
        self._camera_keys.hold(controls, self.cell, zooms_in=True)

    def show_all_of(self, controls: Controls, box: Box) -> None:
        """Move the view, and zoom out if need be, until all of `box` that is on the field shows."""
        first = self.on_field((box.left, box.top))
        last = self.on_field((box.right - 1, box.bottom - 1))
        box = Box(*first, 1, 1).union(Box(*last, 1, 1))
        seen = self._camera_keys.viewport(controls).cells
        if box.width > seen.width or box.height > seen.height:
            self._camera_keys.fit(controls, box)
        self._camera_keys.hold(controls, first)
        self._camera_keys.hold(controls, last)


def _nearest_in(box: Box, cell: Cell) -> Cell:
    x, y = cell
    return min(max(x, box.left), box.right - 1), min(max(y, box.top), box.bottom - 1)
