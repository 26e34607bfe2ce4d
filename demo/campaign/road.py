"""The road: the eight fights, of which any that has been reached can be chosen."""

from functools import partial

import pygame
from pygame import Rect, Surface

from ...api.campaign import CHAPTERS, Campaign
from ...api.campaign.heroes import sheet_of
from ...api.campaign.road import ROAD, scenario_of
from ...api.encounter import Encounter
from ..board import Token, draw_portrait
from ..front.page import GAP
from ..page import Page
from ..widgets import BODY, DETAIL, TITLE, Button, Style, draw_chip, draw_heading, draw_icon, draw_panel, draw_text
from ..widgets.palette import CLEAR, GOLD, GROUND, MUTED, SECONDARY, TEXT
from .battles import Battles
from .briefing import BriefingPage
from .ending import EndingPage
from .journey import Journey
from .mountain import draw_mountain, stop_at
from .page import CampaignPage, draw_hero, draw_section

_SIDE_WIDTH, _STOP = 380, 64


class RoadPage(CampaignPage):
    def __init__(self, journey: Journey, back: Page | None) -> None:
        super().__init__(journey, back)
        self.chosen = 0
        self._battles = Battles(journey, self, self._after_victory)
        self._replayed: Campaign | None = None
        """What would come of keeping a victory in an earlier fight."""

    def enter(self) -> None:
        campaign = self.campaign
        self.chosen = campaign.at if campaign.fight else min(campaign.won, len(CHAPTERS) - 1)
        self.focus.name = "go"
        if replayed := self._replayed:
            self._replayed = None
            later = campaign.won - replayed.won
            question = self.text("road.keep-early-replay" if later else "road.keep-replay", count=later)
            self.ask(question, self.text("road.keep"), partial(self._take_up, replayed))

    def _after_victory(self, fight: Encounter) -> Page:
        before, after = self.campaign, self.campaign.after_victory(fight)
        if before.at < before.won:
            self._replayed = after
            self.journey.keep(before.going_to(before.won))
            return self
        self.journey.keep(after)
        return EndingPage(self.journey, self) if after.finished else self

    def _take_up(self, campaign: Campaign) -> None:
        self.journey.keep(campaign)
        self.enter()

    def lay_out(self, surface: Surface) -> None:
        campaign = self.campaign
        room = self.header(self.text("road.title"), self.text("summary", won=campaign.won, total=len(CHAPTERS)))
        side = Rect(room.right - _SIDE_WIDTH, room.top, _SIDE_WIDTH, room.height)
        frame = Rect(room.left, room.top, room.width - _SIDE_WIDTH - GAP, room.height)
        draw_panel(surface, frame)
        picture = frame.inflate(-20, -20)
        draw_mountain(surface, picture, campaign.won)
        self._draw_side(surface, draw_panel(surface, side).inflate(-8, -8))
        for chapter in range(len(CHAPTERS)):
            self._draw_stop(surface, chapter, stop_at(picture, chapter))

    def _draw_stop(self, surface: Surface, chapter: int, center: tuple[int, int]) -> None:
        won, rect = self.campaign.won, Rect(0, 0, _STOP, _STOP).move_to(center=center)
        choose = partial(setattr, self, "chosen", chapter)
        is_chosen = chapter == self.chosen
        hover = self.target(f"stop {chapter + 1}", rect, choose, group="stops", arrive=choose, leads=is_chosen)
        if is_chosen or hover:
            pygame.draw.aacircle(surface, GOLD if is_chosen else SECONDARY, center, _STOP // 2 + 7, 3)
        token = Token(ROAD.chapters[chapter].emblem, foe=True, state="unseen" if chapter > won else "up")
        draw_portrait(surface, token, center, _STOP)
        if chapter < won:
            pygame.draw.aacircle(surface, CLEAR, rect.move(-7, 7).topright, 11)
            draw_icon(surface, "tick", rect.move(-7, 7).topright, 14, GROUND)
        color = GOLD if chapter == won else TEXT if chapter < won else MUTED
        label = f"{chapter + 1} · {self.title_of(chapter)}"
        draw_chip(surface, label, rect.move(0, 11).midbottom, color, icon="flag" * (chapter == won), anchor="midtop")

    def _draw_side(self, surface: Surface, room: Rect) -> None:
        campaign, chapter = self.campaign, self.chosen
        scenario, reached = scenario_of(chapter), chapter <= campaign.won
        top = draw_text(surface, self.title_of(chapter), room.topleft, TITLE._replace(size=24), width=room.width).bottom
        top = draw_text(surface, self.terms_of(chapter), (room.left, top), DETAIL, width=room.width).bottom + 16
        left = Rect(room.left, top, room.width, room.bottom - top)
        if reached:
            goal = self.words.label(scenario.goal)
            left = draw_section(surface, left, self.text("objective"), goal, Style(16, TEXT, "semibold"))
            left = draw_section(surface, left, self.text("lesson"), self.told(scenario.lesson), Style(14), CLEAR)
            self._draw_party(surface, left)
        else:
            draw_text(surface, self.text("road.unreached"), left.topleft, BODY, width=left.width)
        paused = campaign.fight is not None and campaign.at == chapter
        label = self.text("road.resume" if paused else "road.replay" if chapter < campaign.won else "road.go")
        go = Button(Rect(room.left, room.bottom - 104, room.width, 60), label, primary=True, disabled=not reached)
        act = self._resume if paused else self._set_out
        self.button("go", go, act, tip="" if reached else self.text("road.unreached"))
        small = Rect(room.left, room.bottom - 36, (room.width - GAP) // 2, 36)
        self.button("new", Button(small, self.text("road.new")), self._offer_a_new_one)
        if paused:
            self.button("camp", Button(small.move_to(right=room.right), self.text("road.to-camp")), self._set_out)
        elif campaign.finished:
            ending = Button(small.move_to(right=room.right), self.text("road.ending"))
            self.button("ending", ending, lambda: self.go_to(EndingPage(self.journey, self)))

    def _draw_party(self, surface: Surface, room: Rect) -> None:
        camp = self.campaign.camps[self.chosen]
        top = draw_heading(surface, self.text("road.party"), room.topleft, room.width).bottom + 12
        for place, hero in enumerate(camp.heroes):
            x = room.left + room.width * (2 * place + 1) // 8
            draw_hero(surface, hero.name, sheet_of(hero, camp.level)["conditions"], (x, top + 28), 56)
            name = draw_text(surface, self.words.label(hero.name), (x, top + 60), BODY, anchor="midtop")
            draw_text(surface, self.text("level", level=hero.level), name.midbottom, DETAIL, anchor="midtop")
        purse = self.text("road.purse", gold=self.purse(camp.gold))
        draw_text(surface, purse, (room.centerx, top + 112), Style(15, GOLD, "semibold"), anchor="midtop")

    def _resume(self) -> None:
        self.go_to(self._battles.resume())

    def _set_out(self) -> None:
        def go() -> None:
            self.journey.keep(self.campaign.going_to(self.chosen))
            self.go_to(BriefingPage(self.journey, self, self._battles))

        if self.campaign.fight is None:
            go()
        else:
            self.ask(self.text("road.give-up"), self.text("road.give-it-up"), go)

    def _offer_a_new_one(self) -> None:
        self.ask(self.text("road.start-over"), self.text("road.new"), lambda: self._take_up(Campaign.new()))
