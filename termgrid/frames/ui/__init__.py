"""The terminal UI for another program's frames. The model does not import this package."""
