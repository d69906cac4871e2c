"""Frogger's rules and an exact solver, as a library that needs no terminal."""

from termgrid.frogger.formats import read_moves, read_traffic
from termgrid.frogger.generator import generate_traffic
from termgrid.frogger.journey import Journey
from termgrid.frogger.road import Road
from termgrid.frogger.solver import solve

__all__ = ["Journey", "Road", "generate_traffic", "read_moves", "read_traffic", "solve"]
