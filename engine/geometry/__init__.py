"""Exact geometry on a square grid, in integers: distance, rays, cover, walking and areas."""

from .features import Door, Light, Wall
from .grid import Grid, flags_at, has_ray, obstacles_of
from .measure import Cell, Cube, Point

__all__ = ["Cell", "Cube", "Door", "Grid", "Light", "Point", "Wall", "flags_at", "has_ray", "obstacles_of"]
