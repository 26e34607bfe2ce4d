"""The window and its loop: pygame's events in, frames out."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

import pygame
from pygame import Surface

from ..errors import StonegazeError
from ..formats.files import write_atomically
from ..formats.lengths import lengths_in
from ..formats.messages import Messages
from .page import Page
from .screen.layout import SMALLEST
from .settings import Settings
from .widgets import Pixel, icon
from .widgets.palette import GOLD

SIZE = (1440, 900)
_FRAME_RATE = 60
_SMALLEST_REMEMBERED = 200
_LONGEST_FRAME = 0.1  # seconds; a stall must not skip what it hid
_BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
_KEYS = {pygame.K_KP_ENTER: "return", pygame.K_F1: "h"}
_REPEATING = ("left", "right", "up", "down", "page up", "page down", "backspace")
_DROPS = (pygame.DROPFILE, pygame.DROPTEXT)
_DEEDS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, *_DROPS)
_SHIFTED = ("left", "right", "up", "down", "tab", "return")

Rescue: TypeAlias = Callable[[Exception, Page, tuple[int, int]], Page]
"""Given an unexpected error, the page that it came from and that page's size, it gives the page to go on with."""


def has_display() -> bool:
    """With no display, SDL quietly settles for a driver that shows nothing. That counts only if it was asked for."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in _BLIND_DRIVERS or driver in os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")


def show(page: Page, settings: Settings | None = None, rescue: Rescue | None = None) -> None:
    """Run pages in a window, from this one on, until the person quits."""
    with _borrowed_display():
        window, clock = Window(page, settings, rescue), pygame.time.Clock()
        while window.frame(min(clock.tick(_FRAME_RATE) / 1000, _LONGEST_FRAME)):
            pygame.display.flip()
        window.remember_size()


def present(page: Page, say: Messages, screenshot: Path | None) -> None:
    """In a window or as a picture, for a page that has nothing to fall back on where there is no display."""
    if screenshot:
        save_screenshot(page, screenshot)
    elif has_display():
        show(page)
    else:
        raise StonegazeError(say("game.inspector.no-display"))


@contextmanager
def _borrowed_display() -> Iterator[None]:
    """A host that has a pygame window of its own gets it back as it was."""
    own = pygame.display.get_surface() if pygame.display.get_init() else None
    if own is None:
        try:
            yield
        finally:
            pygame.display.quit()
        return
    picture, flags, caption, repeat = own.copy(), own.get_flags(), pygame.display.get_caption(), pygame.key.get_repeat()
    try:
        yield
    finally:
        pygame.display.set_mode(picture.get_size(), flags).blit(picture, (0, 0))
        pygame.display.set_caption(caption[0] if caption else "")
        pygame.key.set_repeat(*repeat)


def save_screenshot(page: Page, path: Path) -> None:
    surface, image = Surface(SIZE, depth=32), BytesIO()
    page.draw(surface)
    page.come_to_rest()
    page.draw(surface)
    pygame.image.save(surface, image, "png")
    write_atomically(path, image.getvalue())


class Window:
    def __init__(self, page: Page, settings: Settings | None = None, rescue: Rescue | None = None) -> None:
        self._settings, self._rescue = settings or Settings(), rescue
        self._has_settings = settings is not None
        pygame.display.init()
        pygame.display.set_caption("Stonegaze")
        pygame.display.set_icon(icon("logo", 64, GOLD))
        width, height = pygame.display.get_desktop_sizes()[0]
        wanted = self._settings.window or SIZE
        self._size, self._is_fullscreen = (min(wanted[0], width), min(wanted[1], height - 60)), False
        pygame.display.set_mode(self._size, pygame.RESIZABLE)
        self._first_size = self._size
        pygame.key.set_repeat(300, 60)
        self._held: set[int] = set()
        self._scaled = Surface(SMALLEST)
        self.page: Page = page
        self._open, self._is_echo = True, False

    def frame(self, seconds: float) -> bool:
        """Take the waiting events, move on by some seconds and draw. False once the person has quit."""
        try:
            for event in pygame.event.get():
                if self._open:
                    self._take(event)
            if self._open:
                self._follow_settings()
                with self._in_units():
                    self.page.update(seconds)
                self._draw()
        except Exception as error:
            if self._rescue is None:
                raise
            self.page = self._rescue(error, self.page, self._canvas().get_size())
        return self._open

    def remember_size(self) -> None:
        size = self._size if self._is_fullscreen else _shown().get_size()
        if size != self._first_size and min(size) >= _SMALLEST_REMEMBERED:
            self._settings.change(window=size)

    def _in_units(self) -> AbstractContextManager[None]:
        return lengths_in(self._settings.unit if self._has_settings else None)

    def _draw(self) -> None:
        canvas, shown = self._canvas(), _shown()
        with self._in_units():
            self.page.draw(canvas)
        if canvas is not shown:
            shown.blit(pygame.transform.smoothscale(canvas, shown.get_size()), (0, 0))

    def _follow_settings(self) -> None:
        if self._settings.fullscreen == self._is_fullscreen:
            return
        self._is_fullscreen = self._settings.fullscreen
        if self._is_fullscreen:
            self._size = _shown().get_size()
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._size, pygame.RESIZABLE)

    def _canvas(self) -> Surface:
        shown = _shown()
        width, height = max(shown.get_width(), 1), max(shown.get_height(), 1)
        scale = max(SMALLEST[0] / width, SMALLEST[1] / height, 100 / self._settings.magnification)
        if scale == 1:
            return shown
        size = min(round(width * scale), 4 * SMALLEST[0]), min(round(height * scale), 4 * SMALLEST[1])
        if self._scaled.get_size() != size:
            self._scaled = Surface(size)
        return self._scaled

    def _on_canvas(self, pixel: Pixel) -> Pixel:
        canvas, shown = self._canvas(), _shown()
        return pixel[0] * canvas.get_width() / shown.get_width(), pixel[1] * canvas.get_height() / shown.get_height()

    def _take(self, event: pygame.event.Event) -> None:
        page = self.page
        with self._in_units():
            self._hand_over(event, page)
        following = page.take_following()
        self._open, self.page = following is not None, following or page
        if self._open and event.type in _DEEDS:
            with self._in_units():
                self.page.draw(self._canvas())  # the next event must meet the controls as they are now

    def _hand_over(self, event: pygame.event.Event, page: Page) -> None:
        match event.type:
            case pygame.QUIT:
                self._open = False  # even if closing fails
                page.close()
                page.go_to(None)
            case pygame.MOUSEMOTION:
                page.move_mouse(self._on_canvas(event.pos), dragging=any(event.buttons[1:]))
            case pygame.MOUSEWHEEL:
                page.turn_wheel(event.y)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                page.press_mouse(self._on_canvas(event.pos), event.button, shift)
            case pygame.MOUSEBUTTONUP:
                page.release_mouse(self._on_canvas(event.pos), event.button)
            case pygame.TEXTINPUT if not self._is_echo:
                page.type_text(event.text)
            case pygame.DROPFILE:
                page.drop_file(Path(event.file))
            case pygame.DROPTEXT:
                page.paste(event.text)
            case pygame.KEYUP:
                self._held.discard(event.key)
                self._is_echo = False
            case pygame.KEYDOWN:
                self._press(event)

    def _press(self, event: pygame.event.Event) -> None:
        name, page = _key_name(event), self.page
        # A key that opens a text field also arrives as text.
        self._is_echo = page.controls.typing is None
        if name == "ctrl v":
            page.paste_clipboard()
        elif name == "f11":
            self._settings.change(fullscreen=self._settings.fullscreen ^ (event.key not in self._held))
        elif event.key not in self._held or pygame.key.name(event.key) in _REPEATING:
            page.press_key(name)  # a held Space must not end one turn after another
        self._held.add(event.key)


def _shown() -> Surface:
    surface = pygame.display.get_surface()
    assert surface is not None, "the window is open"
    return surface


def _key_name(event: pygame.event.Event) -> str:
    # The row of digits goes by position, since a French keyboard has other signs there.
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:
        return str((event.scancode - pygame.KSCAN_1 + 1) % 10)
    name = _KEYS.get(event.key) or pygame.key.name(event.key).strip("[]")
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT:
        return f"ctrl {name}"
    return f"shift {name}" if event.mod & pygame.KMOD_SHIFT and name in _SHIFTED else name
