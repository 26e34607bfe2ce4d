"""A person at the pages around the fight, who has only the mouse and the keyboard."""

import pygame
import pytest

from stonegaze.demo.front.launch import Game
from stonegaze.demo.front.title import TitlePage
from stonegaze.demo.settings import Settings
from stonegaze.demo.widgets import text
from stonegaze.demo.window import Window

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class Person:
    """Whoever has a `window`, and can `click` in it."""

    def frame(self, seconds=0.0):
        self.running = self.window.frame(seconds)

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def type(self, words):
        self.post(pygame.TEXTINPUT, text=words)
        self.frame()

    def _rendered(self, *clicks):
        calls, render = [], text._render
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(text, "_render", lambda *how: calls.append(how) or render(*how))
            self.click(*clicks)
            self.frame()
        return calls

    def reads(self, *clicks):
        """All the text that is set during some clicks and the next frame."""
        return "\n".join("".join(span.text for span in how[0]) for how in self._rendered(*clicks))


class Visitor(Person):
    def __init__(self, lang="en", size=(1280, 720), *, rescued=False):
        """Unless `rescued`, an error in the game is the test's."""
        pygame.display.init()
        pygame.event.clear()
        self.settings, self.complaints = Settings.load(), []
        self.settings.override(**{"language": lang, "muted": True} if lang else {})
        rescue = Game(self.settings, self.complaints.append).rescue if rescued else None
        self.window = Window(TitlePage(self.settings), self.settings, rescue)
        pygame.display.set_mode(size)
        self.frame()

    @property
    def page(self):
        return self.window.page

    @property
    def at(self):
        return type(self.page).__name__

    def press(self, *names):
        for name in names:
            first, _, rest = name.partition(" ")
            mod, key = (MODIFIERS[first], rest) if first in MODIFIERS else (0, name)
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self.post(kind, key=pygame.key.key_code(key), mod=mod, scancode=0)
        self.frame()

    def tab_to(self, name):
        for _ in range(80):
            if self.page.focus.name == name:
                return
            self.press("tab")
        raise AssertionError(f"Tab never comes to {name}")

    def pixel(self, place):
        """Of a control by its name, or of a square of a skirmish."""
        if not isinstance(place, str):
            return self.page.placing.view.camera.rect_of(place).center
        found = [control.rect for control in self.page.controls.listed if control.name == place and control.rect]
        assert found, f"no {place} among {[control.name for control in self.page.controls.listed]}"
        return found[-1].center

    def click(self, *places):
        for place in places:
            self.drag(place, place)

    def drag(self, start, end):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=pygame.BUTTON_LEFT)
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(end), button=pygame.BUTTON_LEFT)
        self.frame()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()

    def wait_for_a_turn(self):
        for _ in range(2000):
            if self.page.match.waiting:
                return self.frame()
            self.page.update(2)
        raise AssertionError("the game never came back to the player")

    def cut_short(self):
        """Each text of the next frame that does not fit."""
        cut = (how for how in self._rendered() if how[3] and len(text._lay_out(*how[:3], None)) > how[3])
        return ["".join(span.text for span in how[0]) for how in cut]
