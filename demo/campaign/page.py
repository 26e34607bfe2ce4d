"""What the campaign's pages share."""

from functools import cache

from pygame import Rect, Surface

from ...api.campaign import Campaign
from ...api.campaign.road import ROAD, scenario_of
from ...formats.messages import Messages, capitalized
from ...formats.mistakes import worded
from ...formats.scenario_story import Wording, in_language
from ..board import Token, draw_portrait
from ..front.page import FrontPage
from ..page import Page
from ..widgets import Color, Pixel, Style, draw_heading, draw_text
from ..widgets.palette import GOLD
from .journey import Journey

_messages = cache(Messages)


class CampaignPage(FrontPage):
    def __init__(self, journey: Journey, back: Page | None) -> None:
        super().__init__(journey.settings, back)
        self.journey = journey

    @property
    def campaign(self) -> Campaign:
        return self.journey.campaign

    def text(self, key: str, /, **values: object) -> str:
        """A sentence of `campaign.toml`."""
        return _messages(self.settings.lang)(f"campaign.{key}", **values)

    def told(self, story: str | Wording) -> str:
        return in_language(story, self.settings.lang)

    def reason(self, refusal: object) -> str:
        return capitalized(worded(refusal, self.settings.lang)) + "."

    def gold(self, amount: int) -> str:
        return self.text("gold", amount=f"{amount:,}".replace(",", self.text("thousands")))

    def purse(self, amount: int) -> str:
        return self.gold(amount) if amount >= 0 else self.text("debt", gold=self.gold(-amount))

    def title_of(self, chapter: int) -> str:
        return self.words.label(scenario_of(chapter).title)

    def terms_of(self, chapter: int) -> str:
        fixed = ROAD.chapters[chapter]
        return self.text("terms", number=chapter + 1, level=fixed.level, reward=self.gold(fixed.reward))

    def draw(self, surface: Surface) -> None:
        if trouble := self.journey.take_trouble():
            self.warn(trouble)
        super().draw(surface)


def draw_section(surface: Surface, room: Rect, heading: str, text: str, style: Style, color: Color = GOLD) -> Rect:
    """Draw a paragraph under its heading, and return the room that is left below."""
    top = draw_heading(surface, heading, room.topleft, room.width, color).bottom + 5
    top = draw_text(surface, text, (room.left, top), style, width=room.width).bottom + 14
    return Rect(room.left, top, room.width, room.bottom - top)


def draw_hero(surface: Surface, name: str, conditions: list[str], center: Pixel, size: int) -> None:
    if "petrified" in conditions:
        token = Token(name.lower(), state="petrified")
    else:
        token = Token(name.lower(), state="dead" if "dead" in conditions else "up")
    draw_portrait(surface, token, center, size)
