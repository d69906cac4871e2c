"""The camera, which selects the visible part of a grid. Playback and resizing do not change it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from termgrid.base import Box, Cell, ceil_div
from termgrid.graphics.glyphs import (
    PIXELS,
    GlyphChoice,
    Glyphs,
    GridGlyphs,
)
from termgrid.graphics.viewport import (
    CLOSEST_LEVEL,
    CLOSEST_OVERVIEW,
    OCTAVE,
    Size,
    Viewport,
    Zoom,
    fitting_zoom,
)

_MIN_ROWS_FOR_BORDER = 8  # rows; in fewer, the border and its labels are dropped to show more cells


class CameraTarget(NamedTuple):
    """Describes a grid to the camera: its default view, the areas to fit or follow, zoom options.

    The areas are given as callbacks, so that they are computed only when needed.
    """

    overview: Box  # the default view, until the user moves the camera
    is_bounded: bool  # whether the overview covers the whole grid
    to_fit: Callable[[], Box | None]
    to_follow: Callable[[], Box | None]
    may_fold: bool = False  # whether a slightly too tall grid may merge rows to fit
    closest: int = CLOSEST_OVERVIEW  # the maximum zoom level of the overview
    to_fit_first: Callable[[], Box | None] | None = None  # the main part; a second fit shows all
    is_text: bool = False  # see `Zoom`
    focus: Cell | None = None  # for a terminal screen: crop around this cell, and never zoom
    is_always_close: bool = False  # whether `auto` uses ASCII at every zoom
    is_hexagonal: bool = False
    crop_around: Callable[[], Cell] | None = None  # if set, the overview is cropped and not shrunk

    def zoom(self, glyphs: GlyphChoice, level: int, char_size: Size) -> Zoom:
        if glyphs is PIXELS:
            return Zoom(glyphs, level, self.is_text, char_size, self.is_hexagonal)
        return Zoom(glyphs, level, self.is_text)

    def fitting(self, box: Box, size: Size, glyphs: GridGlyphs, closest: int) -> Zoom:
        """Return the closest zoom, up to level `closest`, at which `box` fits in `size`."""

        def fitted(glyph_set: GlyphChoice) -> Zoom:
            is_pixels = glyph_set is PIXELS
            zoom = self.zoom(glyph_set, CLOSEST_LEVEL if is_pixels else closest, glyphs.char_size)
            room = _room_for(zoom, size) if self.is_bounded else size
            return fitting_zoom(zoom, _drawn_box(box, zoom).size, room)

        close = fitted(glyphs.close)
        return close if close.has_whole_characters or self.is_always_close else fitted(glyphs.far)

    def adapted(self, zoom: Zoom, size: Size, glyphs: GridGlyphs) -> Zoom:
        """Return a zoom of about the same scale as `zoom`, in the glyph set that suits that scale.

        That is `glyphs.close` if each cell has a whole character, and `glyphs.far` if cells share
        one.
        """
        is_close = zoom.has_whole_characters and not zoom.is_hexagonal
        wanted = glyphs.close if is_close or self.is_always_close else glyphs.far
        if wanted is zoom.glyphs:
            return self.zoom(wanted, zoom.level, glyphs.char_size)
        closest = self.zoom(wanted, CLOSEST_LEVEL, glyphs.char_size)
        other = fitting_zoom(closest, zoom.cells_in(*size), size)
        return other.with_whole_characters() if is_close else other


class Camera(NamedTuple):
    """The zoom and the centre cell that the user has chosen for viewing a grid.

    If either is None, it is taken from the grid's default view.
    """

    zoom: Zoom | None = None
    center: Cell | None = None
    follows: bool = False
    keeps_cells_apart: bool = False  # whether to crop the overview instead of merging cells

    def viewport(self, target: CameraTarget, size: Size, glyphs: GridGlyphs) -> Viewport:
        """Return which cells of the grid `target` show, and at what zoom, in `size` characters."""
        followed = target.to_follow() if self.follows else None
        if target.focus:
            center = followed.center if followed else self.center
            return _cropped(target.overview, target.focus, center, size)
        center = followed.center if followed else (self.center or target.overview.center)
        if self.zoom:
            zoom = target.adapted(self.zoom, size, glyphs)
        elif target.crop_around:
            zoom = target.zoom(glyphs.close, 1, glyphs.char_size)
            center = _cropped(target.overview, target.crop_around(), None, room_in(size)).center
        else:
            room = size if target.is_bounded else room_in(size)
            zoom = target.fitting(target.overview, room, glyphs, target.closest)
            if target.may_fold and (folded := _folded(target.overview, size, zoom.glyphs)):
                return folded
            if self.keeps_cells_apart and not zoom.has_whole_characters:
                zoom = target.zoom(glyphs.close, 0, glyphs.char_size).with_whole_characters()
        return _viewport(zoom, center, _drawn_box(target.overview, zoom), target.is_bounded, size)


class PlacedGrid(NamedTuple):
    """A grid, and the part of the whole canvas that it is drawn in."""

    target: CameraTarget
    stage: Box
    glyphs: GridGlyphs | None = None  # overrides the user's glyph sets


class CameraLink:
    """Gives the user's pan and zoom to a scene as it draws, and records the grids that it draws.

    It is attached to the canvas. The player reads the record to pan, zoom and report the scale.
    """

    def __init__(
        self, glyphs: GridGlyphs, camera: Camera | None = None, active_grid: int = 0
    ) -> None:
        self.glyphs = glyphs
        self.grids: list[PlacedGrid] = []
        self.viewports: list[Viewport] = []
        self.rows_covered = 0  # rows of the scene hidden by a temporary message or a prompt
        self.wants_pixels = False  # whether a grid would use pixels if they were available
        self._camera = camera
        self._active_grid = active_grid  # the index of the grid that the camera controls

    def look_at(self, grid: PlacedGrid) -> Viewport:
        """Record that `grid` is being drawn, and return the view to draw it in."""
        camera = self._camera if len(self.grids) == self._active_grid else None
        self.grids.append(grid)
        self.viewports.append(self.view(camera or Camera(), grid))
        return self.viewports[-1]

    def view(self, camera: Camera, grid: PlacedGrid) -> Viewport:
        """Return the visible cells and the zoom for `grid` as seen by `camera`.

        Unlike `look_at`, it does not record the grid, so it suits a scene with a camera of its own.
        """
        glyphs = grid.glyphs or self.glyphs
        viewport = camera.viewport(grid.target, grid.stage.size, glyphs)
        is_coarse = not (viewport.zoom.has_whole_characters or grid.target.is_always_close)
        self.wants_pixels |= glyphs.wants_pixels and is_coarse
        return viewport


def _drawn_box(box: Box, zoom: Zoom) -> Box:
    """Return a box of cells widened on both sides if the cells are hexagons, or else unchanged.

    Each row of hexagons is offset by half a cell, so the box is drawn as a wider parallelogram.
    """
    margin = ceil_div(box.height, 4) if zoom.is_hexagonal else 0
    return box._replace(left=box.left - margin, width=box.width + 2 * margin)


def _room_for(zoom: Zoom, size: Size) -> Size:
    """Return the columns and rows, out of `size`, that a grid may fill at this zoom.

    A grid drawn as a pixel image gets two rows fewer, as the image may spill into the border.
    """
    width, height = size
    return width, max(height - 2, 1) if zoom.glyphs is PIXELS else height


def room_in(size: Size) -> Size:
    """Return the columns and rows of `size` that are left inside a top and a bottom border.

    An area that is too short for borders is returned whole.
    """
    width, height = size
    return width, height - 2 if height >= _MIN_ROWS_FOR_BORDER else height


def with_margin(box: Box) -> Box:
    """Return `box` with a margin on every side, for movement and for rounding when zoomed out."""
    across, down = box.width // 14 + 1, box.height // 14 + 1
    return Box(box.left - across, box.top - down, box.width + 2 * across, box.height + 2 * down)


def _cropped(whole: Box, focus: Cell, center: Cell | None, size: Size) -> Viewport:
    """Return a cropped view with one character for each cell.

    The view is centred on `center` if that is given, and otherwise scrolled to include `focus`.
    """

    def start(axis: int) -> int:
        room = size[axis]
        if center:
            wanted = center[axis] - room // 2
        else:  # scroll by half a window, so that small moves of the focus do not scroll
            stride = max(room // 2, 1)
            wanted = ceil_div(focus[axis] + 1 - room, stride) * stride
        return max(min(wanted, whole.size[axis] - room), 0)

    seen = Box(start(0), start(1), *size)
    zoom = Zoom(Glyphs.ASCII, 1, is_text=True)
    return Viewport(zoom, Box(0, 0, *size), seen.left, seen.top, seen, seen.center)


@lru_cache(maxsize=16)
def _folded(whole: Box, size: Size, glyphs: GlyphChoice) -> Viewport | None:
    """Return an ASCII view that fits a slightly too tall grid by merging its outermost rows.

    Return None if the glyphs are not ASCII, or the grid is too wide, far too tall, or already fits.
    """
    width, height = size
    folds = whole.height - height
    if glyphs is not Glyphs.ASCII or not 0 < folds <= height // 3 or whole.width > width:
        return None
    zoom = fitting_zoom(Zoom(glyphs, CLOSEST_OVERVIEW), whole.size, (width, whole.height))
    columns, _ = zoom.chars_for(*whole.size)
    area = Box((width - columns) // 2, 0, columns, height)
    return Viewport(zoom, area, whole.left, whole.top, whole, whole.center, folds)


@lru_cache(maxsize=16)
def _viewport(zoom: Zoom, center: Cell, overview: Box, is_bounded: bool, size: Size) -> Viewport:
    """Return a view around `center`, clamped to stay within a bounded grid."""
    width, height = size
    columns, rows = room_in(size)
    if is_bounded:
        # The camera may have been set on a larger grid.
        farthest = fitting_zoom(zoom._replace(level=0), overview.size, _room_for(zoom, size))
        if zoom.level < farthest.level:
            zoom = farthest
        whole_columns, whole_rows = zoom.chars_for(*overview.size)
        columns = min(width, whole_columns)
        if whole_rows <= _room_for(zoom, size)[1]:
            rows = whole_rows
    across, down = (max(cells, 1) for cells in zoom.cells_in(columns, rows))
    left, top = center[0] - across // 2, center[1] - down // 2
    blocks = zoom.blocks_in(columns, rows)
    if is_bounded:
        left = _within(left, overview.left, overview.width - across, zoom)
        top = _within(top, overview.top, overview.height - down, zoom)
        across, down = min(across, overview.width), min(down, overview.height)
        blocks = min(blocks[0], overview.width), min(blocks[1], overview.height)
    area = Box((width - columns) // 2, (height - rows) // 2, columns, rows)
    shown = Box(left, top, across, down)
    return Viewport(zoom, area, left, top, _with_slant(Box(left, top, *blocks), zoom), shown.center)


def _with_slant(blocks: Box, zoom: Zoom) -> Box:
    """Return the visible box of a grid, widened on both sides if the cells are hexagons.

    Each row of hexagons is offset by half a cell, so extra columns come into view.
    """
    if not zoom.is_hexagonal:
        return blocks
    margin = ceil_div(blocks.height // 4 + OCTAVE, zoom.quarter_blocks) * zoom.quarter_blocks
    left = blocks.left - (margin << zoom.shrink)
    return Box(left, blocks.top, blocks.width + 2 * margin, blocks.height)


def _within(start: int, grid_start: int, cells_unseen: int, zoom: Zoom) -> int:
    """Clamp a view's left or top coordinate, `start`, so that the view stays within the grid.

    The grid begins at `grid_start`, and is `cells_unseen` cells longer than the view. Zoomed out,
    the offset is rounded up to a multiple of the power of two by which cells are merged.
    """
    offset = max(0, min(start - grid_start, cells_unseen))
    block = 1 << zoom.shrink
    return grid_start + ceil_div(offset, block) * block
