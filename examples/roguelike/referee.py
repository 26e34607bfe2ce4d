"""All of the game's glue to Stonegaze. No other file imports it, though some call `Referee.fight` directly."""

from collections.abc import Callable
from pathlib import Path

import esper
import numpy as np
from game_map import DOOR, FLOOR, RUBBLE, WALL, Cell, GameMap
from numpy.typing import NDArray

import stonegaze as sg
from stonegaze import Belonging, Figure, IllegalActionError, LogEntry, StonegazeError
from stonegaze.components import Eyes, Modifier

__all__ = ["Belonging", "Figure", "IllegalActionError", "LogEntry", "Referee", "StonegazeError"]

HEROES, MONSTERS = "heroes", "monsters"
SYMBOLS = {WALL: "#", FLOOR: ".", DOOR: "+", RUBBLE: "~"}
Tell = Callable[[list[LogEntry]], None]
CONTENT = sg.read_content(Path(__file__).with_name("hero.toml"))


class Referee:
    """The rules of one floor. Creatures go by their ids in `fight`, and live on the game's own entities."""

    def __init__(self, fight: sg.Encounter, tell: Tell) -> None:
        self.fight = fight
        fight.subscribe(lambda event: tell(fight.log_entries([event], side=HEROES)), side=HEROES)

    @classmethod
    def new(cls, game_map: GameMap, seed: int, tell: Tell) -> "Referee":
        grid = sg.Grid.from_array(game_map.tiles, order="xy", legend=SYMBOLS)
        fight = sg.Encounter(grid, seed=seed, world=esper.current_world, content=CONTENT, history=60)
        fight.set_environment(sg.Environment(light="dark"))
        fight.edit_map(lights=dict.fromkeys(game_map.braziers, 3))
        fight.start(initiative=False)
        return cls(fight, tell)

    @classmethod
    def load(cls, saved: str, entities: dict[int, int], tell: Tell) -> "Referee":
        return cls(sg.Encounter.loads(saved, world=esper.current_world, entities=entities, content=CONTENT), tell)

    def spawn(self, entity: int, kind: str, at: Cell, *, hostile: bool) -> int:
        return self.fight.spawn(kind, at=at, side=MONSTERS if hostile else HEROES, entity=entity)

    def remove(self, creature: int) -> tuple[str, Cell]:
        name, (x, y, *_) = self.fight.sheet(creature)["name"], self.fight.position(creature)
        self.fight.despawn(creature)
        return name, (x, y)

    def sight(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """What the hero makes out, and which of it is brightly lit."""
        grid, looks = self.fight.grid, self.fight.lighting(HEROES)
        bright = [cell for cell, look in looks.items() if look == "bright"]
        return grid.to_array(looks, order="xy"), grid.to_array(bright, order="xy")

    def in_view(self) -> tuple[dict[int, Figure], dict[Cell, str], set[Cell]]:
        """The creatures, the items and the lasting spells that the hero knows of."""
        view = self.fight.view(HEROES)
        items = {patch.cells[0]: patch.name for patch in view.items}
        return {figure.id: figure for figure in view.creatures}, items, {c for zone in view.zones for c in zone.cells}

    def open_doors(self) -> set[Cell]:
        return {cell for door in self.fight.grid.doors if door.open for cell in door.cells}

    def bump(self, hero: int, dx: int, dy: int) -> None:
        """In a direction. To stay put is to wait, or to get up, or to struggle free."""
        idle = (sg.StandUp(hero), sg.Escape(hero), sg.BreakFree(hero)) if dx == dy == 0 else ()
        self.fight.turn(hero, next((way for way in idle if not self.fight.refusal(way)), sg.Bump(hero, dx, dy)))

    def dig(self, hero: int, cell: Cell, tile: int) -> None:
        self.fight.turn(hero)
        self.fight.edit_map(cells={cell: SYMBOLS[tile]})

    def pick_up(self, hero: int, name: str) -> None:
        self.fight.turn(hero, sg.PickUp(hero, name))

    def drop(self, hero: int, held: Belonging) -> None:
        self.fight.turn(hero, sg.Drop(hero, held.id))

    def use(self, hero: int, held: Belonging, target: int | None = None) -> None:
        """Drink, read or zap it; or else put it on, or away."""
        gear = sg.Stow if held.state != "stowed" else sg.Wield if held.item.weapon else sg.Wear
        self.fight.turn(hero, sg.UseItem(hero, held.id, target=target) if held.item.use else gear(hero, held.id))

    def preview(self, hero: int, held: Belonging, target: int) -> tuple[tuple[Cell, ...], float]:
        """The cells that a scroll or a wand would cover, and the damage to expect on its target."""
        action = sg.UseItem(hero, held.id, target=target)
        area = self.fight.footprint(action, side=HEROES)
        return area.cells if area else (), float(self.fight.odds(action, side=HEROES).expected_damage(target))

    def chance_to_fell(self, hero: int, foe: int) -> float | None:
        """With one bump. None if the foe is out of reach."""
        blow = sg.FullAttack(hero, foe)
        return None if self.fight.refusal(blow) else float(self.fight.odds(blow, side=HEROES).chance(foe, "down"))

    def harden(self, hero: int, hp: int, lesson: str) -> None:
        for stat in ("attack", "ac", "saves", "hp"):
            self.fight.add(hero, Modifier(stat, hp if stat == "hp" else 1, source=lesson))

    def switch_eyes(self, hero: int) -> None:
        stance = (self.fight.get(hero, Eyes) or Eyes()).stance
        self.fight.add(hero, Eyes("averted" if stance == "open" else "shut" if stance == "averted" else "open"))

    def has_found(self, monster: int, hero: int) -> bool:
        return self.fight.awareness(monster, hero) in ("seen", "located")

    def play(self, monster: int) -> None:
        action = self.fight.suggest(creature=monster)
        self.fight.turn(monster, None if self.fight.refusal(action) else action)

    def explain(self, since: int) -> list[str]:
        """Every ruling from a round on, as long as the hero saw all whom it concerns."""
        events = [event for event in self.fight.events if event.round >= since and event.creatures]
        seen = {c for e in events for w in e.witnesses if w.side == HEROES for c in e.creatures if c not in w.unseen}
        return self.fight.explain(event for event in events if seen.issuperset(event.creatures)).splitlines()
