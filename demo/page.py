"""What a window shows. Each page lists its controls as it draws, and says which page comes next."""

from pathlib import Path

import pygame
from pygame import Surface

from .widgets import Controls, Pixel


class Page:
    def __init__(self) -> None:
        self.controls = Controls()
        self._following: Page | None = self

    def go_to(self, page: "Page | None") -> None:
        """None closes the window."""
        self._following = page

    def take_following(self) -> "Page | None":
        following, self._following = self._following, self
        return following

    def draw(self, surface: Surface) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Let time go by."""

    def come_to_rest(self) -> None:
        """Get ready for a screenshot."""

    def close(self) -> None:
        """The window is closing."""

    def press_key(self, key: str) -> None:
        """While text is being typed, a key that makes text is no shortcut."""
        typing = self.controls.typing
        if typing and (typing.press(key) or len(key) == 1 or key == "space"):
            return
        if control := self.controls.for_key(key):
            control.press()

    def type_text(self, text: str) -> None:
        if self.controls.typing:
            self.controls.typing.type(text)

    def paste(self, text: str) -> None:
        self.type_text(text)

    def paste_clipboard(self) -> None:
        try:
            text = pygame.scrap.get_text()
        except (pygame.error, UnicodeError):  # it holds something that is no text
            text = ""
        self.paste(text)

    def move_mouse(self, pixel: Pixel, dragging: bool) -> None:
        """`dragging` is with the middle or the right button."""
        self.controls.mouse = pixel

    def press_mouse(self, pixel: Pixel, button: int, shift: bool) -> None:
        self.controls.mouse = pixel
        if button == pygame.BUTTON_LEFT and (control := self.controls.under(pixel)):
            control.press()

    def release_mouse(self, pixel: Pixel, button: int) -> None:
        """The end of a click or of a drag."""

    def turn_wheel(self, notches: int) -> None:
        self.controls.turn_wheel(notches)

    def drop_file(self, path: Path) -> None:
        """A file was dropped on the window."""
