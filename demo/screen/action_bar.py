"""The bar along the bottom: who is acting, what it can do, its eyes, and the end of its turn."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface, Vector2

from ...components.words import Stance
from ...systems.actions import EndTurn, TotalDefense
from ...systems.views import Figure
from ..board import Badge, draw_badge, draw_portrait
from ..game import menus, spellbook
from ..game.advice import GazeRisk
from ..game.entries import Menu
from ..game.orders import Mode, Orders
from ..game.statuses import effect_of, source_of, statuses, time_left
from ..widgets import DETAIL, Button, Span, Style, draw_chip, draw_hp_bar, draw_key, draw_panel, draw_text, render_text
from ..widgets.controls import Controls
from ..widgets.palette import ALLY, CLEAR, FOE, GAZE, GOLD, LINE, MUTED, SECONDARY, SPELL, TEXT, Color
from .action_cards import gaze_figure
from .looks import EYE_ICONS, badge_of, color_of, token_of

_MODES: dict[Mode, Color] = {"move": ALLY, "attack": TEXT, "full-attack": FOE, "charge": TEXT, "step": ALLY}
_MENUS: dict[str, tuple[Callable[[Orders], Menu], str, Color]] = {
    "spells": (spellbook.spells, "cast", SPELL),
    "items": (menus.items, "potion", CLEAR),
    "tactics": (menus.tactics, "flag", GOLD),
    "more": (menus.more, "ready", SPELL),
    "senses": (menus.senses, "ear", GAZE),
}
_SLOTS = len(_MODES) + 1 + len(_MENUS)
_WHO, _END, _GAP = 262, 112, 4
_BADGE, _BADGE_ANGLES = 24, (-50, -92, -134, -176, 142, 100, 58)  # pixels, and degrees round the portrait


class ActionBar:
    def __init__(
        self, orders: Orders, controls: Controls, show_menu: Callable[[Menu, Rect], None], skip: Callable[[], object]
    ) -> None:
        self._orders, self._controls, self._show_menu, self._skip = orders, controls, show_menu, skip
        self._refusals: dict[str, str] | None = None
        self._risks: dict[Stance, GazeRisk] | None = None
        self.is_guarded = False
        """Set for a moment after a skip, so that one press too many does not end the next turn."""

    def prepare(self) -> object:
        """Ask for what it needs. Returns all that it draws from, besides the playback."""
        orders, match = self._orders, self._orders.match
        self._refusals = self._risks = tactics = None
        if (hero := match.hero) is not None:
            tactics = orders.tactics
            self._refusals = orders.advice.soon(("bar", tactics, orders.level), self._judge, haste=2)
            self._risks = orders.advice.soon("eyes", partial(self._weigh_eyes, hero))
        state = match.hero, match.question, match.waiting, match.next_stances.get(match.hero or 0)
        return *state, orders.mode, tactics, self._refusals, self._risks

    def _judge(self) -> dict[str, str]:
        return {name: self._why_not(name) for name in (*_MODES, "defend", "spells")}

    def _why_not(self, name: str) -> str:
        orders = self._orders
        if name == "spells" and not orders.advice.powers(orders.hero):
            return orders.words("hint.no-spells", creature=orders.words.label(orders.sheet["name"]))
        if name == "defend":
            return orders.advice.refusal(TotalDefense(orders.hero))
        return next((orders.why_not(mode) for mode in _MODES if mode == name), "")

    def _weigh_eyes(self, hero: int) -> dict[Stance, GazeRisk]:
        scene = self._orders.match.scene
        stances = EYE_ICONS if scene.gazes else ()
        risks = {stance: self._orders.advice.gaze_risk(hero, scene.figures[hero].at, stance) for stance in stances}
        return risks if risks and risks["open"].saves else {}

    def draw(self, surface: Surface, rect: Rect) -> None:
        match, say = self._orders.match, self._orders.words
        draw_panel(surface, rect)
        if figure := match.playback.figures.get(match.playback.acting or 0):
            self._draw_who(surface, rect, figure)
        eyes = Rect(0, rect.top + 10, min(max(rect.width - 1112, 222), 340), 75)
        eyes.right = rect.right - _END - 24
        pitch = min((eyes.left - rect.left - _WHO - 24) // _SLOTS, 84)
        slots = [Rect(rect.left + _WHO + 10 + n * pitch, rect.top + 13, pitch - _GAP, 72) for n in range(_SLOTS)]
        for x in (rect.left + _WHO, eyes.left - 10):
            surface.fill(LINE, (x, rect.top + 14, 1, 70))
        self._draw_actions(surface, slots)
        self._draw_eyes(surface, eyes, figure)
        end = Rect(rect.right - _END - 14, rect.top + 13, _END, 72)
        if match.hero is not None:
            button = Button(end, say("action.end-turn"), hotkey=say("key.space"), primary=True)
            self._controls.button(surface, "end-turn", button, self._end_turn, "space")
        elif match.waiting:
            Button(end, say("action.end-turn"), disabled=True).draw(surface)
        else:
            button = Button(end, say("action.skip"), "hasten", say("key.space"), color=GOLD)
            self._controls.button(surface, "skip", button, self._skip, "space", tip=say("tip.skip"))

    def _end_turn(self) -> None:
        if self._orders.match.hero is not None and not self.is_guarded:
            self._orders.give(EndTurn(self._orders.hero))

    def _draw_who(self, surface: Surface, rect: Rect, figure: Figure) -> None:
        say, scene = self._orders.words, self._orders.match.playback.scene
        token, left = token_of(figure, scene), rect.left + 92
        draw_portrait(surface, token, (rect.left + 48, rect.centery), 72)
        self._draw_conditions(surface, Rect(rect.topleft, (96, rect.height)), figure)
        style = Style(21, TEXT, "serif")
        style = style._replace(size=14) if render_text(say.label(figure.name), style).get_width() > 164 else style
        at = left, rect.top + 22
        name = draw_text(surface, say.label(figure.name), at, style, anchor="midleft", width=164, lines=2)
        if token.hp is None or figure.id not in scene.sheets:
            return
        if name.width < 120 and style.size > 14:
            armor = say("card.ac", ac=scene.sheets[figure.id]["ac"])
            draw_text(surface, armor, (name.right + 7, name.top + 8), DETAIL)
        draw_hp_bar(surface, Rect(left, rect.top + 42, 112, 12), *token.hp, color_of(figure, scene.side))
        draw_text(surface, "{}/{}".format(*token.hp), (left + 118, rect.top + 38), Style(14, TEXT, "bold"))
        if self._orders.match.hero == figure.id:
            unspent = scene.view.actions_left
            # The standard action can buy a second move, but that is its own chip's to show.
            has_move = "double move" in unspent or ("move" in unspent and "standard" not in unspent)
            for cost, has in (("move", has_move), ("standard", "standard" in unspent)):
                label = say(f"cost.{cost}")
                words = label if has else f"× {label}"
                left = draw_chip(surface, words, (left, rect.top + 62), CLEAR if has else MUTED).right + 5

    def _draw_conditions(self, surface: Surface, portrait: Rect, figure: Figure) -> None:
        say, held = self._orders.words, statuses(self._orders.match.playback.scene, figure)
        for place, (status, angle) in enumerate(zip(held, _BADGE_ANGLES, strict=False)):
            rect = Rect(0, 0, _BADGE, _BADGE).move_to(center=Vector2(34, 0).rotate(angle) + portrait.center)
            if place == len(_BADGE_ANGLES) - 1 and len(held) > len(_BADGE_ANGLES):
                draw_badge(surface, Badge("and-more"), rect.center, _BADGE)
                rest = [" · ".join(filter(None, (say.label(s.name), time_left(say, s)))) for s in held[place:]]
                self._controls.explain("other conditions", rect, say("status.others"), rest, portrait)
                continue
            draw_badge(surface, badge_of(status), rect.center, _BADGE)
            tips = Span(effect_of(say, status), TEXT), Span(source_of(say, status)), Span(time_left(say, status), GOLD)
            shown = [tip for tip in tips if tip.text] or [Span(say("status.unknown"))]
            self._controls.explain(status.name, rect, say.label(status.name), shown, portrait)

    def _draw_actions(self, surface: Surface, slots: list[Rect]) -> None:
        orders, active = self._orders, self._orders.match.hero is not None
        places = iter(enumerate(slots, 1))

        def offer(name: str, icon: str, color: Color, press: Callable[[Rect], object], on: bool) -> None:
            number, rect = next(places)
            key, say = str(number % 10) if number <= 10 else "S", orders.words

            def pressed() -> None:
                if orders.match.hero is not None:
                    orders.notice = self._why_not(name)
                    if not orders.notice:
                        press(rect)

            refusal = (self._refusals or {}).get(name, "")
            disabled = bool(refusal) or not active
            button = Button(rect, say(f"action.{name}"), icon, key, color=color, selected=on, disabled=disabled)
            self._controls.button(surface, name, button, pressed, key.lower(), tip=say(f"tip.{name}"), refusal=refusal)

        for mode, color in _MODES.items():
            offer(mode, mode, color, partial(self._toggle, mode), active and orders.mode == mode)
        offer("defend", "total-defense", TEXT, lambda _: orders.give(TotalDefense(orders.hero)), False)
        lit = {
            "spells": orders.mode == "magic",
            "tactics": active and bool(menus.tactics_in_force(orders)),
            "more": orders.mode in ("run", "withdraw", "point"),
            "senses": orders.mode in ("sneak", "strike", "grope", "flour"),
        }
        for name, (build, icon, color) in _MENUS.items():
            offer(name, icon, color, partial(self._open, build), lit.get(name, False))

    def _toggle(self, mode: Mode, _: Rect) -> None:
        self._orders.choose("obvious" if self._orders.mode == mode else mode)

    def _open(self, build: Callable[[Orders], Menu], button: Rect) -> None:
        self._show_menu(build(self._orders), button)

    def _draw_eyes(self, surface: Surface, rect: Rect, figure: Figure | None) -> None:
        """The rules let a stance change only as a turn starts, so these set the one for the next."""
        match, say = self._orders.match, self._orders.words
        now = figure.eyes if figure and figure.side == match.side else None
        wanted = match.next_stances.get(match.hero or 0)
        heading = draw_text(surface, say("eyes.heading").upper(), rect.topleft, Style(11, GOLD, "bold"))
        draw_key(surface, "E", (heading.right + 8, rect.top - 1))
        lead = say("eyes.risk" if self._risks else "eyes.when")
        lead, ink = (say("eyes.wish", stance=say(f"eyes.{wanted}")), GAZE) if wanted else (lead, SECONDARY)
        draw_text(surface, lead, rect.topright, Style(12, ink), anchor="topright", width=rect.width - 60, lines=1)
        stances, width = list(EYE_ICONS), (rect.width + 3) // 3
        for place, stance in enumerate(stances):
            state = say("eyes.now") if stance == now else say("eyes.next") if stance == wanted else ""
            button = Button(
                Rect(rect.left + place * width, rect.top + 21, width - 3, 54),
                say(f"eyes.{stance}"),
                EYE_ICONS[stance] if width > 100 else "",
                detail=gaze_figure(say, self._risks[stance]) if self._risks else state,
                accent=GAZE,
                selected=stance == now,
                disabled=match.hero is None and not self._is_asked() and stance != now,
            )
            self._controls.button(surface, stance, button, partial(self._pick, stance), tip=say(f"eyes.cost.{stance}"))
        latest = next((place for place, stance in enumerate(stances) if stance == (wanted or now)), 2)
        self._controls.key(partial(self._wish, stances[latest - 2]), "e")

    def _is_asked(self) -> bool:
        question = self._orders.match.question
        return question is not None and question.kind == "eyes"

    def _pick(self, stance: str) -> None:
        (self._orders.match.answer if self._is_asked() else self._wish)(stance)

    def _wish(self, stance: str) -> None:
        if self._orders.match.hero is not None:
            self._orders.match.next_stances[self._orders.hero] = stance
