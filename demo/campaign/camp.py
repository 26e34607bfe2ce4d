"""The camp: how the night went, and each hero's spells, gear and rites."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect, Surface

from ...api.campaign.ailments import ailments
from ...api.campaign.camp import DAY
from ...api.campaign.heroes import Hero, sheet_of
from ...api.campaign.road import ROAD, fixed_sheet
from ...errors import StonegazeError
from ..front.page import GAP
from ..page import Page
from ..widgets import (
    BODY,
    DETAIL,
    Button,
    ScrollList,
    Style,
    draw_box,
    draw_chip,
    draw_heading,
    draw_icon,
    draw_panel,
    draw_row_plate,
    draw_text,
    render_text,
)
from ..widgets.palette import ALLY, CLEAR, FOE, GOLD, LINE, MUTED, PANEL, RAISED, SECONDARY, SPELL, TEXT, mix
from . import stalls
from .battles import Battles
from .journey import Journey
from .page import CampaignPage, draw_hero, draw_section
from .stalls import Deed, Offer

_PARTY_WIDTH, _SIDE_WIDTH, _ROW = 290, 320, 46
_STALLS = ("spells", "gear", "shrine")
_NAME = Style(15, TEXT, "semibold")


class CampPage(CampaignPage):
    def __init__(self, journey: Journey, back: Page, battles: Battles) -> None:
        super().__init__(journey, back)
        camp, self._battles = journey.campaign.camp, battles
        ailing = [hero.name for hero in camp.heroes if camp.rites_for(hero.name)]
        wanting = [name for name, _ in camp.suggested_gear()]
        self.stall = "shrine" if ailing else "gear" if wanting else "spells"
        self.hero_name, self.spell_level = (*ailing, *wanting, "Wizard")[0], 1
        self._offers, self._report = ScrollList(Rect(0, 0, 0, 0)), ScrollList(Rect(0, 0, 0, 0), follow=True)
        self.focus.name = f"stall {self.stall}"

    def lay_out(self, surface: Surface) -> None:
        camp = self.campaign.camp
        lead = self.text("camp.lead", day=camp.hours // DAY + 1, title=self.title_of(camp.chapter))
        room = self.header(self.text("camp.title"), lead)
        party, side = room.move_to(width=_PARTY_WIDTH), room.move_to(width=_SIDE_WIDTH).move_to(right=room.right)
        self._draw_party(surface, party)
        middle = Rect(party.right + GAP, room.top, side.left - party.right - 2 * GAP, room.height)
        self._draw_stall(surface, draw_panel(surface, middle).inflate(0, -8))
        self._draw_side(surface, draw_panel(surface, side).inflate(0, -8))

    def _do(self, deed: Deed) -> None:
        self.journey.keep(self.campaign.in_camp(deed()))

    def _show(self, what: str, value: object) -> None:
        setattr(self, what, value)
        self._offers = ScrollList(self._offers.rect)

    def _draw_party(self, surface: Surface, room: Rect) -> None:
        camp, purse = self.campaign.camp, Rect(room.left, room.bottom - 56, room.width, 56)
        height = min((room.height - purse.height) // len(camp.heroes), 190)
        for place, hero in enumerate(camp.heroes):
            self._draw_card(surface, hero, Rect(room.left, room.top + place * height, room.width, height - GAP))
        inside = draw_panel(surface, purse)
        draw_text(surface, self.text("camp.purse"), inside.midleft, DETAIL, anchor="midleft")
        style = Style(20, GOLD if camp.gold >= 0 else FOE, "serif")
        draw_text(surface, self.purse(camp.gold), inside.midright, style, anchor="midright")

    def _draw_card(self, surface: Surface, hero: Hero, rect: Rect) -> None:
        level, chosen = self.campaign.camp.level, hero.name == self.hero_name
        sheet, choose = sheet_of(hero, level), partial(self._show, "hero_name", hero.name)
        hover = self.target(f"hero {hero.name}", rect, choose, group="party", arrive=choose, leads=chosen)
        draw_box(surface, rect, PANEL)
        draw_row_plate(surface, rect, chosen=chosen, hover=hover)
        draw_hero(surface, hero.name, sheet["conditions"], (rect.left + 38, rect.top + 38), 56)
        left = rect.left + 76
        draw_text(surface, self.words.label(hero.name), (left, rect.top + 7), Style(19, TEXT, "serif"))
        rank = self.text("level", level=hero.level)
        draw_text(surface, rank, (rect.right - 12, rect.top + 12), Style(13, ALLY, "semibold"), anchor="topright")
        troubles = ailments(hero, level)
        if not any(trouble.rite in ("flesh", "raise") for trouble in troubles):
            saves = {save: f"{bonus:+}".replace("-", "−") for save, bonus in sheet["saves"].items()}
            figures = self.text("camp.figures", hp=sheet["max_hp"], ac=sheet["ac"], **saves)
            draw_text(surface, figures, (left, rect.top + 33), DETAIL)
        state = ", ".join(stalls.ailment_label(self, trouble) for trouble in troubles) or self.text("camp.well")
        color = mix(FOE, TEXT, 0.25) if troubles else CLEAR
        draw_icon(surface, "warn" if troubles else "tick", (rect.left + 20, rect.top + 84), 15, color)
        lines = (rect.height - 80) // 17
        draw_text(surface, state, (rect.left + 34, rect.top + 75), Style(13, color), width=rect.width - 44, lines=lines)

    def _draw_stall(self, surface: Surface, room: Rect) -> None:
        camp = self.campaign.camp
        hero, labels = camp.hero(self.hero_name), {stall: self.text(f"camp.{stall}") for stall in _STALLS}
        self.choices("stall", room.move_to(height=40), labels, self.stall, partial(self._show, "stall"))
        room = Rect(room.left, room.top + 52, room.width, room.height - 52)
        if self.stall == "spells" and hero.slots:
            self._draw_spells(surface, room, hero)
        elif self.stall == "gear":
            own = fixed_sheet(hero.name, camp.level)
            names = ", ".join(self.words.name(item.name) for item in (*own.wielded, *own.worn, *own.carried))
            room = draw_section(surface, room, self.text("camp.own-gear"), names, DETAIL)
            room = draw_section(surface, room, self.text("camp.pedlar"), self.text("camp.pedlar-terms"), DETAIL)
            self._draw_offers(surface, room, list(stalls.gear(self, camp, hero)))
        elif self.stall == "shrine":
            room = draw_section(surface, room, self.text("camp.shrine"), self.text("camp.shrine-terms"), BODY)
            self._draw_offers(surface, room, list(stalls.rites(self, camp)), "blessed", self.text("camp.no-rites"))
        else:
            self._draw_offers(surface, room, [], "cast", self.text("camp.no-spells"))

    def _draw_spells(self, surface: Surface, room: Rect, hero: Hero) -> None:
        camp, shown = self.campaign.camp, min(self.spell_level, len(hero.slots))
        labels = {
            level: self.text("camp.slots", level=level, used=slots - hero.free_slots(level), slots=slots)
            for level, slots in enumerate(hero.slots, 1)
        }
        self.choices("level", room.move_to(height=32), labels, shown, partial(self._show, "spell_level"))
        rows = Rect(room.left, room.top + 42, room.width, room.height - 86)
        self._draw_offers(surface, rows, list(stalls.spells(self, camp, hero, shown)))
        reset = Button(Rect(room.right - 230, room.bottom - 34, 230, 34), self.text("camp.suggested-spells"))
        self.button("suggested", reset, partial(self._do, partial(camp.with_suggested_spells, [hero.name])))
        if free := sum(map(hero.free_slots, labels)):
            at = room.left, reset.rect.centery
            draw_chip(surface, self.text("camp.free-slots", count=free), at, SPELL, icon="warn", anchor="midleft")

    def _draw_offers(
        self, surface: Surface, room: Rect, offers: Sequence[Offer], icon: str = "", if_none: str = ""
    ) -> None:
        if not offers:
            draw_icon(surface, icon, room.move(0, -40).center, 56, LINE)
            draw_text(surface, if_none, room.center, Style(16, SECONDARY), anchor="midtop", width=room.width)
        self._offers.set_rows(_ROW if offer.give_up else _ROW + 22 for offer in offers)
        self.rows("offers", self._offers, room, lambda row, rect: self._draw_offer(surface, offers[row], rect))

    def _draw_offer(self, surface: Surface, offer: Offer, rect: Rect) -> None:
        rect = rect.inflate(0, -4)
        owned = offer.owned > 0 or offer.give_up is None
        draw_box(surface, rect, RAISED if owned else PANEL, LINE if owned else mix(PANEL, LINE, 0.5))
        draw_icon(surface, offer.icon, (rect.left + 22, rect.centery), 22, GOLD if owned else MUTED)
        right = (
            self._draw_counter(surface, offer, offer.give_up, rect) if offer.give_up else self._draw_fee(offer, rect)
        )
        left, top = rect.left + 44, rect.top + (2 if offer.give_up else 9)
        name = draw_text(surface, offer.label, (left, top), _NAME, width=right - left, lines=1)
        if offer.is_suggested:
            draw_text(
                surface,
                self.text("camp.suggested"),
                name.move(8, 1).midright,
                Style(11, CLEAR, "bold"),
                anchor="midleft",
            )
        if offer.give_up and offer.price:
            draw_text(surface, offer.price, (right, rect.top + 3), Style(14, GOLD, "semibold"), anchor="topright")
        draw_text(surface, offer.detail, (left, top + 19), DETAIL, width=right - left, lines=1 if offer.give_up else 2)

    def _draw_counter(self, surface: Surface, offer: Offer, give_up: Deed, rect: Rect) -> int:
        """Returns how far to the right the row's text may run."""
        more = Rect(0, 0, 32, 30).move_to(midright=(rect.right - 6, rect.centery))
        fewer = more.move(-62, 0)
        for name, sign, place, deed in (("fewer", "−", fewer, give_up), ("more", "+", more, offer.take)):
            refusal = self._why_not(deed)
            button = Button(place, sign, disabled=bool(refusal))
            self.button(f"{name} {offer.key}", button, partial(self._do, deed), tip=refusal)
            self.controls.listed[-1] = self.controls.listed[-1]._replace(title=offer.label)
        style = Style(18, TEXT if offer.owned else MUTED, "bold")
        draw_text(surface, str(offer.owned), fewer.union(more).center, style, anchor="center")
        return fewer.left - 10

    def _draw_fee(self, offer: Offer, rect: Rect) -> int:
        pay = Rect(0, 0, 116, 36).move_to(midright=(rect.right - 10, rect.centery))
        self.button(offer.key, Button(pay, offer.price, primary=True), partial(self._do, offer.take))
        return pay.left - 10

    def _why_not(self, deed: Deed) -> str:
        try:
            deed()
        except StonegazeError as error:
            return self.reason(error)
        return ""

    def _draw_side(self, surface: Surface, room: Rect) -> None:
        campaign = self.campaign
        march = Rect(room.left, room.bottom - 60, room.width, 60)
        rest = Rect(room.left, march.top - 44, room.width, 36)
        left = draw_section(surface, room, self.text("lesson"), self.told(campaign.scenario.lesson), Style(14), CLEAR)
        top = draw_heading(surface, self.text("camp.report"), left.topleft, left.width).bottom + 6
        self._draw_report(surface, Rect(room.left, top, room.width, rest.top - GAP - top))
        unfit = self.text("camp.unfit") if campaign.camp.unfit else ""
        too_dear = campaign.camp.gold < ROAD.provisions
        label = self.text("camp.rest", gold=self.gold(ROAD.provisions))
        tip = self.text("camp.no-provisions" if too_dear else "camp.rest-tip")
        self.button("rest", Button(rest, label, "moon", disabled=too_dear), self._rest, tip=tip)
        button = Button(march, self.text("march"), primary=True, disabled=bool(unfit))
        self.button("march", button, lambda: self.go_to(self._battles.begin()), tip=unfit)

    def _rest(self) -> None:
        def rest() -> None:
            self.journey.keep(self.campaign.after_a_day())

        camp = self.campaign.camp
        kinds = {trouble.kind for hero in camp.heroes for trouble in ailments(hero, camp.level)}
        if kinds.isdisjoint(("energy-drained", "diseased")):
            rest()
        else:
            self.ask(self.text("camp.risky-rest"), self.text("camp.rest-anyway"), rest)

    def _draw_report(self, surface: Surface, room: Rect) -> None:
        camp = self.campaign.camp
        lines = [self.text("camp.night" if camp.chapter else "camp.eve"), *map(self.told, camp.report)]
        self._report.rect = room
        images = [render_text(line, Style(14, SECONDARY), self._report.row_width) for line in lines]
        self._report.set_rows(image.height + 6 for image in images)
        self.rows("report", self._report, room, lambda row, rect: surface.blit(images[row], rect))
