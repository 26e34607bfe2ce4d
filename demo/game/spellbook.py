"""The list of a hero's spells and powers, and the lists that settle how one is cast before it is aimed."""

from collections.abc import Iterator
from functools import partial
from math import gcd
from typing import Any, NamedTuple

from ...components.magic import Power, Spell
from ...components.shapes import Polymorph, Summon
from ...components.spell_effects import Dispel
from ...components.wards import Antimagic
from ...engine.dice import parse_dice
from ...systems.actions import Cast
from ...systems.breath import BREATH
from .aims import Magic
from .entries import Entry, Menu
from .offers import option_label
from .orders import Orders
from .spell_notes import summary
from .words import Words

_AREA_ICONS = {"aura": "emanation", "emanation": "burst", "cone": "cone", "line": "line", "wall": "wall"}
_EFFECT_ICONS = {Summon: "summoned", Polymorph: "polymorphed", Dispel: "dispel"}
# A row is judged by casting on the hero. These refusals are about that aim, and another may mend them.
_OF_THE_AIM = ("wrong-type", "form-too-mighty", "shapeless", "inside-a-barrier", "no-line-of-effect")


class _Option(NamedTuple):
    label: str
    fields: dict[str, object]
    """What it sets on the action."""
    detail: str = ""


class _Step(NamedTuple):
    """One thing to settle, such as the variant."""

    key: str
    options: list[_Option]


def spells(orders: Orders) -> Menu:
    """By level. Those that something suppresses are off the sheet, and come last to say so."""
    say, lines = orders.words, {line["name"]: line for line in orders.sheet["spells"]}
    powers, entries = orders.advice.powers(orders.hero), []
    for name in sorted(powers, key=lambda name: (name not in lines, powers[name].spell.level)):
        power, line = powers[name], lines.get(name)
        magic = Magic(Cast(orders.hero, name), power.spell, line["caster_level"] if line else power.caster_level)
        steps = [*_variants(say, power.spell), *(_points(orders, power, line) if line else ()), *_feats(say, power)]
        detail = _figures(say, power, line) if line else say("menu.suppressed")
        entries.append(_entry(orders, say.label(name), say.label(name), magic, steps, detail))
    return Menu(say("action.spells"), entries, _reserves(say, orders.sheet))


def from_an_item(orders: Orders, label: str, magic: Magic) -> Entry:
    say = orders.words
    return _entry(orders, label, say.label(magic.listed.name), magic, list(_variants(say, magic.listed)))


def icon_of(spell: Spell) -> str:
    if BREATH in spell.descriptors:
        return "breath"
    if any(isinstance(getattr(effect, "trait", None), Antimagic) for effect in spell.effects):
        return "antimagic"
    if spell.area:
        return _AREA_ICONS[spell.area.shape]
    if spell.effects and (icon := _EFFECT_ICONS.get(type(spell.effects[-1]))):
        return icon
    if spell.variants:
        return icon_of(
            Spell(spell.name, spell.level, spell.variants[0].effects, ray=spell.ray, harmless=spell.harmless)
        )
    return "ray" if spell.ray else "psionic" if spell.psionic else "blessed" if spell.harmless else "cast"


def _entry(orders: Orders, label: str, title: str, magic: Magic, steps: list[_Step], detail: str = "") -> Entry:
    icon, refusal = icon_of(magic.spell), _why_not(orders, magic, steps)
    is_settled = all(step.key != "variant" for step in steps)
    note = summary(orders.words, magic.spell if is_settled else magic.listed, magic.level)
    if steps:
        return Entry(f"{label}…", icon, partial(_menu, orders, title, magic, steps), detail, refusal, note)
    return Entry(label, icon, partial(orders.choose, "magic", magic), detail, refusal, note)


def _menu(orders: Orders, title: str, magic: Magic, steps: list[_Step]) -> Menu:
    step, *rest = steps
    entries = [
        _entry(orders, label, f"{title} · {label}", magic.given(**fields), rest, detail)
        for label, fields, detail in step.options
    ]
    return Menu(title, entries, orders.words(f"menu.choose-{step.key}"))


