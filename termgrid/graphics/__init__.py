"""Drawing into memory: a canvas of styled characters, and grids of cells upon it."""
