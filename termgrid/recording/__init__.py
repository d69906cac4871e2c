"""Writing a scene to a file, with no terminal and as fast as it can be drawn."""
