"""Guessing what a person meant by a grid or a list of cells that has no header."""
