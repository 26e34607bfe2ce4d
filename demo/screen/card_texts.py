"""What goes on a creature's card. Every figure is read from its sheet."""

from collections.abc import Iterator
from typing import Any

from ...formats.messages import capitalized
from ...systems.sheets import FEET
from ...systems.views import Figure
from ..game.clues import Clue, how_located
from ..game.scene import Scene
from ..game.statuses import effect_of, source_of, statuses, time_left
from ..game.words import Words
from ..widgets.palette import CLEAR, FOE, GAZE
from .cards import Card, Line
from .looks import badge_of, color_of, token_of
from .magic_texts import enchantments, wards


def creature_card(scene: Scene, say: Words, figure: Figure) -> Card:
    sheet = scene.sheets.get(figure.id)
    lines = (*whereabouts(scene, say, figure), *conditions_of(scene, say, figure))
    figures = (*enchantments(scene, say, figure.id), *_figures(scene, say, figure)) if sheet else ()
    return headed(scene, say, figure)._replace(lines=(*lines, *figures))


def conditions_of(scene: Scene, say: Words, figure: Figure) -> Iterator[Line]:
    for status in statuses(scene, figure):
        icon, color = badge_of(status)
        note = "\n".join(filter(None, (effect_of(say, status), source_of(say, status))))
        yield Line(icon, say.label(status.name), time_left(say, status), color, note, is_badge=True)


def with_clues(card: Card | None, say: Words, clues: list[Clue]) -> Card | None:
    """Put what the markers under the pointer mean at the top of a card, or on one of their own."""
    if not clues:
        return card
    card = card or Card(say(f"legend.{clues[0].level}"), say("card.no-square"), accent=FOE)
    return card._replace(lines=(*(Line(clue.icon, clue.text, color=FOE) for clue in clues), *card.lines))


def whereabouts(scene: Scene, say: Words, figure: Figure) -> Iterator[Line]:
    yield from (Line(clue.icon, clue.text, color=FOE) for clue in how_located(scene, say, figure.id))
    if figure.id not in scene.sheets:
        yield Line("not-applied", say("card.stranger"))
    if height := figure.at[2]:
        yield Line("rise" if height > 0 else "sink", say("card.height"), say.height(height))
    if figure.id in scene.hiding:
        yield Line("hide", say("card.hiding"))
    if figure.id in scene.floured:
        yield Line("flour", say("card.floured"))


def headed(scene: Scene, say: Words, figure: Figure) -> Card:
    sheet = scene.sheets.get(figure.id)
    subtitle = say("legend.unseen")
    if sheet:
        subtitle = f"{say('card.hp', hp=figure.hp, max_hp=figure.max_hp)} · {say('card.ac', ac=sheet['ac'])}"
    return Card(say.label(figure.name), subtitle, token_of(figure, scene), color_of(figure, scene.side))


def _figures(scene: Scene, say: Words, figure: Figure) -> Iterator[Line]:
    sheet = scene.sheets[figure.id]
    yield from gaze_line(scene, say, figure)
    yield from acs_and_saves(say, sheet)
    yield Line("move", say("card.speed"), say.length(max(sheet["speed_ft"].values(), default=0) / FEET))
    if senses := [say.name(sense) for sense in sheet["senses"]]:
        yield Line("find", capitalized(", ".join(senses)))
    yield from dict.fromkeys(weapon_line(say, attack) for attack in sheet["attacks"])
    yield from defenses(say, sheet)


def acs_and_saves(say: Words, sheet: dict[str, Any]) -> Iterator[Line]:
    yield Line("total-defense", say("card.other-acs"), f"{sheet['touch']} / {sheet['flat_footed']}")
    yield Line("die", say("card.saves"), " / ".join(f"{bonus:+}" for bonus in sheet["saves"].values()))


def gaze_line(scene: Scene, say: Words, figure: Figure) -> Iterator[Line]:
    if gaze := scene.gazes.get(figure.id):
        save = f"{say.label(gaze.save)} {say('menu.dc', dc=gaze.dc)}"
        yield Line("eye-open", say("map.gaze", length=say.length(gaze.range)), save, GAZE)


def weapon_line(say: Words, attack: dict[str, Any]) -> Line:
    icon = "ranged-attack" if attack["ranged"] == "projectile" else "attack"
    return Line(icon, say.label(attack["name"]), f"{attack['bonus']:+} · {attack['damage']}")


def recovery(say: Words, sheet: dict[str, Any]) -> Iterator[Line]:
    if sheet["nonlethal"]:
        yield Line("staggered", say("card.nonlethal"), str(sheet["nonlethal"]))
    for key in ("regeneration", "fast_healing"):
        if sheet[key]:
            yield Line("heal", say.label(key.replace("_", " ")), str(sheet[key]), CLEAR)


def defenses(say: Words, sheet: dict[str, Any]) -> Iterator[Line]:
    yield from recovery(say, sheet)
    for reduction in sheet["damage_reduction"]:
        value = f"{reduction['amount']}/{say.name(reduction['bypass'] or '—')}"
        yield Line("total-defense", say("card.reduction"), value, FOE)
    yield from wards(say, sheet)
    if sheet["immunities"]:
        yield Line("not-applied", say("card.immune", to=", ".join(map(say.name, sheet["immunities"]))))
