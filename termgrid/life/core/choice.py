"""Loading Life's core: compiled if possible, and otherwise as plain Python."""

import os
import warnings
from collections.abc import Hashable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Protocol, cast

from termgrid.base.streams import tell

if TYPE_CHECKING:
    from termgrid.life.core.native import exports


class Core(Hashable, Protocol):
    """The names that the core exports."""

    AgingStepper: "type[exports.AgingStepper]"
    CellStepper: "type[exports.CellStepper]"
    HashLife: "type[exports.HashLife]"
    Quadtree: "type[exports.Quadtree]"
    WordStepper: "type[exports.WordStepper]"


def load_core() -> Core:
    return cast(Core, compiled_module() or import_module(f"{__package__}.native.exports"))


def compiled_module() -> ModuleType | None:
    """Return the extension module, if it was built and `TERMGRID_PURE` is not set."""
    return _imported() if os.environ.get("TERMGRID_PURE", "") in ("", "0") else None


@cache
def _imported() -> ModuleType | None:
    try:
        with warnings.catch_warnings():
            # Nodes are shared without locks, so a free-threaded Python has to turn its GIL back on.
            warnings.filterwarnings("ignore", "The global interpreter lock", RuntimeWarning)
            return import_module(f"{__package__}._native")
    except ModuleNotFoundError:
        return None
    except ImportError as error:
        tell(f"Life's compiled core cannot be loaded, so it runs uncompiled, and slower: {error}")
        return None
