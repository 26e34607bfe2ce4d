"""The window and its loop: pygame's events in, frames out."""

import os
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Surface

from ..api.encounter import Encounter
from ..formats.files import write_atomically
from ..formats.scenarios import Scenario
from .screen.layout import SMALLEST
from .screen.screen import Screen
from .widgets import Pixel, icon
from .widgets.palette import GOLD

SIZE = (1440, 900)
_FRAME_RATE = 60
_LONGEST_FRAME = 0.1  # seconds; a stall must not skip what it hid
_BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
_KEYS = {pygame.K_KP_ENTER: "return", pygame.K_F1: "h"}
_REPEATING = ("left", "right", "up", "down", "page up", "page down")
_SHIFTED = ("left", "right", "up", "down", "tab", "return")


def has_display() -> bool:
    """With no display, SDL quietly settles for a driver that shows nothing. That counts only if it was asked for."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in _BLIND_DRIVERS or driver in os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")


def play(scenario: Scenario, start: Callable[[], Encounter], lang: str) -> None:
    """Play until the person quits. `start` stages the fight, and does so again for each new game."""
    try:
        window, clock = Window(scenario, start, lang), pygame.time.Clock()
        while window.frame(min(clock.tick(_FRAME_RATE) / 1000, _LONGEST_FRAME)):
            pygame.display.flip()
    finally:
        pygame.quit()


def save_screenshot(scenario: Scenario, start: Callable[[], Encounter], lang: str, path: Path) -> None:
    """Picture the first moment at which the person would have something to decide."""
    with start() as fight:
        screen, surface, image = Screen(scenario, fight, lang, SIZE), Surface(SIZE, depth=32), BytesIO()
        while not screen.match.waiting:
            screen.update(1)
        screen.update(2)  # for the last figures to fade
        screen.draw(surface)
    pygame.image.save(surface, image, "png")
    write_atomically(path, image.getvalue())


class Window:
    def __init__(self, scenario: Scenario, start: Callable[[], Encounter], lang: str) -> None:
        self._scenario, self._start = scenario, start
        fight = start()  # a scenario that is refused opens no window
        pygame.display.init()
        pygame.display.set_caption("Stonegaze")
        pygame.display.set_icon(icon("logo", 64, GOLD))
        width, height = pygame.display.get_desktop_sizes()[0]
        pygame.display.set_mode((min(SIZE[0], width), min(SIZE[1], height - 60)), pygame.RESIZABLE)
        pygame.key.set_repeat(300, 60)
        self._held: set[int] = set()
        self._scaled = Surface(SMALLEST)
        self.screen = Screen(scenario, fight, lang, self._canvas().get_size())

    def frame(self, seconds: float) -> bool:
        """Take the waiting events, move on by some seconds and draw. False once the person has quit."""
        for event in pygame.event.get():
            self._take(event)
        screen = self.screen
        if screen.leaving:
            screen.match.fight.close()
            if screen.leaving == "quit":
                return False
            self.screen = Screen(self._scenario, self._start(), screen.orders.words.lang, self._canvas().get_size())
            self.screen.fast = screen.fast
        self.screen.update(seconds)
        canvas, shown = self._canvas(), _shown()
        self.screen.draw(canvas)
        if canvas is not shown:
            shown.blit(pygame.transform.smoothscale(canvas, shown.get_size()), (0, 0))
        return True

    def _canvas(self) -> Surface:
        shown = _shown()
        width, height = max(shown.get_width(), 1), max(shown.get_height(), 1)
        scale = max(SMALLEST[0] / width, SMALLEST[1] / height)
        if scale <= 1:
            return shown
        size = min(round(width * scale), 3 * SMALLEST[0]), min(round(height * scale), 3 * SMALLEST[1])
        if self._scaled.get_size() != size:
            self._scaled = Surface(size)
        return self._scaled

    def _on_canvas(self, pixel: Pixel) -> Pixel:
        canvas, shown = self._canvas(), _shown()
        return pixel[0] * canvas.get_width() / shown.get_width(), pixel[1] * canvas.get_height() / shown.get_height()

    def _take(self, event: pygame.event.Event) -> None:
        screen = self.screen
        match event.type:
            case pygame.QUIT:
                screen.leaving = "quit"
            case pygame.MOUSEMOTION:
                screen.move_mouse(self._on_canvas(event.pos), dragging=any(event.buttons[1:]))
            case pygame.MOUSEWHEEL:
                screen.turn_wheel(event.y)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                screen.press_mouse(self._on_canvas(event.pos), event.button, shift)
            case pygame.MOUSEBUTTONUP:
                screen.release_mouse(self._on_canvas(event.pos), event.button)
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.KEYDOWN:
                # A held Space must not end one turn after another.
                if event.key not in self._held or pygame.key.name(event.key) in _REPEATING:
                    screen.press_key(_key_name(event))
                self._held.add(event.key)
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            screen.draw(self._canvas())  # the next event must meet the controls as they are now


def _shown() -> Surface:
    surface = pygame.display.get_surface()
    assert surface is not None, "the window is open"
    return surface


def _key_name(event: pygame.event.Event) -> str:
    # The row of digits goes by position, since a French keyboard has other signs there.
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:
        return str((event.scancode - pygame.KSCAN_1 + 1) % 10)
    name = _KEYS.get(event.key) or pygame.key.name(event.key).strip("[]")
    return f"shift {name}" if event.mod & pygame.KMOD_SHIFT and name in _SHIFTED else name
