"""Casters and their marks, for the tests of spells and powers."""

from arena import dummy, of
from duels import act, duel

from stonegaze import Cast
from stonegaze.components import Damage, Power, Spell
from stonegaze.events import Damaged, ResistanceTested, Ruled
from stonegaze.formats.codec import codec_for
from stonegaze.formats.content import Library

LIBRARY = Library(codec_for(()))
ZAP = Spell("zap", 1, (Damage("10"),), spell_resistance=True)


def knows(spell, level=9, kind="spell", **fields):
    """The means to cast a spell, which may be a bundled one by its name."""
    return Power(LIBRARY.spell(spell) if isinstance(spell, str) else spell, level, kind=kind, **fields)


def mage(*spells, level=9, traits=(), **fields):
    """It has as many Hit Dice as caster levels, and casts at will with a DC of 10 + the spell's level."""
    powers = (spell if isinstance(spell, Power) else knows(spell, level) for spell in spells)
    return dummy(*powers, *traits, **{"name": "Mage", "racial_hit_dice": level, **fields})


def mark(*traits, **fields):
    """It has no weapon, so that nothing provokes it."""
    return dummy(*traits, **{"name": "Mark", "attacks": (), **fields})


def cast_on(target, spell, *dice, level=9, at=(1, 0), **options):
    """One casting at a foe, with these dice. Returns the fight, the foe and the events."""
    fight, caster, foe = duel(mage(spell, level=level), target, at=at)
    name = spell if isinstance(spell, str) else getattr(spell, "spell", spell).name
    return fight, foe, act(fight, Cast(caster, name, foe, **options), *dice)


def damage_to(events, creature):
    return sum(event.amount for event in of(events, Damaged) if event.creature == creature)


def resistance_checks(events):
    return [(check.creature, check.dc.value, check.success) for check in of(events, ResistanceTested)]


def values_of(events, rule):
    return [event.value for event in of(events, Ruled) if event.rule == rule]


def power_on_sheet(fight, creature, name):
    return next(power for power in fight.sheet(creature)["spells"] if power["name"] == name)


def rounds_left(fight, creature, source):
    return {effect["rounds_left"] for effect in fight.sheet(creature)["effects"] if effect["source"] == source}
