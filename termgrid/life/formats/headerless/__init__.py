"""Heuristic parsers for grids and coordinate lists that have no header."""
