"""The sizes that the core shares with the code that reads its arrays."""

from typing import Final

from termgrid.life.core.native.prelude import Index, Word

TILE_LEVEL: Final[Index] = 4  # a node of level N is 2**N cells a side
TILE_SIDE: Final[Index] = 16
ID_BITS: Final[Index] = 24
ID_MASK: Final[Word] = 0xFFFFFF
KEY_BITS: Final[Index] = 32  # a cell's key is its y shifted by this, plus its x
INFLUENCE: Final[Index] = 2  # cells further apart than this share no neighbour