def _why_not(orders: Orders, magic: Magic, steps: list[_Step]) -> str:
    """Empty if any way of casting it is allowed. Else the reason against the plainest."""
    tried = orders.advice.judged(magic.on_its_caster(orders.match.scene.figures[orders.hero]))
    if not tried.refusal or tried.reason in _OF_THE_AIM:
        return ""
    # Of the choices to come, only quickening can make room in a turn that has none.
    feats = (option for step in steps if step.key == "feats" for option in step.options if option.fields)
    return tried.refusal if all(_why_not(orders, magic.given(**option.fields), []) for option in feats) else ""


def _variants(say: Words, spell: Spell) -> Iterator[_Step]:
    if len(spell.variants) > 1:
        yield _Step("variant", [_Option(option_label(say, v.name), {"variant": v.name}) for v in spell.variants])


def _points(orders: Orders, power: Power, line: dict[str, Any]) -> Iterator[_Step]:
    """Only the amounts that buy something."""
    say, augment, least = orders.words, power.spell.augment, line["points"]
    if least is None or augment is None:
        return
    options = []
    for points in range(least, line["caster_level"] + 1, gcd(augment.points, augment.points_per_dc or 0)):
        times, dc = (points - least) // augment.points, (points - least) // (augment.points_per_dc or points)
        gains = (
            times and augment.dice and f"+{parse_dice(augment.dice) * times}",
            times and augment.amount and f"+{times * augment.amount}",
            dc and say("menu.dc", dc=f"+{dc}"),
        )
        options.append(_Option(_priced(say, points), {"points": points}, " · ".join(str(g) for g in gains if g)))
    if len(options) > 1:
        yield _Step("points", options)


def _feats(say: Words, power: Power) -> Iterator[_Step]:
    owned = [feat for feat, daily in (("empower", power.empowered), ("quicken", power.quickened)) if daily]
    options = [_Option(say(f"menu.{feat}"), {feat: True}, say(f"menu.{feat}-gives")) for feat in owned]
    if len(owned) > 1:
        options.append(_Option(say("menu.both-feats"), dict.fromkeys(owned, True)))
    if options:
        yield _Step("feats", [_Option(say("menu.plain"), {}), *options])


def _priced(say: Words, points: int) -> str:
    return say("menu.points" if points > 1 else "menu.point", count=points)


def _figures(say: Words, power: Power, line: dict[str, Any]) -> str:
    if line["recharge"]:
        price = say("menu.recharging", time=say.time(line["recharge"]))
    elif line["points"] is not None:
        price = _priced(say, line["points"])
    elif line["uses"] is not None:
        price = say("menu.uses", count=line["uses"])
    else:
        price = say("menu.recharge", dice=power.recharge) if power.recharge else say("menu.at-will")
    dc = "" if line["dc"] is None or power.spell.harmless else say("menu.dc", dc=line["dc"])
    level = say("menu.level", level=line["level"]) if line["kind"] in ("spell", "sp") else ""
    return " · ".join(filter(None, (level, dc, price)))


def _reserves(say: Words, sheet: dict[str, Any]) -> str:
    slots = "   ".join(say("menu.slot", level=level, count=count) for level, count in enumerate(sheet["slots"]))
    points = "" if sheet["power_points"] is None else say("menu.power-points", count=sheet["power_points"])
    return "\n".join(filter(None, (slots and say("menu.slots", slots=slots), points)))


def choices_made(say: Words, magic: Magic) -> str:
    """The spell that is being aimed, with its options."""
    action, parts = magic.action, [say.label(magic.listed.name)]
    if action.variant:
        parts.append(option_label(say, action.variant))
    if isinstance(action, Cast):
        parts += [_priced(say, action.points)] if action.points else []
        parts += [say(f"menu.{feat}") for feat in ("empower", "quicken") if getattr(action, feat)]
    return " · ".join(parts)
