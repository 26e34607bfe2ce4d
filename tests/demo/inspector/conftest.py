"""Someone at the inspector, with only the mouse and the keyboard."""

import pygame
import pytest
from visitors import Person

from stonegaze import Encounter, EndTurn, Grid
from stonegaze.components import Eyes
from stonegaze.demo.inspector import Inspector
from stonegaze.demo.window import SIZE, Window


class Visitor(Person):
    def __init__(self, page):
        pygame.display.init()
        pygame.event.clear()
        self.study, self.window = page.study, Window(page)
        pygame.display.set_mode(SIZE)
        self.frame()

    @property
    def camera(self):
        return self.page.map.camera

    def answer(self, *answers):
        """Each in place of what its dialog holds."""
        for words in answers:
            self.press("backspace", mod=pygame.KMOD_CTRL)
            self.type(words)
            self.press("return")

    def pixel(self, place):
        """Of a square, or of a control by its name. The wheel brings one that is further down its list."""
        if not isinstance(place, str):
            return super().pixel(place)
        for _ in range(12):
            if found := [each for each in self.page.controls.listed if each.name == place and each.rect.height > 8]:
                return found[-1].rect.center
            for x in (800, 1300):
                self.wheel((x, 450), -3)
        raise AssertionError(f"no {place!r} among {[each.name for each in self.page.controls.listed]}")

    def wheel(self, pixel, notches):
        self.post(pygame.MOUSEMOTION, pos=pixel, buttons=(0, 0, 0))
        self.post(pygame.MOUSEWHEEL, y=notches)
        self.frame()

    @property
    def told(self):
        return self.study.timeline.fight.describe(self.study.happening)

    def sheet(self, creature):
        return self.study.moment.sheet(creature)

    def rows(self, tab="cause"):
        return self.page.tabs[tab].tree.reasons

    def click_row(self, rule):
        self.click(f"reason {next(n for n, row in enumerate(self.rows()) if row.rule == rule)}")


@pytest.fixture
def visit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda what, lang="en", **how: Visitor(what if isinstance(what, Inspector) else Inspector(what, lang, **how))


@pytest.fixture
def petrified():
    """The rogue peeps round a pillar, averts her eyes in vain (63), and fails her save (2)."""
    with Encounter(Grid.from_rows(["........", "...#....", "........", "........"]), seed=1) as fight:
        fight.rogue = fight.spawn("rogue", at=(0, 0), side="heroes")
        fight.fighter = fight.spawn("fighter", at=(0, 3), side="heroes")
        fight.medusa = fight.spawn("medusa", at=(5, 2), side="monsters")
        fight.add(fight.rogue, Eyes(stance="averted"))
        fight.start([fight.medusa, fight.rogue, fight.fighter])
        fight.force_dice(63, 2)
        fight.do(EndTurn(fight.medusa))
        fight.stone = next(event.id for event in fight.events if getattr(event, "condition", "") == "petrified")
        yield fight
