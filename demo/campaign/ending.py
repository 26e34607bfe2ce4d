"""After the last fight."""

from pygame import Rect, Surface

from ...api.campaign import CHAPTERS
from ...api.campaign.camp import DAY
from ...api.campaign.heroes import sheet_of
from ...api.campaign.road import ROAD
from ..board import Token, draw_portrait
from ..front.page import GAP
from ..widgets import BODY, DETAIL, TITLE, Button, Style, draw_heading, draw_panel, draw_text
from ..widgets.palette import GOLD, SECONDARY, TEXT
from .mountain import draw_mountain, stop_at
from .page import CampaignPage, draw_hero

_SIDE_WIDTH = 520


class EndingPage(CampaignPage):
    def lay_out(self, surface: Surface) -> None:
        campaign, camp = self.campaign, self.campaign.camps[-1]
        room = self.header(self.text("ending.title"), self.text("summary", won=campaign.won, total=len(CHAPTERS)))
        frame = Rect(room.left, room.top, room.width - _SIDE_WIDTH - GAP, room.height)
        draw_panel(surface, frame)
        picture = frame.inflate(-20, -20)
        draw_mountain(surface, picture, campaign.won)
        for number, chapter in enumerate(ROAD.chapters):
            draw_portrait(surface, Token(chapter.emblem, foe=True), stop_at(picture, number), 56)
        side = draw_panel(surface, room.move_to(width=_SIDE_WIDTH).move_to(right=room.right)).inflate(-16, -16)
        top = draw_text(surface, self.text("ending.heading"), side.topleft, TITLE._replace(size=28)).bottom + 8
        story = self.text("ending.story")
        top = draw_text(surface, story, (side.left, top), Style(17, TEXT, "italic"), width=side.width).bottom + 24
        for place, hero in enumerate(camp.heroes):
            x, conditions = side.left + side.width * (2 * place + 1) // 8, sheet_of(hero, camp.level)["conditions"]
            draw_hero(surface, hero.name, conditions, (x, top + 36), 72)
            name = draw_text(surface, self.words.label(hero.name), (x, top + 76), BODY, anchor="midtop")
            fate = self.text("ending.carried" if hero.name in camp.unfit else "level", level=hero.level)
            draw_text(surface, fate, name.midbottom, DETAIL, anchor="midtop")
        top = draw_heading(surface, self.text("ending.tally"), (side.left, top + 132), side.width).bottom + 8
        tally = {"fights": str(campaign.attempts), "days": str(camp.hours // DAY + 1), "gold": self.purse(camp.gold)}
        for key, figure in tally.items():
            draw_text(surface, self.text(f"ending.{key}"), (side.left, top), Style(16, SECONDARY))
            top = draw_text(surface, figure, (side.right, top), Style(17, GOLD, "bold"), anchor="topright").bottom + 4
        onward = Button(Rect(side.left, side.bottom - 60, side.width, 60), self.text("ending.road"), primary=True)
        self.button("road", onward, self.go_back)
