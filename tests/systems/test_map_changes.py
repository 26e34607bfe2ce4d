"""A change to the map is worked out only near it, and must come to what asking everyone would."""

import random

from arena import dummy

from stonegaze import Encounter, Environment, Grid, IllegalActionError
from stonegaze.components import Blindsight, Darkvision, LightSource, Scent
from stonegaze.systems import stirring


def play(seed):
    luck = random.Random(seed)
    rows = ["".join(luck.choices(".#+gf", (72, 18, 6, 2, 2), k=30)) for _ in range(24)]
    fight = Encounter(Grid.from_rows(rows, [((x, 9), (x + 1, 9), "door") for x in range(0, 30, 5)]), seed=1)
    fight.set_environment(Environment(light="dark"))
    cells = [(x, y) for x in range(30) for y in range(24)]
    gifts = [(), (LightSource(),), (Darkvision(12),), (Blindsight(2),), (Scent(range=1),)]
    for number, at in enumerate(luck.sample([(x, y) for x, y in cells if rows[y][x] == "."], 30)):
        fight.spawn(dummy(*luck.choice(gifts)), at=at, side=str(number % 3))
    fight.start(initiative=False)
    known = []
    for _ in range(20):
        door = luck.randrange(len(fight.grid.doors))
        edits = {"cells": {luck.choice(cells): luck.choice("..#")}}, {"lights": {luck.choice(cells): 3}}
        try:
            events = fight.edit_map(**luck.choice([*edits, {"doors": {door: not fight.grid.doors[door].open}}]))
        except IllegalActionError:
            continue
        known.append({(e.creature, e.other, e.level) for e in events if hasattr(e, "level") and hasattr(e, "other")})
    return known


def test_those_near_a_change_are_all_who_learn_anything_from_it(monkeypatch):
    local = play(3)
    monkeypatch.setattr(stirring, "_in_sight_of", lambda play, changed: play.holders(stirring.Position))
    assert local == play(3)
    assert any(local)
