"""Frogger's terminal UI. The model does not import this package."""
