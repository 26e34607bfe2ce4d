"""The prompt for a choice that the rules leave to the person: eyes, or an attack of opportunity."""

from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from ...engine.choices import Choice
from ...events import SaveRolled
from ..board import draw_portrait
from ..game.advice import expected_hits, miss_chance
from ..game.match import Match
from ..game.words import Words
from ..widgets import DETAIL, Button, Style, draw_icon, draw_key, draw_panel, draw_text
from ..widgets.palette import FOE, GAZE, TEXT
from .controls import Controls
from .looks import EYE_ICONS, token_of

_OPTION, _HEIGHT, _GAP = 236, 204, 8


class _Option(NamedTuple):
    label: str
    icon: str
    figure: str = ""
    caption: str = ""
    cost: str = ""


def draw_question(
    surface: Surface, field: Rect, say: Words, match: Match, choice: Choice, controls: Controls, *, on_top: bool
) -> Rect:
    """Returns the part of the field that it leaves free."""
    figures, is_eyes = match.scene.figures, choice.kind == "eyes"
    accent, width = GAZE if is_eyes else FOE, min(_OPTION, (field.width - 40) // len(choice.options) - _GAP)
    rect = Rect(0, 0, max(len(choice.options) * (width + _GAP) - _GAP + 28, 500), _HEIGHT)
    rect.midtop = field.centerx, field.top + 6 if on_top else field.bottom - _HEIGHT - 6
    room = draw_panel(surface, rect, accent)
    controls.add("question", rect, lambda: None)
    hero, other = figures[choice.creature], figures.get(choice.other or 0)
    names = {"creature": say.label(hero.name), "other": say.label(other.name if other else "something")}
    title, lead = choice.kind, ""
    if choice.kind in ("eyes", "opportunity"):
        calm = is_eyes and not any(odds.expected_events(SaveRolled) for odds in match.answers.values())
        title, lead = say(f"ask.{choice.kind}", **names), say(f"ask.{'calm' if calm else choice.kind}-lead", **names)
    draw_portrait(surface, token_of(hero, match.scene), (room.left + 22, room.top + 23), 44)
    draw_text(surface, title, (room.left + 54, room.top), Style(20, TEXT, "serif"), width=room.width - 54, lines=1)
    draw_text(surface, lead, (room.left + 54, room.top + 27), DETAIL, width=room.width - 54, lines=1)
    for place, option in enumerate(choice.options):
        box = Rect(room.left + place * (width + _GAP), room.top + 54, width, room.height - 56)
        is_default, key = option == choice.default, str(place + 1)
        keys = (key, "return") if is_default else (key,)
        button = Button(box, accent=accent, selected=is_default)
        controls.button(surface, f"answer {option}", button, partial(match.answer, option), *keys)
        cap = draw_key(surface, key, (box.right - 8, box.top + 10), "topright")
        if is_default:
            draw_key(surface, say("key.enter"), (cap.left - 4, cap.top), "topright")
        _draw_option(surface, box.inflate(-20, -12), _described(say, match, choice, option))
    return Rect(field.left, rect.bottom if on_top else field.top, field.width, field.height - _HEIGHT - 6)


def _described(say: Words, match: Match, choice: Choice, option: str) -> _Option:
    odds, hero, other = match.answers[option], choice.creature, choice.other
    if choice.kind == "eyes":
        stone, saves = odds.chance(hero, "petrified"), odds.expected_events(SaveRolled, creature=hero)
        # A scenario's gaze may do something other than petrify.
        other_harm = not any(each.chance(hero, "petrified") for each in match.answers.values()) and saves
        figure = (
            say.number(odds.expected_events(SaveRolled, "failure", creature=hero)) if other_harm else say.percent(stone)
        )
        label, cost = say.get(f"eyes.{option}", option), say.get(f"eyes.cost.{option}", "")
        caption = say("ask.failed-saves" if other_harm else "ask.to-stone")
        return _Option(label, EYE_ICONS.get(option, "eye-closed"), figure, caption, cost)
    if choice.kind != "opportunity" or other not in match.scene.figures or other is None:
        return _Option(say.label(option), "dot")
    if option == "pass":
        return _Option(say("ask.pass"), "not-applied", cost=say("ask.pass-cost"))
    if other not in match.scene.sheets:
        return _Option(say("action.attack"), "attack", say.percent(miss_chance(odds, hero)), say("card.miss-chance"))
    # The rest of the party may strike too, whatever this hero does.
    without = match.answers["pass"]
    damage = say.number(odds.expected_damage(other) - without.expected_damage(other))
    falls = [say.percent(each.chance(other, "down")) for each in (odds, without)]
    cost = say("ask.attack-damage", damage=damage)
    if falls[0] != falls[1]:
        cost += " " + say("ask.attack-fells", fell=falls[0], without=falls[1])
    return _Option(
        say("action.attack"), "attack", say.percent(expected_hits(odds, hero, other)), say("card.to-hit"), cost
    )


def _draw_option(surface: Surface, room: Rect, option: _Option) -> None:
    draw_icon(surface, option.icon, (room.left + 12, room.top + 12), 24)
    draw_text(
        surface, option.label, (room.left + 31, room.top + 1), Style(16, TEXT, "bold"), width=room.width - 100, lines=1
    )
    figure = draw_text(surface, option.figure, (room.left, room.top + 25), Style(30, TEXT, "serif"))
    at, width = (figure.right + 8, figure.centery + 2), room.width - figure.width - 8
    draw_text(surface, option.caption, at, DETAIL, anchor="midleft", width=width, lines=2)
    draw_text(surface, option.cost, (room.left, room.top + 65), DETAIL, width=room.width, lines=3)
