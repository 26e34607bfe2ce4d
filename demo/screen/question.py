"""The prompt for a choice that the rules leave to the person, of whatever kind."""

from functools import lru_cache, partial
from typing import NamedTuple

from pygame import Rect, Surface

from ...engine.choices import Choice
from ...events import SaveRolled
from ...formats.messages import capitalized
from ..board import draw_portrait
from ..game.advice import expected_hits, miss_chance
from ..game.match import WITH_ODDS, Match
from ..game.scene import Scene
from ..game.words import Words
from ..widgets import DETAIL, Button, Style, draw_icon, draw_key, draw_panel, draw_text
from ..widgets.controls import Controls
from ..widgets.palette import FOE, GAZE, GOLD, TEXT
from .looks import EYE_ICONS, token_of

_OPTION, _GAP, _COLUMNS = 236, 8, 3
_WEIGHED, _PLAIN = 128, 42  # the height of an option, with odds and without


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
    figures, is_eyes, has_odds = match.scene.figures, choice.kind == "eyes", choice.kind in WITH_ODDS
    accent = GAZE if is_eyes else FOE if has_odds else GOLD
    columns = min(len(choice.options), _COLUMNS if len(choice.options) <= 6 * _COLUMNS else 2 * _COLUMNS)
    rows, width = -(-len(choice.options) // columns), min(_OPTION, (field.width - 40) // columns - _GAP)
    tall = _WEIGHED if has_odds else min(_PLAIN, (field.height - 90) // rows - _GAP)
    rect = Rect(0, 0, max(columns * (width + _GAP) - _GAP + 28, 500), 76 + rows * (tall + _GAP) - _GAP)
    rect.midtop = field.centerx, field.top + 6 if on_top else field.bottom - rect.height - 6
    room = draw_panel(surface, rect, accent)
    controls.add("question", rect, lambda: None)
    title, lead = _heading(say, match, choice)
    hero = token_of(figures[choice.creature], match.scene)
    draw_portrait(surface, hero, (room.left + 22, room.top + 23), 44)
    draw_text(surface, title, (room.left + 54, room.top), Style(20, TEXT, "serif"), width=room.width - 54, lines=1)
    draw_text(surface, lead, (room.left + 54, room.top + 27), DETAIL, width=room.width - 54, lines=1)
    for place, option in enumerate(choice.options):
        row, column = divmod(place, columns)
        box = Rect(room.left + column * (width + _GAP), room.top + 54 + row * (tall + _GAP), width, tall)
        is_default, digit = option == choice.default, [str(place + 1)] * (place < 9)
        button, keys = Button(box, accent=accent, selected=is_default), [*digit, *["return"] * is_default]
        controls.button(surface, f"answer {option}", button, partial(match.answer, option), *keys)
        right = box.right - 8
        for key in (*digit, *[say("key.enter")] * is_default):
            right = draw_key(surface, key, (right, box.top + 10), "topright").left - 4
        if has_odds:
            _draw_option(surface, box.inflate(-20, -12), _described(say, match, match.scene, choice, option))
        else:
            at, style = (box.left + 10, box.centery), Style(15, TEXT, "semibold")
            draw_text(surface, _named(say, option), at, style, anchor="midleft", width=right - at[0], lines=2)
    return Rect(field.left, rect.bottom if on_top else field.top, field.width, field.height - rect.height - 6)


def _heading(say: Words, match: Match, choice: Choice) -> tuple[str, str]:
    figures, kind = match.scene.figures, choice.kind.replace(" ", "-")
    other = figures.get(choice.other or 0)
    names = {
        "creature": say.label(figures[choice.creature].name),
        "other": say.label(other.name if other else "something"),
    }
    calm = kind == "eyes" and not any(odds.expected_events(SaveRolled) for odds in match.answers.values())
    lead = say("ask.about-lead" if other else "ask.any-lead", **names)
    return (
        say.get(f"ask.{kind}", say.label(choice.kind), **names),
        say.get(f"ask.{'calm' if calm else kind}-lead", lead, **names),
    )


def _named(say: Words, option: str) -> str:
    key = option.replace(" ", "-")
    return capitalized(say.get(f"option.{key}", say.get(f"bearing.{key}", say.name(option))))


@lru_cache(maxsize=8)
def _described(say: Words, match: Match, scene: Scene, choice: Choice, option: str) -> _Option:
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
        icon = next((icon for stance, icon in EYE_ICONS.items() if stance == option), "eye-closed")
        return _Option(label, icon, figure, caption, cost)
    if other not in scene.figures or other is None:
        return _Option(say.label(option), "dot")
    if option == "pass":
        return _Option(say("ask.pass"), "not-applied", cost=say("ask.pass-cost"))
    if other not in scene.sheets:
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
