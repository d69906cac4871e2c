"""The sizes that the core shares with the code that reads its arrays."""

from typing import Final

from termgrid.life.core.native.prelude import Index, Word

TILE_LEVEL: Final[Index] = 4  # a node of level N is 2**N cells a side
TILE_SIDE: Final[Index] = 16
ID_BITS: Final[Index] = 24
ID_MASK: Final[Word] = 0xFFFFFF
