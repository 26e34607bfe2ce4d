"""The state of a game, and its loop: the hero acts, the monsters that are awake act, and the round ends."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import esper
import procgen
from game_map import DIRECTIONS, FLOOR, RUBBLE, WALL, Cell, GameMap
from message_log import BAD, GOOD, NOTE, PLAIN, MessageLog
from referee import Figure, IllegalActionError, LogEntry, Referee
from tables import HERO, LEVELS, LOOKS

from components import Actor, Appearance, Monster, Remains

PERSISTENCE = 12  # rounds for which a monster hunts a hero that it has lost
HARDENING = 8  # hit points gained on reaching a new floor
RECOVERY = 4  # quiet rounds for each hit point that comes back
_FINISHED = {"dead", "dying", "stable", "petrified"}
_TONES = {"Damaged": (BAD, GOOD), "Felled": (GOOD, BAD), "Healed": (GOOD, PLAIN), "ActionLost": (BAD, PLAIN)}
"""For some events, the tone when they are about the hero and when about another."""


@dataclass
class Floor:
    map: GameMap
    referee: Referee


class Engine:
    def __init__(self, seed: int) -> None:
        """An empty game, in the current esper world. `begin` or `saving.load` fills it."""
        self.seed = seed
        self.floors: list[Floor] = []
        self.log = MessageLog()
        self.player = esper.create_entity(Actor(0, 0), Appearance(*LOOKS[HERO]))
        self.turns = 0
        self.ending: str | None = None

    def begin(self) -> None:
        self._dig_out_a_floor()
        self.hero.id = self.referee.spawn(self.player, HERO, self.map.up, hostile=False)
        self.log.add(f"A medusa waits {len(LEVELS)} floors down. Press ? for the keys.", NOTE)
        self.look_around()

    def close(self) -> None:
        for floor in self.floors:
            floor.referee.fight.close()
        esper.clear_database()

    @property
    def hero(self) -> Actor:
        return esper.component_for_entity(self.player, Actor)

    @property
    def map(self) -> GameMap:
        return self.floors[self.hero.depth].map

    @property
    def referee(self) -> Referee:
        return self.floors[self.hero.depth].referee

    @property
    def at(self) -> Cell:
        return self.figures[self.hero.id].at[:2]

    @property
    def foes(self) -> list[Figure]:
        """Those that the hero knows of, the nearest first."""
        (x, y), others = self.at, (figure for figure in self.figures.values() if figure.id != self.hero.id)
        return sorted(others, key=lambda foe: (foe.at[0] - x) ** 2 + (foe.at[1] - y) ** 2)

    def tell(self, entries: list[LogEntry]) -> None:
        for entry in entries:
            if (kind := type(entry.event).__name__) not in ("FightEnded", "Despawned") and entry.outcome != "move":
                self.log.add(entry.text, _TONES.get(kind, (PLAIN, PLAIN))[entry.creature != self.hero.id], entry.dice)

    def _dig_out_a_floor(self) -> None:
        depth = len(self.floors)
        luck = Random(f"{self.seed} {depth}")
        plan = procgen.generate(LEVELS[depth], luck, last=depth == len(LEVELS) - 1)
        referee = Referee.new(plan.map, luck.getrandbits(32), self.tell)
        for at, kind in plan.monsters.items():
            entity = esper.create_entity(Monster(), Appearance(*LOOKS[kind]))
            esper.add_component(entity, Actor(depth, referee.spawn(entity, kind, at, hostile=True)))
        for at, item in plan.items.items():
            referee.fight.place(item, at=at)
        self.floors.append(Floor(plan.map, referee))

    def look_around(self) -> None:
        self.visible, self.bright = self.referee.sight()
        self.figures, items, self.spells = self.referee.in_view()
        self.map.explored |= self.visible
        self.map.visited.add(self.at)
        self.map.items_seen = {at: name for at, name in self.map.items_seen.items() if not self.visible[at]} | items
        self.odds = {foe.id: self.referee.chance_to_fell(self.hero.id, foe.id) for foe in self.foes[:3]}

    def act(self, deed: Callable[..., None], *details: object) -> bool:
        """Play a round in which the hero does `deed(its id, *details)`. False if that is refused, which is free."""
        try:
            deed(self.hero.id, *details)
        except IllegalActionError as refusal:
            self.log.add(refusal.sentence, NOTE)
            return False
        for entity, (actor, monster) in sorted(esper.get_components(Actor, Monster), key=lambda found: found[1][0].id):
            if actor.depth == self.hero.depth and not self._clear_away(entity, actor):
                self._wake_and_play(actor, monster)
        self.referee.fight.next_round()
        self.turns += 1
        if not self.foes and not self.turns % RECOVERY:
            with self.log.muted():
                self.referee.fight.heal(self.hero.id, 1)
        self.look_around()
        hero = self.figures[self.hero.id]
        if "petrified" in hero.conditions:
            self.ending = "The gallery has one more statue."
        elif not _FINISHED.isdisjoint(hero.conditions):
            self.ending = f"You fell in {LEVELS[self.hero.depth].name}."
        return True

    def _wake_and_play(self, actor: Actor, monster: Monster) -> None:
        monster.alert = PERSISTENCE if self.referee.has_found(actor.id, self.hero.id) else max(0, monster.alert - 1)
        if monster.alert:
            self.referee.play(actor.id)

    def _clear_away(self, entity: int, actor: Actor) -> bool:
        """Take a monster that is finished out of the rules. A troll that is merely down is not."""
        if _FINISHED.isdisjoint(self.referee.fight.conditions(actor.id)):
            return False
        name, at = self.referee.remove(actor.id)
        esper.remove_component(entity, Actor)
        esper.add_component(entity, Remains(actor.depth, at))
        if name.lower() == LEVELS[-1].guardian:
            self.ending = "The medusa is slain. You have won!"
        return True

    def walk(self, dx: int, dy: int) -> bool:
        came_from = self.at
        if not self.act(self.referee.bump, dx, dy):
            return False
        if self.at != came_from and self.at in self.map.items_seen:
            self.log.add(f"Here: {self.map.items_seen[self.at]}. Press g to take it.", NOTE)
        return True

    def pick_up(self) -> None:
        if self.at in self.map.items_seen:
            self.act(self.referee.pick_up, self.map.items_seen[self.at])
        else:
            self.log.add("There is nothing here to take.", NOTE)

    def dig(self, dx: int, dy: int) -> None:
        """Rock becomes rubble, and rubble floor."""
        cell = self.at[0] + dx, self.at[1] + dy
        if (dx and dy) or not self.map.can_dig(*cell):
            self.log.add("You cannot dig there.", NOTE)
        elif "helpless" in self.figures[self.hero.id].conditions:
            self.walk(0, 0)
        else:
            self.map.tiles[cell] = tile = RUBBLE if self.map.tiles[cell] == WALL else FLOOR
            self.act(self.referee.dig, cell, tile)

    def explore(self) -> bool:
        """One step toward loot, the unknown or the stairs. False once there is something for the player to decide."""
        if any("unconscious" not in foe.conditions for foe in self.foes):
            self.log.add("Not with a foe about.", NOTE)
            return False
        loot = self.map.items_seen.keys() - self.map.visited
        step = self.map.first_step(self.at, lambda cell: cell in loot or self.map.is_frontier(cell))
        if step is None and self.at != self.map.down:
            step = self.map.first_step(self.at, lambda cell: cell == self.map.down)
        if step is None:
            self.log.add("You have seen all of this floor." + " Enter goes down." * (self.at == self.map.down), NOTE)
            return False
        hp = self.figures[self.hero.id].hp
        return self.walk(*step) and not self.foes and self.at not in loot and self.figures[self.hero.id].hp == hp

    def take_stairs(self) -> None:
        hero, here = self.hero, self.referee.fight
        down = self.at == self.map.down
        if not down and (self.at != self.map.up or not hero.depth):
            self.log.add("Not while the medusa lives." if self.at == self.map.up else "There are no stairs here.", NOTE)
            return
        if not {"helpless", "grappling"}.isdisjoint(self.figures[hero.id].conditions):
            self.log.add("You are in no state to take the stairs.", NOTE)
            return
        depth = hero.depth + (1 if down else -1)
        if new := depth == len(self.floors):
            self._dig_out_a_floor()
        there = self.floors[depth]
        x, y = there.map.up if down else there.map.down or there.map.up
        for dx, dy in ((0, 0), *DIRECTIONS):
            try:
                hero.id, hero.depth = here.transfer(hero.id, there.referee.fight, at=(x + dx, y + dy)), depth
                break
            except IllegalActionError:
                continue  # a monster stands there
        self.log.add(f"You are in {LEVELS[hero.depth].name}.", NOTE)
        if new:
            self.referee.harden(hero.id, HARDENING, f"surviving {LEVELS[depth - 1].name}")
            self.log.add(f"You are hardened: +{HARDENING} hit points, and +1 to hit, to AC and to saves.", GOOD)
        self.look_around()
