"""What a core does, and which of the two runs."""

import os
import warnings
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Protocol

from termgrid.life.core.fields import Words
from termgrid.life.core.nodes import Cells, Node
from termgrid.life.core.pure import PureCore
from termgrid.life.rules.tree import Tree


class Core(Protocol):
    """A core steps finite fields, and on the plane it makes nodes and finds their futures."""

    @staticmethod
    def step_words(circuit: bytes, words: Words, result: Words, /) -> None:
        """Step a field that is laid out as in `engines/words.py`. The result's rim is rubbish."""

    @staticmethod
    def fill_rim(words: Words, width: int, wrap: bool, /) -> int:
        """Make such a field ready to step, in place, and return this core's hash of it."""

    @staticmethod
    def step_cells(tree: Tree, cells: Cells, result: Cells, /) -> None:
        """Step each cell but the outermost. No cell may have a state that the tree lacks."""

    def leaf(self, bits: int, /) -> Node: ...

    def join(self, nw: Node, ne: Node, sw: Node, se: Node, /) -> Node: ...

    def set_rule(self, even: bytes, odd: bytes, tree: Tree | None, /) -> None:
        """Set the plane's rule: the tree, or else the circuits for even and odd generations."""

    def future(self, node: Node, power: int, phase: int, /) -> Node | None:
        """Return its middle, 2**power generations on, or None if a few milliseconds are too few.

        `phase` is 1 only for a single step from an odd generation, if the two circuits differ.
        """

    def bytes_used(self) -> int: ...

    def drop_memo(self) -> None:
        """Start to forget the memo. Later calls of `future` each drop a part of it."""

    def is_dropping(self) -> bool: ...


def core_class() -> type[Core]:
    """Return the compiled core, if it was built and is wanted, or else its twin."""
    is_wanted = os.environ.get("TERMGRID_PURE", "") in ("", "0")
    return (is_wanted and _compiled_core()) or PureCore


@cache
def _compiled_core() -> type[Core] | None:
    with suppress(ImportError), warnings.catch_warnings():
        # Nodes are shared without locks, so a free-threaded Python has to turn its GIL back on.
        warnings.filterwarnings("ignore", "The global interpreter lock", RuntimeWarning)
        compiled: type[Core] = import_module(f"{__package__}._core").Core
        return compiled
    return None
