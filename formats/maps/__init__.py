"""Maps in and out: a module per format behind `read_map`, and what `stonegaze import` makes of one."""

from .detection import looks_like_a_map
from .native import MapData, write_map
from .previews import preview
from .reading import read_map
from .summary import map_summary

__all__ = ["MapData", "looks_like_a_map", "map_summary", "preview", "read_map", "write_map"]
