"""Before a fight: the ground, the story, the objective and the lesson."""

from pygame import Rect, Surface

from ...formats.scenarios import Scenario
from ..board import draw_cells
from ..front.map_view import MapView
from ..front.page import GAP
from ..front.portraits import placed_token
from ..page import Page
from ..widgets import TITLE, Button, Style, draw_chip, draw_panel, draw_text
from ..widgets.palette import CLEAR, TEXT
from .battles import Battles
from .camp import CampPage
from .journey import Journey
from .page import CampaignPage, draw_section

_SIDE_WIDTH = 440


class BriefingPage(CampaignPage):
    def __init__(self, journey: Journey, back: Page, battles: Battles) -> None:
        super().__init__(journey, back)
        self._battles, self._map = battles, MapView()

    def enter(self) -> None:
        self.focus.name = "camp" if self.campaign.at else "march"

    def lay_out(self, surface: Surface) -> None:
        chapter, scenario = self.campaign.at, self.campaign.scenario
        room = self.header(self.title_of(chapter), self.terms_of(chapter))
        frame = Rect(room.left, room.top, room.width - _SIDE_WIDTH - GAP, room.height)
        self._draw_ground(surface, draw_panel(surface, frame), scenario)
        side = draw_panel(surface, room.move_to(width=_SIDE_WIDTH).move_to(right=room.right)).inflate(-8, -8)
        size = 16 if room.height < 760 else 18
        top = draw_text(surface, self.text("briefing.title"), side.topleft, TITLE).bottom + 6
        story = self.told(scenario.briefing)
        top = draw_text(surface, story, (side.left, top), Style(size + 1, TEXT, "italic"), width=side.width).bottom
        left = Rect(side.left, top + 18, side.width, 0)
        goal = self.words.label(scenario.goal)
        left = draw_section(surface, left, self.text("objective"), goal, Style(size, TEXT, "semibold"))
        draw_section(surface, left, self.text("lesson"), self.told(scenario.lesson), Style(size), CLEAR)
        self._draw_ways_on(Rect(side.left, side.bottom - 60, (side.width - GAP) // 2, 60), side.right)

    def _draw_ground(self, surface: Surface, room: Rect, scenario: Scenario) -> None:
        """The foes are not shown: finding them is part of the fight."""
        own = (placed_token(entrant, foe=False) for entrant in scenario.entrants if entrant.side == scenario.player)
        self._map.draw(surface, room, scenario.grid, own)
        if scenario.objective and (cells := scenario.objective.cells):
            draw_cells(surface, self._map.camera, cells, CLEAR)
            corner = self._map.camera.rect_of(max(cells)).move(0, 4).bottomright
            draw_chip(surface, self.text("briefing.way-out"), corner, CLEAR, icon="flag", anchor="topright")

    def _draw_ways_on(self, rect: Rect, right: int) -> None:
        """A new party needs no camp. Any other should look in there first."""
        campaign = self.campaign
        unfit = self.text("camp.unfit") if campaign.camp.unfit else ""
        camp = Button(rect, self.text("briefing.camp"), primary=campaign.at > 0)
        march = Button(rect.move_to(right=right), self.text("march"), primary=not campaign.at, disabled=bool(unfit))
        self.button("camp", camp, lambda: self.go_to(CampPage(self.journey, self, self._battles)))
        self.button("march", march, lambda: self.go_to(self._battles.begin()), tip=unfit)
