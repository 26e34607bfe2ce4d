"""A person at the window, who has only the mouse and the keyboard."""

from functools import partial

import pygame
import pytest

from stonegaze import defer, stage
from stonegaze.demo.front.launch import Game
from stonegaze.demo.front.title import TitlePage
from stonegaze.demo.screen.screen import Screen
from stonegaze.demo.settings import Settings
from stonegaze.demo.widgets import text
from stonegaze.demo.window import SIZE, Window

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class Person:
    """Whoever has a `window`, and knows the `camera` of its map."""

    @property
    def page(self):
        return self.window.page

    def frame(self, seconds=0.0):
        self.running = self.window.frame(seconds)

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def post_key(self, name, mod=0):
        """Such as "a", "page up" or "ctrl v"."""
        first, _, rest = name.partition(" ")
        mod, key = (MODIFIERS[first], rest) if first in MODIFIERS else (mod, name)
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.post(kind, key=pygame.key.key_code(key), mod=mod, scancode=0)

    def settle(self):
        """Let the page take in what was done."""
        self.frame()

    def press(self, *names, mod=0):
        for name in names:
            self.post_key(name, mod)
        self.settle()

    def type(self, words):
        self.post(pygame.TEXTINPUT, text=words)
        self.frame()

    def pixel(self, place):
        """Of a square, or of a control by its name."""
        if not isinstance(place, str):
            return self.camera.rect_of(place).center
        found = [control.rect for control in self.page.controls.listed if control.name == place and control.rect]
        assert found, f"no {place} among {[control.name for control in self.page.controls.listed]}"
        return found[-1].center

    def hover(self, place):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(place), buttons=(0, 0, 0))
        self.frame()

    def click(self, *places, button=pygame.BUTTON_LEFT):
        for place in places:
            self.drag(self.pixel(place), button=button)

    def drag(self, start, *through, button=pygame.BUTTON_LEFT):
        """Between pixels."""
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        for pixel in through:
            self.post(pygame.MOUSEMOTION, pos=pixel, buttons=(button == 1, button == 2, button == 3))
        self.post(pygame.MOUSEBUTTONUP, pos=(start, *through)[-1], button=button)
        self.settle()

    def wait_for_a_turn(self):
        """Skip a fight's animation, to the next decision."""
        for _ in range(2000):
            if self.page.match.waiting:
                return self.frame()
            self.page.update(2)
        raise AssertionError("the game never came back to the player")

    def cut_short(self):
        """Each text of the next frame that does not fit."""
        cut = (how for how in self._rendered() if how[3] and len(text._lay_out(*how[:3], None)) > how[3])
        return ["".join(span.text for span in how[0]) for how in cut]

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
    def at(self):
        return type(self.page).__name__

    @property
    def camera(self):
        return self.page.placing.view.camera

    def tab_to(self, name):
        for _ in range(80):
            if self.page.focus.name == name:
                return
            self.press("tab")
        raise AssertionError(f"Tab never comes to {name}")

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()


class Player(Person):
    def __init__(self, scenario, lang, seed, steps, sitting):
        start = partial(stage, scenario, seed=seed, policies={scenario.player: defer})
        pygame.event.clear()
        self.window = Window(Screen.of(scenario, start, lang, **{"ai": "simple", **sitting}))
        self.first_screen = self.screen
        self.screen.steps_per_frame = steps
        pygame.display.set_mode(SIZE)  # the dummy desktop is too small for it
        self.settle()

    @property
    def screen(self):
        return self.window.page

    @property
    def match(self):
        return self.screen.match

    @property
    def fight(self):
        return self.match.fight

    def id(self, name):
        return next(creature for creature in self.fight.creatures if self.fight.sheet(creature)["name"] == name)

    def sheet(self, name):
        return self.fight.sheet(self.id(name))

    def position(self, name):
        return self.fight.position(self.id(name))

    @property
    def log(self):
        return [str(row.entry) for row in self.screen.log.rows]

    def script(self, next_action):
        """Take the AI's place."""
        self.fight.think = lambda ai: iter([next_action()])

    def settle(self):
        self.frame()
        if self.running:
            self.wait_for_a_turn()

    def press(self, *names, mod=0, wait=True):
        for name in names:
            self.post_key(name, mod)
            if wait:
                self.settle()

    def pixel(self, place):
        """A little north-west of a square's middle, so that its nearest corner is in no doubt."""
        if isinstance(place, str):
            return super().pixel(place)
        return self.screen.field.camera.rect_of(place).move(-3, -3).center

    def hover(self, place):
        super().hover(place)
        self.frame(0.2)

    def reads(self):
        """Every piece of text in the next frame."""
        self.frame()
        self.screen.panes.forget()
        return ["".join(span.text for span in how[0]) for how in self._rendered()]
