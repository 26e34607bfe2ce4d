"""The map, its tokens and its overlays. Draw the board, then areas and paths, then tokens, then labels."""

from .areas import draw_cells, draw_gaze, draw_goal, draw_move_range, draw_rim, draw_spell_area
from .board import Board
from .camera import Camera
from .decor import Decor
from .markers import draw_direction, draw_last_known, draw_presence
from .pointers import (
    draw_brackets,
    draw_label,
    draw_missile,
    draw_path,
    draw_rising_text,
    draw_target_line,
    draw_threat,
)
from .tokens import Badge, Token, draw_badge, draw_phantom, draw_portrait, draw_token
from .zones import draw_heat, draw_zone

__all__ = [
    "Badge",
    "Board",
    "Camera",
    "Decor",
    "Token",
    "draw_badge",
    "draw_brackets",
    "draw_cells",
    "draw_direction",
    "draw_gaze",
    "draw_goal",
    "draw_heat",
    "draw_label",
    "draw_last_known",
    "draw_missile",
    "draw_move_range",
    "draw_path",
    "draw_phantom",
    "draw_portrait",
    "draw_presence",
    "draw_rim",
    "draw_rising_text",
    "draw_spell_area",
    "draw_target_line",
    "draw_threat",
    "draw_token",
    "draw_zone",
]
