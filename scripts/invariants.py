"""What must hold after every command of any fight. Each check works from the events and the rule text."""

from collections import defaultdict
from itertools import combinations, permutations

from stonegaze import Encounter, Event
from stonegaze import components as c
from stonegaze import events as e
from stonegaze.components.grappling import Grappling
from stonegaze.components.monster_attacks import SweptUp, Whirling
from stonegaze.engine.geometry.features import SIGHT
from stonegaze.systems.conditions import conditions
from stonegaze.systems.figures import hp, max_hp, speed
from stonegaze.systems.holds import at_arms_length
from stonegaze.systems.knowledge import contact_with
from stonegaze.systems.sides import side_of
from stonegaze.systems.sight import look
from stonegaze.systems.space import cells, cubes, has_line, position

SENSELESS = {"dead", "unconscious", "petrified", "asleep", "vanished", "winked out"}
_TAKES_NO_ROOM = {"helpless", "dead", "grappling", "vanished", "winked out"}
_SMALL = ("fine", "diminutive", "tiny")
_SENSES = {"scent": c.Scent, "tremorsense": c.Tremorsense, "blindsense": c.Blindsense, "blindsight": c.Blindsight}
_NEWS = (e.AwarenessChanged, e.RoundStarted)
_DEEDS = {e.ActionBegun: "creature", e.AttackRolled: "attacker", e.SpellCast: "creature"}


class BrokenInvariantError(AssertionError):
    def __init__(self, invariant: str, detail: object) -> None:
        super().__init__(f"{invariant}: {detail}")
        self.invariant = invariant


def require(holds: object, invariant: str, *detail: object) -> None:
    if not holds:
        raise BrokenInvariantError(invariant, detail)


def state_of(fight: Encounter) -> tuple:
    """All that a save would hold, without the cost of writing one."""
    ledger = fight._ledger
    rows = {entity: tuple(row.stored()) for entity, row in ledger.setting.world.rows.items()}
    return rows, dict(ledger.dice), ledger.last_event, len(ledger.history), ledger.pending


