"""Paletted images: building them from RGB, stacking them, and reducing their colours."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termgrid.base.arrays import Array
from termgrid.graphics.color import RGB, rgb_of

# An image cannot use the terminal's colours, which are unknown, so it has its own.
PAPER: RGB = (16, 18, 28)
DEFAULT_INK: RGB = (216, 216, 216)
_BITS_KEPT = 6  # bits per channel, when quantizing an RGB picture


class Image(NamedTuple):
    """Indices into a palette, by row and column. Index 0 is the background."""

    indices: Array
    palette: Array  # red, green and blue for each index

    @classmethod
    def of_rgb(cls, rgb: Array) -> "Image":
        """Make an image from red, green and blue on the last axis. NaN is background."""
        is_set = ~np.isnan(rgb[..., 0])
        colors = np.nan_to_num(rgb).clip(0, 255).astype(np.uint8)
        red, green, blue = np.moveaxis(colors.astype(np.int32) >> 8 - _BITS_KEPT, -1, 0)
        keys = ((red << _BITS_KEPT | green) << _BITS_KEPT | blue) * is_set + is_set
        is_used = np.zeros(8**_BITS_KEPT + 1, bool)
        is_used[keys] = is_used[0] = True
        indices = (is_used.cumsum(dtype=np.uint32) - 1)[keys]
        palette = np.empty((np.count_nonzero(is_used), 3), np.uint8)
        palette[indices] = colors
        palette[0] = PAPER
        return cls(indices, palette)

    def covered_by(self, top: "Image") -> "Image":
        """Composite `top`, of the same size, over this image. Its background is transparent."""
        palette = np.vstack([self.palette, top.palette[1:]])
        above = top.indices.astype(np.min_scalar_type(len(palette))) + (len(self.palette) - 1)
        return Image(np.where(top.indices > 0, above, self.indices), palette)

    def tinted(self, mask: Array, color: RGB, share: float) -> "Image":
        """Return the image with `color` blended into the pixels of `mask`, at opacity `share`."""
        count = len(self.palette)
        mixed = self.palette * (1 - share) + np.multiply(color, share)
        offsets = mask * np.array(count, np.min_scalar_type(2 * count))
        return Image(self.indices + offsets, np.vstack([self.palette, mixed.astype(np.uint8)]))

    def with_at_most(self, colors: int) -> "Image":
        """Quantize the image to at most `colors` colours, up to 256, with one-byte indices.

        Colours are grouped in ever larger RGB cubes, and each group gets its pixels' mean colour.
        """
        if len(self.palette) <= colors:
            return self._replace(indices=self.indices.astype(np.uint8, copy=False))
        counts = np.bincount(self.indices.ravel(), minlength=len(self.palette))
        used = np.flatnonzero(counts[1:]) + 1
        groups = _color_groups(self.palette[used], colors - 1)
        weights = counts[used]
        sums = [np.bincount(groups, channel * weights) for channel in self.palette[used].T]
        means = np.transpose(sums) / np.bincount(groups, weights)[:, None]
        table = np.zeros(len(self.palette), np.uint8)
        table[used] = groups + 1
        palette = np.vstack([self.palette[0], means.round()]).astype(np.uint8)
        return Image(table.take(self.indices), palette)


@lru_cache(maxsize=16)
def palette_of(codes: tuple[int, ...]) -> Array:
    """Return an array of RGB rows: the image background colour, then one for each colour code."""
    colors = np.array(codes, np.int64)
    inks = np.where(colors[:, None] > 0, rgb_of(colors), DEFAULT_INK)
    return np.vstack([PAPER, inks]).astype(np.uint8)


def _color_groups(colors: Array, most: int) -> Array:
    """Return each colour's group, using the smallest RGB cubes that give at most `most` groups."""
    side = 1
    while True:
        cubes = colors.astype(np.int32) // side @ [1 << 16, 1 << 8, 1]
        distinct, groups = np.unique(cubes, return_inverse=True)
        if len(distinct) <= most:
            return groups
        side += 1 + side // 4
