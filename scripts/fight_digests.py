"""A digest of every event of many seeded fights. Run it before and after a change that must not alter play.

`python scripts/fight_digests.py [FIGHTS] [--show N]`, where `--show` prints the events of one fight, to be compared.
"""

import argparse
import hashlib
from collections.abc import Iterator
from random import Random

from stonegaze import Encounter, Environment, Event, Grid, StonegazeError, bestiary, read_scenario
from stonegaze.components import Invisible
from stonegaze.systems.ai import simple

HEROES = ("fighter", "rogue", "cleric", "wizard")
LIGHTS = ("bright", "dark", "bright", "shadowy", "moonlight")
SPELLS = ("darkness", "invisibility", "blur", "fog cloud", "antimagic field", "haste", "see invisibility", "silence")
COMMANDS = 70
WHIMS = 0.12
"""The share of actions that are drawn from all the legal ones, to reach the rules that the AI leaves alone."""


def staged(number: int, dice: Random, grids: list[Grid]) -> Encounter:
    grid, monsters = grids[number % len(grids)], sorted(bestiary())
    fight = Encounter(grid, seed=number, policies={"heroes": simple.answer, "monsters": simple.answer})
    fight.set_environment(Environment(light=LIGHTS[number % len(LIGHTS)]))
    floor = [(x, y) for y, row in enumerate(grid.rows) for x, symbol in enumerate(row) if symbol == "."]
    near = grid.field_of_view(dice.choice(floor), 8) if number % 4 else floor
    names = [*dice.sample(HEROES, 3), *(monsters[(3 * number + n) % len(monsters)] for n in range(3))]
    for place, name in enumerate(names):
        for cell in dice.sample(near, len(near)):
            try:
                fight.spawn(name, at=cell, side="heroes" if place < 3 else "monsters")
                break
            except StonegazeError:
                continue
    if number % 3 == 0:
        fight.add(dice.choice(fight.creatures), Invisible())
    fight.start()
    return fight


def events_of(number: int, grids: list[Grid]) -> Iterator[Event | str]:
    dice = Random(number)
    with staged(number, dice, grids) as fight:
        yield from fight.events
        for _ in range(COMMANDS):
            if fight.over or fight.current is None:
                return
            try:
                if (whim := dice.random()) < WHIMS / 4:
                    yield from fight.apply(dice.choice(fight.creatures), dice.choice(SPELLS))
                else:
                    yield from fight.do(dice.choice(fight.legal()) if whim < WHIMS else fight.suggest())
            except StonegazeError as refusal:
                yield str(refusal)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fights", type=int, nargs="?", default=40)
    parser.add_argument("--show", type=int)
    options = parser.parse_args()
    grids = [read_scenario(name).grid for name in ("temple", "crypt")]
    if options.show is not None:
        print(*events_of(options.show, grids), sep="\n")
        return
    for number in range(options.fights):
        lines = [repr(event) for event in events_of(number, grids)]
        print(number, len(lines), hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16])


if __name__ == "__main__":
    main()
