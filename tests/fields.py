"""What the tests of antimagic, dispelling and lasting areas share."""

from adepts import LIBRARY
from arena import arena, dummy, start

from stonegaze import Cast
from stonegaze.components import Antimagic, Area, Position, Power, Zone

FIELD = Zone(Area("aura", 2), (Antimagic(),), source="hush", kind="su")


def power(name, level=10, **fields):
    """A bundled spell, at will and at DC 15."""
    return Power(LIBRARY.spell(name), level, **{"kind": "spell", "dc": 15, **fields})


def mage(*names, level=10, traits=(), **fields):
    return dummy(*(power(name, level) for name in names), *traits, name="Mage", **fields)


def scene(*placed, rows=(), **options):
    """Each creature with its place, and its side if that is not "b". The first is of side "a", and has the turn."""
    fight = arena(*rows, **options)
    ids = [
        fight.spawn(creature, at=at, side=side[0] if side else "b" if number else "a")
        for number, (creature, at, *side) in enumerate(placed)
    ]
    start(fight)
    return fight, *ids


def casting(name, *others, level=10, dice=(), caster_at=(0, 5), rows=(), **aim):
    """A mage has just cast this. Gives the fight, the events, the mage and the others."""
    fight, caster, *ids = scene((mage(name, level=level), caster_at), *others, rows=rows)
    fight.force_dice(*dice)
    return fight, fight.do(Cast(caster, name, **aim)), caster, *ids


def put(fight, creature, *at):
    return fight.add(creature, Position(*at))


def suppressed(fight, creature):
    """The rule that holds off each thing, by its name."""
    return {entry["name"]: entry["by"] for entry in fight.sheet(creature)["suppressed"]}


def effects(fight, creature):
    """The rounds left of each, by its source."""
    return {effect["source"]: effect["rounds_left"] for effect in fight.sheet(creature)["effects"]}


def cells_marked(fight, symbol):
    return {(x, y) for y, row in enumerate(fight.grid.rows) for x, mark in enumerate(row) if mark == symbol}


def damage_taken(fight, creature):
    sheet = fight.sheet(creature)
    return sheet["max_hp"] - sheet["hp"]
