"""Loading Life's core: compiled if possible, and otherwise as plain Python."""

import os
import warnings
from collections.abc import Callable, Hashable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from termgrid.base.streams import print_message

if TYPE_CHECKING:
    from termgrid.life.core.native import exports

Keys = NDArray[np.int64]


class Core(Hashable, Protocol):
    """Protocol for the module of cell-stepping routines, whether compiled or plain Python."""

    __name__: str
    AgingStepper: "type[exports.AgingStepper]"
    CellStepper: "type[exports.CellStepper]"
    HashLife: "type[exports.HashLife]"
    Quadtree: "type[exports.Quadtree]"
    Axis: "type[exports.Axis]"
    RangeRule: "type[exports.RangeRule]"
    RangeStepper: "type[exports.RangeStepper]"
    RunningSums: "type[exports.RunningSums]"
    WordStepper: "type[exports.WordStepper]"
    clumps_of: "Callable[[Keys, Keys], list[tuple[int, int, bytes]]]"
    live_keys: "Callable[[exports.Quadtree, int, int, int, int], Keys]"
    meets_another: Callable[[memoryview, int], bool]
    united: Callable[[int, memoryview, memoryview], NDArray[np.int64]]


@cache
def load_core() -> Core:
    """Return the extension module, unless it was not built or `TERMGRID_PURE` is set."""
    is_wanted = os.environ.get("TERMGRID_PURE", "") in ("", "0")
    module = _extension() if is_wanted else None
    return cast(Core, module or import_module(f"{__package__}.native.exports"))


def is_compiled() -> bool:
    return load_core().__name__.endswith("._native")


def _extension() -> ModuleType | None:
    try:
        with warnings.catch_warnings():
            # Nodes are shared without locks, so a free-threaded Python has to turn its GIL back on.
            warnings.filterwarnings("ignore", "The global interpreter lock", RuntimeWarning)
            return import_module(f"{__package__}._native")
    except ModuleNotFoundError:
        return None
    except ImportError as error:
        print_message(
            f"Life's compiled core cannot be loaded, so it runs uncompiled, and slower: {error}"
        )
        return None