class Watch:
    """Follows one fight from its first event."""

    def __init__(self, fight: Encounter) -> None:
        self.fight = fight
        self._parts: dict[int, dict[type, object]] = defaultdict(dict)
        self._held: dict[int, set[str]] = defaultdict(set)
        self._wounds: dict[int, list[int]] = {}
        """Lethal and nonlethal damage, as the events add up."""
        self._sharing: set[tuple[int, int]] = set()
        self._lows: dict[int, int] = {}
        self.last_low = 0
        """The latest round in which anyone was worse hurt than ever before."""
        self.check(fight.events)

    def check(self, events: list[Event]) -> None:
        """Given all the events of one finished command."""
        play = self.fight._now()
        creatures = play.holders(c.Identity)
        held_at_times = defaultdict(set, {creature: set(held) for creature, held in self._held.items()})
        for event in events:
            self._follow_changes(event)
            self._the_dead_do_not_act(event)
            if isinstance(event, e.ConditionChanged):
                held = self._held[event.creature]
                (held.add if event.gained else held.discard)(event.condition)
                held_at_times[event.creature].add(event.condition)
        self._the_record_is_whole(play, creatures)
        self._hit_points_agree(play, creatures, events)
        self._no_illegal_overlap(play, creatures, held_at_times)
        self._bodies_make_sense(play, creatures)
        self._nothing_known_without_a_sense(play, creatures, events, held_at_times)

    def _follow_changes(self, event: Event) -> None:
        for change in event.changes:
            parts, kind = self._parts[change.entity], type(change.old if change.new is None else change.new)
            require(parts.get(kind) == change.old, "a change starts from what was there", change)
            if change.new is None:
                del parts[kind]
            else:
                parts[kind] = change.new

    def _the_record_is_whole(self, play, creatures: list[int]) -> None:
        for entity in {*self._parts, *play.world.rows}:
            stored = {type(part): part for part in play.rows[entity].stored()}
            require(stored == self._parts[entity], "the events hold every change", entity)
        for creature in creatures:
            told, held = self._held[creature], set(conditions(play, creature))
            require(told == held, "conditions agree with the events", creature, told ^ held)

    def _the_dead_do_not_act(self, event: Event) -> None:
        if field := _DEEDS.get(type(event)):
            require(not self._held[getattr(event, field)] & SENSELESS, "the dead do not act", event)
        elif isinstance(event, e.TurnStarted) or (isinstance(event, e.Stepped) and event.rule == "d20.speed"):
            require(not self._held[event.creature] & {"dead", "petrified"}, "the dead do not act", event)

    def _hit_points_agree(self, play, creatures: list[int], events: list[Event]) -> None:
        cushioned, set_outright = defaultdict(int), set()
        for event in events:
            creature = getattr(event, "creature", None)
            wounds = self._wounds.get(creature, [0, 0])
            if isinstance(event, e.Ruled) and event.rule == "d20.temporary-hp" and event.value:
                cushioned[creature] += event.value
            elif isinstance(event, e.Damaged):
                wounds[event.nonlethal] += event.amount - cushioned.pop(creature, 0)
            elif isinstance(event, e.Healed):
                wounds[0] -= event.amount
                wounds[1] -= event.nonlethal_removed
            elif isinstance(event, e.NonlethalHealed):
                wounds[1] -= event.amount
            elif isinstance(event, e.DyingCheck):
                wounds[0] += not event.stabilized
            elif isinstance(event, e.RecoveryCheck):
                wounds[0] += event.result == "sinks"
            elif isinstance(event, e.Divided | e.Drowning | e.Revived) or event.rule.startswith("ability-loss.con"):
                set_outright.add(creature)
        for creature in creatures:
            health, left = play.need(creature, c.Health), hp(play, creature)
            actual = [health.damage, health.nonlethal]
            if creature in self._wounds and creature not in set_outright and not health.dead:
                require(self._wounds[creature] == actual, "hit points agree with the events", creature, actual)
            self._wounds[creature] = actual
            if left - health.nonlethal < self._lows.get(creature, left + 1):
                self._lows[creature], self.last_low = left - health.nonlethal, play.round
            require(left <= max_hp(play, creature) and health.nonlethal >= 0, "hit points are in range", creature)
            require(left == -10 if health.dead else left > -10, "the dead, and only they, are at -10", creature, left)

    def _no_illegal_overlap(self, play, creatures: list[int], held_at_times: dict[int, set[str]]) -> None:
        """A square may be shared once one has entered it lawfully: waking under another's feet moves nobody."""
        filled = {creature: set(cubes(play, creature)) for creature in creatures}
        sharing = {(a, b) for a, b in combinations(creatures, 2) if filled[a] & filled[b]}
        for pair in sorted(sharing - self._sharing):
            held = held_at_times[pair[0]] | held_at_times[pair[1]]
            small = any(play.need(each, c.Body).size in _SMALL for each in pair)
            apart = len({play.has(each, c.Ethereal) for each in pair}) > 1
            swept_up = any(play.has(each, Whirling) or play.has(each, SweptUp) for each in pair)
            in_a_pit = all(position(play, each)[2] == -self.fight.environment.chasm_depth for each in pair)
            require(small or apart or swept_up or in_a_pit or held & _TAKES_NO_ROOM, "no illegal overlap", pair)
        self._sharing = sharing

    def _bodies_make_sense(self, play, creatures: list[int]) -> None:
        for creature in creatures:
            for partner in (play.get(creature, Grappling) or Grappling()).partners:
                pair, mutual = (creature, partner), creature in (play.get(partner, Grappling) or Grappling()).partners
                require(mutual and "dead" not in self._held[creature], "a grapple takes two, both alive", pair)
                require(at_arms_length(play, *pair), "grapplers stay in reach", pair)
            aloft = position(play, creature)[2] > 0 and not play.has(creature, SweptUp)
            weightless = any(play.has(creature, form) for form in (c.Ethereal, c.Incorporeal, c.Gaseous))
            floats = weightless or play.has(creature, c.Anchored) or self._held[creature] & {"grappling", "winked out"}
            flies = speed(play, creature, "fly").value or speed(play, creature, "climb").value
            require(not aloft or floats or flies, "nobody hangs in the air", creature)
            require(all(map(play.grid.contains, cells(play, creature))), "all are on the map", creature)
            in_rock = any(play.grid.rows[y][x] == "#" for x, y in cells(play, creature))
            passes = self._held[creature] & {"ethereal", "incorporeal", "dead", "winked out"}
            under = position(play, creature)[2] < 0 or speed(play, creature, "burrow").value
            require(not in_rock or passes or under, "nobody solid is in a wall", creature)

    def _nothing_known_without_a_sense(self, play, creatures, events, held_at_times: dict[int, set[str]]) -> None:
        known: dict[str, set[int]] = defaultdict(set)
        for observer, target in permutations(creatures, 2):
            contact, pair = contact_with(play, observer, target), (observer, target)
            level = contact.level if contact else "unaware"
            in_sight = not look(play, observer, target).hidden_by
            require((level == "seen") == in_sight, "sight is up to date", pair, level)
            if level == "seen":
                require(self._could_see(play, observer, target), "nothing is seen without eyes or a line", pair)
            elif level == "located":
                require(contact.at == position(play, target), "a known square is the true one", pair, contact)
            if level in ("seen", "located"):
                known[side_of(play, observer)].add(target)
        for event in events:
            if isinstance(event, e.AwarenessChanged) and event.level != "unaware" and event.creature in creatures:
                self._has_the_sense(play, event, held_at_times[event.creature])
        if (actor := self.fight.current) is not None and any(isinstance(event, _NEWS) for event in events):
            side = side_of(play, actor)
            shown = {figure.id for figure in self.fight.view(side).creatures if side_of(play, figure.id) != side}
            require(shown <= known[side], "a side is shown only what it senses", side, shown - known[side])

    def _could_see(self, play, observer: int, target: int) -> bool:
        own, other = self._held[observer], self._held[target]
        if own & SENSELESS:
            return False
        if play.has(observer, c.Blindsight):
            return True
        keen = play.has(observer, c.SeeInvisible) or play.has(observer, c.TrueSight)
        veiled = "ethereal" in other - own and not play.has(target, c.Manifested)
        return "blinded" not in own and has_line(play, SIGHT, observer, target) and (keen or not veiled)

    def _has_the_sense(self, play, event, held_at_times: set[str]) -> None:
        sense = _SENSES.get(event.rule.partition(".")[0])
        if sense and not held_at_times & {"polymorphed", "dead"}:
            require(self.fight.get_all(event.creature, sense), "nothing is known without the sense for it", event)
