"""A pixel animation, which a scene may supply for GIF recording instead of its characters."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.color import RGB

Pixels = NDArray[np.uint8]  # palette indices, indexed [y, x]


class Animation(NamedTuple):
    """A palette, the frames to record, and a function that renders any range of frames."""

    palette: Sequence[RGB]
    frames: range
    pictures: Callable[[range], Iterable[Pixels]]  # one for each frame, all of one size
