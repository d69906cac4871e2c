"""The cores that step cells, in C and in its Python twin, and the quadtree nodes that they make."""
