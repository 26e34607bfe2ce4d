"""The lines of a creature's card that are about magic: what is on it, what it withstands, and what is held off."""

from collections.abc import Iterator
from typing import Any

from ..game.scene import Scene
from ..game.words import Words
from ..widgets.palette import FOE, SPELL, TEXT
from .cards import Line

_MEANS_TO_CAST = ("power", "spell-slots")


def enchantments(scene: Scene, say: Words, creature: int) -> Iterator[Line]:
    sheet = scene.sheets[creature]
    told = {effect["source"] for effect in sheet["effects"] if effect["condition"]}
    for effect in sheet["effects"]:
        kind, source, rounds = effect["type"], effect["source"], effect["rounds_left"]
        left = "" if rounds is None else say("status.left", time=say.time(rounds))
        if kind == "summoned":
            yield Line(kind, say("card.summoned"), left, TEXT, is_badge=True)
        elif kind == "polymorphed" and sheet["form"]:
            yield Line(kind, say("card.form", form=say.name(sheet["form"])), left, TEXT, is_badge=True)
        elif source in scene.spells_on[creature] and source not in told:
            yield Line("blessed", say.label(source), "" if rounds is None else say.time(rounds), SPELL)
        told.add(source)
    if sheet["form"] and all(effect["type"] != "polymorphed" for effect in sheet["effects"]):
        yield Line("polymorphed", say("card.form", form=say.name(sheet["form"])), color=TEXT, is_badge=True)
    yield from _suppressed(say, sheet)


def _suppressed(say: Words, sheet: dict[str, Any]) -> Iterator[Line]:
    """A line for each cause. Spells to cast count as one thing, or they would crowd out the rest."""
    by_cause: dict[tuple[str | None, bool], list[str]] = {}
    for entry in sheet["suppressed"]:
        name = say("card.own-magic") if entry["type"] in _MEANS_TO_CAST else say.name(entry["name"])
        by_cause.setdefault((entry["suppressor"], entry["by"].startswith("polymorph.")), []).append(name)
    for (cause, by_a_form), names in by_cause.items():
        label = say("card.suppressed-by", cause=say.name(cause)) if cause else say("card.suppressed")
        icon = "antimagic" if cause and not by_a_form else "not-applied"
        yield Line(icon, label, color=TEXT, note=", ".join(dict.fromkeys(names)), is_badge=True)


def wards(say: Words, sheet: dict[str, Any]) -> Iterator[Line]:
    if sheet["spell_resistance"] is not None:
        yield Line("spell-resistance", say("card.spell-resistance"), str(sheet["spell_resistance"]), FOE)
    if sheet["turn_resistance"]:
        yield Line("turn-undead", say("card.turn-resistance"), f"+{sheet['turn_resistance']}", FOE)
    if resisted := [f"{say.name(energy)} {amount}" for energy, amount in sheet["resistances"].items()]:
        yield Line("total-defense", say("card.resists", to=", ".join(resisted)))
    if sheet["vulnerabilities"]:
        yield Line("warn", say("card.vulnerable", to=", ".join(map(say.name, sheet["vulnerabilities"]))), color=SPELL)
