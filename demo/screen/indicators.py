"""The top right of the field: the light and the wind, and the height of the next move."""

from collections.abc import Iterator
from functools import partial
from math import atan2, degrees

import pygame
from pygame import Rect, Surface

from ..game.orders import Orders
from ..widgets import Button, Color, draw_chip, icon
from ..widgets.controls import Controls
from ..widgets.palette import ALLY, CLEAR, GOLD, SECONDARY, TEXT

_LIGHTS = {"bright": ("sun", GOLD), "shadowy": ("dusk", TEXT), "moonlight": ("moon", TEXT), "dark": ("dark", SECONDARY)}
_PITCH = 26


def draw_indicators(surface: Surface, field: Rect, orders: Orders, controls: Controls) -> None:
    right, y, say = field.right - 4, field.top + 38, orders.words
    for text, sign, color in _surroundings(orders):
        draw_chip(surface, text, (right, y), color, icon=sign, anchor="topright")
        y += _PITCH
    if wind := orders.match.playback.scene.environment.wind:
        text = say("air.wind", force=say(f"air.{wind.force}"), bearing=say.bearing(wind.toward))
        chip = draw_chip(surface, text, (right, y), CLEAR, anchor="topright")
        arrow = pygame.transform.rotozoom(icon("wind", 20, CLEAR), -degrees(atan2(wind.toward[1], wind.toward[0])), 1)
        surface.blit(arrow, arrow.get_rect(center=(chip.left - 14, chip.centery)))
        y += _PITCH
    if orders.match.hero is not None and (orders.can_go(1) or orders.can_go(-1)):
        for place, (name, key, step) in enumerate((("sink", "D", -1), ("rise", "U", 1))):
            rect = Rect(right - 58 - 62 * place, y, 58, 30)
            button = Button(rect, "", name, key, color=ALLY, disabled=not orders.can_go(step))
            controls.button(surface, name, button, partial(orders.shift_level, step), key.lower())
        draw_chip(
            surface, say("map.level", level=say.height(orders.level)), (right - 126, y + 4), ALLY, anchor="topright"
        )


def _surroundings(orders: Orders) -> Iterator[tuple[str, str, Color]]:
    say, playback = orders.words, orders.match.playback
    environment = playback.scene.environment
    yield say(f"light.{environment.light}"), *_LIGHTS[environment.light]
    if environment.vacuum:
        yield say("air.vacuum"), "not-applied", SECONDARY
    if playback.is_from_the_ether:
        yield say("light.ethereal"), "ethereal", TEXT
