"""A person at the window, who has only the mouse and the keyboard."""

from functools import partial
from math import inf

import pygame
import pytest
from msgspec.structs import replace

from stonegaze import defer, read_scenario, stage
from stonegaze.demo.screen.screen import Screen
from stonegaze.demo.widgets import text
from stonegaze.demo.window import SIZE, Window

HALL = "\n".join(["." * 14] * 7)


class Player:
    def __init__(self, scenario, lang, seed, steps, sitting):
        start = partial(stage, scenario, seed=seed, policies={scenario.player: defer})
        pygame.event.clear()
        self.window = Window(Screen.of(scenario, start, lang, **{"ai": "simple", **sitting}))
        self.first_screen = self.screen
        self.screen.steps_per_frame = steps
        pygame.display.set_mode(SIZE)  # the dummy desktop is too small for it
        self.running = True
        self.wait()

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

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def frame(self, seconds=0.0):
        self.running = self.window.frame(seconds)

    def wait(self):
        """Skip the animation, to the next decision."""
        self.frame()
        for _ in range(2000):
            if self.match.waiting or not self.running:
                return self.frame() if self.running else None
            self.screen.update(2)
        raise AssertionError("the game never came back to the player")

    def press(self, *names, mod=0, wait=True):
        for name in names:
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self.post(kind, key=pygame.key.key_code(name), mod=mod, scancode=0)
            if wait:
                self.wait()

    def pixel(self, place):
        """Of a square, or of a control by its name."""
        if isinstance(place, str):
            return next(control for control in self.screen.controls.listed if control.name == place).rect.center
        return self.screen.field.camera.rect_of(place).move(-3, -3).center

    def hover(self, place):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(place), buttons=(0, 0, 0))
        self.frame()
        self.frame(0.2)

    def click(self, *places, button=pygame.BUTTON_LEFT):
        for place in places:
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self.post(kind, pos=self.pixel(place), button=button)
            self.wait()

    def reads(self):
        """Every piece of text in the next frame."""
        pieces, render = [], text._render
        self.frame()
        self.screen.panes.forget()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(text, "_render", lambda *how: pieces.append(how[0]) or render(*how))
            self.frame()
        return ["".join(span.text for span in spans) for spans in pieces]


@pytest.fixture
def sit_down(tmp_path):
    """`sit_down(heroes, monsters)` opens a window. Each maps creatures to squares, and they act in that order."""
    players = []

    def open_window(
        heroes,
        monsters,
        *,
        rows=HALL,
        walls="",
        add=None,
        given=None,
        order=None,
        environment="",
        lang="en",
        seed=1,
        steps=inf,
        **sitting,
    ):
        """`add` has traits as a scenario writes them, and `given` as objects."""
        places = [
            f'{{ creature = "{name}", side = "{side}", at = {list(at)}, add = [{(add or {}).get(name, "")}] }}'
            for side, group in (("heroes", heroes), ("monsters", monsters))
            for name, at in group.items()
        ]
        path = tmp_path / "level.toml"
        head = f"format = 1\norder = {order or [*heroes, *monsters]}\nplace = [{', '.join(places)}]"
        path.write_text(f'{head}\n[environment]\n{environment}\n[map]\nwalls = [{walls}]\nrows = """\n{rows}\n"""')
        pygame.display.init()
        scenario, extra = read_scenario(path), [(given or {}).get(name, ()) for name in (*heroes, *monsters)]
        entrants = (replace(each, add=(*each.add, *more)) for each, more in zip(scenario.entrants, extra, strict=True))
        players.append(Player(replace(scenario, entrants=tuple(entrants)), lang, seed, steps, sitting))
        return players[-1]

    yield open_window
    for player in players:
        player.first_screen.orders.advice.rest()
        player.first_screen.match.close()
