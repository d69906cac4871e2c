"""The legend: a frame's layer names, colour ramps and axis directions."""

from collections.abc import Sequence

import numpy as np

from termgrid.base.text import clipped, width_of
from termgrid.frames.picture import SHADES, LayerPicture, PictureKind
from termgrid.frames.points import ROWS
from termgrid.frames.ui.colors import DEFAULT_COLORS, OUTLIER, chosen_color, layer_color, layer_ramp
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.style import BOLD, FAINT, PLAIN, Style
from termgrid.graphics.widgets import Line, Span

_RAMP_WIDTH = 24
_RAMP_WIDTH_OF_A_LAYER = 6
_KINDS_SHOWN = 4
_GAP = "   "


def legend_of(
    pictures: Sequence[LayerPicture], hidden: frozenset[str], canvas: Canvas
) -> list[Line]:
    """Return the legend's lines: none, one, or two if the axes need a line of their own."""
    all_axes = (picture.layer.axes._replace(is_up=picture.is_flipped) for picture in pictures)
    directions = "; ".join(dict.fromkeys(axes.directions for axes in all_axes if axes != ROWS))
    axes_line: Line = [(directions, FAINT)] if directions else []
    key = _key(pictures, hidden, canvas)
    both = [*key, (_GAP, PLAIN), *axes_line]
    if key and axes_line and sum(width_of(text) for text, _ in both) <= canvas.width:
        return [both]
    return [line for line in (axes_line, key) if line]


def _key(pictures: Sequence[LayerPicture], hidden: frozenset[str], canvas: Canvas) -> Line:
    """Return a legend line with each layer's number, name and colours.

    The line is empty if no layer has a name or a colour ramp.
    """
    if not any(picture.layer.name or picture.kind is PictureKind.RAMP for picture in pictures):
        return []
    line: list[Span] = []
    for number, picture in enumerate(pictures, start=1):
        name = clipped(picture.layer.name, max(canvas.width // len(pictures) - 8, 4))
        if picture.layer.name in hidden:
            line += [(f"{number} {name} (hidden)", FAINT)]
        else:
            if name:
                line += [(f"{number} ", FAINT), (f"{name} ", BOLD)]
            line += _sample(picture, canvas.colorful)
        line += [(_GAP, PLAIN)]
    return line[:-1]


def _sample(picture: LayerPicture, colorful: bool) -> list[Span]:
    """Return a swatch of a layer's colours."""
    if picture.kind is PictureKind.RAMP:
        steps = np.linspace(0, 1, _RAMP_WIDTH_OF_A_LAYER if picture.layer.name else _RAMP_WIDTH)
        colors = layer_ramp(picture, steps).round().astype(int).tolist()
        bar = [(" ", Style(background=each)) for each in colors] if colorful else [(SHADES, PLAIN)]
        low, high = (format(end, "d" if isinstance(end, int) else ".4g") for end in picture.span)
        ramp: list[Span] = [(f"{low} ", PLAIN), *bar, (f" {high}", PLAIN)]
        if picture.outliers() is None:
            return ramp
        swatch = [(" ", PLAIN), (" ", Style(background=OUTLIER))] if colorful else []
        return [*ramp, *swatch, (" outliers ignored", FAINT)]
    if picture.values.dtype == bool:
        color = layer_color(picture)
        return [(picture.mark * 2, Style(color, color))]
    if picture.kind is PictureKind.CELLS:
        kinds = range(min(int(picture.span[1]), _KINDS_SHOWN))
        return [(str(n + 1), Style(chosen_color(picture) or DEFAULT_COLORS[n])) for n in kinds]
    return []
