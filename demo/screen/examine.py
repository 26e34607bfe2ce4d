"""The dialog with all that is known of one creature."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from pygame import Rect, Surface

from ...components.base import Trait, type_name
from ...components.items import Armed, Rider
from ...components.magic import BreathWeapon, Power
from ...formats.messages import capitalized
from ...systems.breath import as_a_power
from ...systems.sheets import FEET
from ...systems.traits import name_of_trait
from ...systems.views import Figure
from ..board import draw_portrait
from ..game.scene import Scene
from ..game.spell_notes import summary
from ..game.words import Words
from ..widgets import DETAIL, Button, ScrollList, Style, draw_heading, draw_text
from ..widgets.controls import Controls
from ..widgets.palette import CLEAR, GAZE, SPELL, TEXT
from .card_texts import acs_and_saves, conditions_of, defenses, gaze_line, headed, weapon_line, whereabouts
from .cards import Line, Row
from .dialogs import draw_frame
from .magic_texts import enchantments

_SIZE, _GAP = (980, 620), 18
_SHOWN_ELSEWHERE = frozenset({
    "armed", "armored", "blindsense", "blindsight", "condition", "damage-reduction", "darkvision", "energy-resistance",
    "fast-healing", "feat", "gaze", "immunity", "languages", "low-light-vision", "modifier", "power", "regeneration",
    "scent", "spares", "spell-resistance", "spell-slots", "text", "tremorsense", "turn-resistance", "vulnerability",
})  # fmt: skip


class Examination:
    def __init__(self, creature: int) -> None:
        self.creature = creature
        self._lists = [ScrollList(Rect(0, 0, 0, 0)) for _ in range(3)]

    def draw(self, surface: Surface, say: Words, scene: Scene, controls: Controls, close: Callable[[], object]) -> None:
        figure = scene.figures[self.creature]
        card, sheet = headed(scene, say, figure), scene.sheets.get(figure.id)
        room = draw_frame(surface, controls, _SIZE if sheet else (_SIZE[0] // 2, 220), card.accent)
        if card.token:
            draw_portrait(surface, card.token, (room.left + 32, room.top + 32), 66)
        draw_text(
            surface, card.title, (room.left + 78, room.top), Style(28, TEXT, "serif"), width=room.width - 220, lines=1
        )
        lead = " · ".join((card.subtitle, *(_nature(say, sheet) if sheet else ())))
        draw_text(
            surface, lead, (room.left + 78, room.top + 40), DETAIL._replace(size=15), width=room.width - 90, lines=1
        )
        button = Button(Rect(room.right - 124, room.top, 124, 32), say("dialog.close"), hotkey=say("key.escape"))
        controls.button(surface, "close", button, close, "escape", "return", "x")
        columns = _columns(scene, say, figure)
        width = (room.width + _GAP) // len(columns)
        for place, ((heading, lines), rows) in enumerate(zip(columns.items(), self._lists, strict=False)):
            left = room.left + place * width
            draw_heading(surface, say(f"examine.{heading}"), (left, room.top + 80), width - _GAP - 10)
            rows.rect = Rect(left - 4, room.top + 102, width - _GAP + 4, room.height - 102)
            laid = [Row.of(line, rows.row_width - 4) for line in lines or [Line("dot", say("menu.empty"))]]
            rows.set_rows(row.height for row in laid)
            controls.rows(surface, rows, partial(_draw_row, surface, laid))
        controls.key(partial(self._scroll, -room.height // 2), "page up", "up")
        controls.key(partial(self._scroll, room.height // 2), "page down", "down")

    def _scroll(self, pixels: int) -> None:
        for rows in self._lists:
            rows.scroll(pixels)


def _draw_row(surface: Surface, rows: list[Row], number: int, rect: Rect) -> None:
    rows[number].draw(surface, rect.left + 4, rect.top, rect.width - 4)


def _nature(say: Words, sheet: dict[str, Any]) -> Iterator[str]:
    yield capitalized(", ".join(say.name(word.lower()) for word in (sheet["type"], *sheet["subtypes"], sheet["size"])))
    if sheet["cr"]:
        yield say("examine.cr", cr=sheet["cr"])


def _columns(scene: Scene, say: Words, figure: Figure) -> dict[str, list[Line]]:
    state = [*whereabouts(scene, say, figure), *conditions_of(scene, say, figure)]
    if (sheet := scene.sheets.get(figure.id)) is None:
        return {"body": state}
    return {
        "body": [*state, *enchantments(scene, say, figure.id), *_body(say, sheet), *defenses(say, sheet)],
        "attacks": list(_attacks(scene, say, figure)),
        "magic": list(_magic_and_gear(say, sheet, scene.traits[figure.id])),
    }


def _body(say: Words, sheet: dict[str, Any]) -> Iterator[Line]:
    scores = (f"{say.label(name)}\u00a0{'—' if score is None else score}" for name, score in sheet["abilities"].items())
    yield Line("focus", say("examine.abilities"), note=" · ".join(scores))
    yield from acs_and_saves(say, sheet)
    yield Line("ready", say("examine.initiative"), f"{sheet['initiative']:+}")
    for way, feet in sheet["speed_ft"].items():
        yield Line("move", say.get(f"examine.{way}", say.label(way)), say.length(feet / FEET))
    yield Line("strike", say("examine.reach"), say.length(sheet["reach_ft"] / FEET))
    for sense, feet in sheet["senses"].items():
        yield Line("find", say.label(sense), say.length(feet / FEET) if type(feet) is int else "")


def _attacks(scene: Scene, say: Words, figure: Figure) -> Iterator[Line]:
    sheet, traits = scene.sheets[figure.id], scene.traits[figure.id]
    riders = {trait.weapon.name: trait.weapon.riders for trait in traits if isinstance(trait, Armed)}
    for attack in sheet["attacks"]:
        extras = dict.fromkeys(_rider(say, rider) for rider in riders.get(attack["name"], ()))
        yield weapon_line(say, attack)._replace(note=", ".join(extras))
    yield from gaze_line(scene, say, figure)
    passing = {(effect["type"], effect["source"]) for effect in sheet["effects"]}
    kinds = {type_name(type(trait).__name__): trait for trait in traits if not getattr(trait, "secret", False)}
    for kind, trait in kinds.items():
        if kind not in _SHOWN_ELSEWHERE and (kind, trait.source) not in passing and trait.kind != "spell":
            yield _ability(say, trait)
    for text in sheet["text"]:
        yield Line("speak", say.label(text["name"]), note=say("examine.not-played"))


def _rider(say: Words, rider: Rider) -> str:
    effect = rider.effect
    own_word = getattr(effect, "condition", None) or getattr(effect, "damage_type", None)
    kind = type_name(type(effect).__name__)
    return say.name(own_word) if own_word else say.get(f"rider.{kind}", say("rider.other"))


def _ability(say: Words, trait: Trait) -> Line:
    kind = say.get(f"examine.kind-{trait.kind}", "")
    return Line("right", say.label(name_of_trait(trait)), kind, GAZE)


def _magic_and_gear(say: Words, sheet: dict[str, Any], traits: list[Trait]) -> Iterator[Line]:
    powers = (as_a_power(trait) if isinstance(trait, BreathWeapon) else trait for trait in traits)
    spells = {power.spell.name: power.spell for power in powers if isinstance(power, Power)}
    for spell in sorted(sheet["spells"], key=lambda spell: -spell["level"]):
        dc = "" if spell["dc"] is None else say("menu.dc", dc=spell["dc"])
        uses = "" if spell["uses"] is None else f"×{spell['uses']}"
        note = summary(say, spells[spell["name"]], spell["caster_level"]) if spell["name"] in spells else ""
        yield Line("cast", say.label(spell["name"]), " ".join(filter(None, (dc, uses))), SPELL, note)
    for item in sheet["items"]:
        yield Line("items", say.label(item["name"]), say(f"menu.{item['state']}"), CLEAR)
    if sheet["feats"]:
        yield Line("flag", say("examine.feats"), note=", ".join(map(say.name, sheet["feats"])))
    if skills := [f"{say.name(name)}\u00a0{bonus:+}" for name, bonus in sheet["skills"].items()]:
        yield Line("tick", say("examine.skills"), note=", ".join(skills))
