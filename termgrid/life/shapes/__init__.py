"""Sets of live cells of any extent, as immutable quadtrees."""
