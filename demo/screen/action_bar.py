"""The bar along the bottom: who is acting, what it can do, its eyes, and the end of its turn."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface, Vector2

from ...systems.actions import EndTurn, TotalDefense
from ...systems.views import Figure
from ..board import Badge, draw_badge, draw_portrait
from ..game import menus, spellbook
from ..game.entries import Menu
from ..game.orders import Mode, Orders
from ..game.statuses import effect_of, source_of, statuses, time_left
from ..widgets import DETAIL, Button, Span, Style, draw_chip, draw_hp_bar, draw_key, draw_panel, draw_text
from ..widgets.controls import Controls
from ..widgets.palette import ALLY, CLEAR, FOE, GAZE, GOLD, LINE, MUTED, SECONDARY, SPELL, TEXT, Color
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
    def __init__(self, orders: Orders, controls: Controls, show_menu: Callable[[Menu, Rect], None]) -> None:
        self._orders, self._controls, self._show_menu = orders, controls, show_menu

    def draw(self, surface: Surface, rect: Rect) -> None:
        playback, say = self._orders.match.playback, self._orders.words
        draw_panel(surface, rect)
        if figure := playback.figures.get(playback.acting or 0):
            self._draw_who(surface, rect, figure)
        eyes = Rect(0, rect.top + 10, min(max(rect.width - 1112, 222), 340), 75)
        eyes.right = rect.right - _END - 24
        pitch = min((eyes.left - rect.left - _WHO - 24) // _SLOTS, 84)
        slots = [Rect(rect.left + _WHO + 10 + n * pitch, rect.top + 13, pitch - _GAP, 72) for n in range(_SLOTS)]
        for x in (rect.left + _WHO, eyes.left - 10):
            surface.fill(LINE, (x, rect.top + 14, 1, 70))
        self._draw_actions(surface, slots)
        self._draw_eyes(surface, eyes, figure)
        active = self._orders.match.hero is not None
        end = Rect(rect.right - _END - 14, rect.top + 13, _END, 72)
        button = Button(end, say("action.end-turn"), hotkey=say("key.space"), primary=active, disabled=not active)
        self._controls.button(surface, "end-turn", button if active else _bare(button), self._end_turn, "space")

    def _end_turn(self) -> None:
        if self._orders.match.hero is not None:
            self._orders.give(EndTurn(self._orders.hero))

    def _draw_who(self, surface: Surface, rect: Rect, figure: Figure) -> None:
        say, scene = self._orders.words, self._orders.match.playback.scene
        token, left = token_of(figure, scene), rect.left + 92
        draw_portrait(surface, token, (rect.left + 48, rect.centery), 72)
        self._draw_conditions(surface, Rect(rect.topleft, (96, rect.height)), figure)
        name = draw_text(
            surface, say.label(figure.name), (left, rect.top + 9), Style(21, TEXT, "serif"), width=164, lines=1
        )
        if token.hp is None or figure.id not in scene.sheets:
            return
        if name.width < 120:
            armor = say("card.ac", ac=scene.sheets[figure.id]["ac"])
            draw_text(surface, armor, (name.right + 7, name.top + 8), DETAIL)
        draw_hp_bar(surface, Rect(left, rect.top + 42, 112, 12), *token.hp, color_of(figure, scene.side))
        draw_text(surface, "{}/{}".format(*token.hp), (left + 118, rect.top + 38), Style(14, TEXT, "bold"))
        if self._orders.match.hero == figure.id:
            for cost in ("move", "standard"):
                has = cost in scene.view.actions_left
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

        def offer(name: str, icon: str, color: Color, press: Callable[[Rect], object], refusal: str, on: bool) -> None:
            number, rect = next(places)
            key, say = str(number % 10) if number <= 10 else "S", orders.words

            def pressed() -> None:
                orders.notice = refusal
                if active and not refusal:
                    press(rect)

            disabled = bool(refusal) or not active
            button = Button(rect, say(f"action.{name}"), icon, key, color=color, selected=on, disabled=disabled)
            self._controls.button(surface, name, button, pressed, key.lower(), tip=say(f"tip.{name}"), refusal=refusal)

        for mode, color in _MODES.items():
            refusal = orders.why_not(mode) if active else ""
            offer(mode, mode, color, partial(self._toggle, mode), refusal, active and orders.mode == mode)
        refusal = orders.advice.refusal(TotalDefense(orders.hero)) if active else ""
        offer("defend", "total-defense", TEXT, lambda _: orders.give(TotalDefense(orders.hero)), refusal, False)
        lit = {
            "spells": orders.mode == "magic",
            "tactics": active and bool(menus.tactics_in_force(orders)),
            "more": orders.mode in ("run", "withdraw"),
            "senses": orders.mode in ("sneak", "strike", "grope", "flour"),
        }
        for name, (build, icon, color) in _MENUS.items():
            is_empty = active and name == "spells" and not orders.advice.powers(orders.hero)
            refusal = (
                orders.words("hint.no-spells", creature=orders.words.label(orders.sheet["name"])) if is_empty else ""
            )
            offer(name, icon, color, partial(self._open, build), refusal, lit.get(name, False))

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
        draw_text(surface, say("eyes.when"), rect.topright, Style(12, SECONDARY), anchor="topright")
        stances, width = list(EYE_ICONS), (rect.width + 3) // 3
        for place, stance in enumerate(stances):
            button = Button(
                Rect(rect.left + place * width, rect.top + 21, width - 3, 54),
                say(f"eyes.{stance}"),
                EYE_ICONS[stance] if width > 100 else "",
                detail=say("eyes.now") if stance == now else say("eyes.next") if stance == wanted else "",
                accent=GAZE,
                selected=stance == now,
                disabled=match.hero is None and not self._is_asked() and stance != now,
            )
            self._controls.button(surface, stance, button, partial(self._pick, stance), tip=say(f"eyes.cost.{stance}"))
        latest = wanted or now
        self._controls.key(partial(self._wish, stances[stances.index(latest) - 2 if latest in stances else 0]), "e")

    def _is_asked(self) -> bool:
        question = self._orders.match.question
        return question is not None and question.kind == "eyes"

    def _pick(self, stance: str) -> None:
        (self._orders.match.answer if self._is_asked() else self._wish)(stance)

    def _wish(self, stance: str) -> None:
        if self._orders.match.hero is not None:
            self._orders.match.next_stances[self._orders.hero] = stance


def _bare(button: Button) -> Button:
    return Button(button.rect, button.label, disabled=True)
