"""Exact geometry on a square grid, in integers: distance, rays, cover, walking and areas."""

from .features import Door, Light, Wall
from .grid import Grid
from .measure import Cell, Cube, Point

__all__ = ["Cell", "Cube", "Door", "Grid", "Light", "Point", "Wall"]
