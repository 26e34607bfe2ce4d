"""Text, icons, panels and buttons. They take plain data and strings that are already translated."""

from . import palette
from .art import Pixel, draw_icon, emblem, emblem_name, icon
from .boxes import draw_box, draw_chip, draw_heading, draw_panel, draw_row_plate, draw_tooltip
from .buttons import Button, draw_key
from .controls import Controls
from .entry import Entry
from .fonts import BODY, DETAIL, TITLE, Style
from .gauges import draw_die, draw_hp_bar
from .palette import Color
from .prompt import Option, Prompt
from .scrolling import ScrollList, clipped
from .text import Span, Text, draw_text, render_text

__all__ = [
    "BODY",
    "DETAIL",
    "TITLE",
    "Button",
    "Color",
    "Controls",
    "Entry",
    "Option",
    "Pixel",
    "Prompt",
    "ScrollList",
    "Span",
    "Style",
    "Text",
    "clipped",
    "draw_box",
    "draw_chip",
    "draw_die",
    "draw_heading",
    "draw_hp_bar",
    "draw_icon",
    "draw_key",
    "draw_panel",
    "draw_row_plate",
    "draw_text",
    "draw_tooltip",
    "emblem",
    "emblem_name",
    "icon",
    "palette",
    "render_text",
]
