"""An animation in pixels, which a scene may offer to a GIF in place of its characters."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termgrid.graphics.color import RGB

Pixels = NDArray[np.uint8]  # places in a palette, indexed [y, x]


class Animation(NamedTuple):
    palette: Sequence[RGB]
    frames: range
    pictures: Callable[[range], Iterable[Pixels]]  # of those frames, all of one size
