"""Plays the example roguelike by its keys, as a plain but sensible player would."""

from itertools import chain

from input_handlers import MOVES, Inventory, Playing

KEYS = {step: key for key, step in MOVES.items()}
UPGRADES = ("+1 silver longsword", "+1 flaming longsword", "ring of", "bull's strength", "cloak of", "gauntlets of")


def press(handler, *keys):
    for key in keys:
        handler = handler.press(key)
        while carried_on := handler and handler.tick():
            handler = carried_on
    return handler


def next_keys(engine):
    hero, pack = engine.figures[engine.hero.id], Inventory(engine, dropping=False).pack
    stowed = {key: held.item.name for key, held in pack.items() if held.state == "stowed"}

    def use(*words):
        return next((["i", key] for key, name in stowed.items() if any(word in name for word in words)), None)

    foes = [foe for foe in engine.foes if "unconscious" not in foe.conditions]
    if {"prone", "helpless", "grappling"} & set(hero.conditions):
        return ["."]
    if (hero.eyes == "open") == any(foe.gazes for foe in foes) and hero.eyes != "shut":
        return ["e"] if hero.eyes == "open" else ["e", "e"]
    if hero.hp < hero.max_hp * (0.2 if foes else 0.6) and (drink := use("cure")):
        return drink
    if foes:
        if foes[0].name == "Medusa" and (zap := use("magic missile")):
            return [*zap, "enter"]
        if foes[0].name in ("Troll", "Medusa") and engine.odds.get(foes[0].id) is None and (zap := use("fireball")):
            return [*zap, "enter"]
        spaces = [[(f.at[0] + dx, f.at[1] + dy) for dx in range(f.space) for dy in range(f.space)] for f in foes]
        step = engine.map.first_step(engine.at, set(chain(*spaces)).__contains__)
        return [KEYS[step] if step else "."]
    if hero.hp < hero.max_hp * 0.8:
        return ["."]
    here = engine.map.items_seen.get(engine.at)
    flaming = any("flaming" in held.item.name and held.state == "wielded" for held in pack.values())
    if here and here != "longsword" and not (flaming and "silver" in here):
        return ["g"]
    if upgrade := use(*UPGRADES):
        return upgrade
    return ["enter"] if engine.at == engine.map.down and "seen all" in engine.log.messages[-1].text else ["o"]


def delve(engine, until):
    handler = Playing(engine)
    while not engine.ending and not until():
        turns = engine.turns
        handler = press(handler, *(keys := next_keys(engine)))
        if engine.turns == turns and (keys[0] in MOVES or keys[0] == "i"):
            handler = press(handler, ".")
    return handler
