"""A paralyzed swimmer sinks. It holds its breath while it can, and then drowns in three rounds."""

from collections.abc import Mapping

from msgspec.structs import replace

from ..components.ailments import HeldBreath, Sunk
from ..components.base import Traits
from ..components.body import Health, Identity, Position
from ..components.conditions import Conditions
from ..components.turns import MapEdits
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .checks import ability_check, fixed_dc
from .creature_types import is_living
from .durations import TimeUp
from .figures import hp, score
from .health import kill
from .map_changes import with_changed_ground
from .mobility import is_in_water
from .questions import ConditionsHeld
from .traits import detach, set_timer

plugin = Plugin("drowning")

RULE = "paralysis.swimmer-sinks"
ROUNDS_PER_CON = 2


class Sank(Event, frozen=True):
    creature: int


class Drowning(Event, frozen=True):
    creature: int
    stage: str

    @property
    def outcome(self) -> str:
        return self.stage


def _needs_air(play: Play, creature: int) -> bool:
    who = play.need(creature, Identity)
    at_home = who.creature_type == "elemental" or not {"aquatic", "water"}.isdisjoint(map(str.lower, who.subtypes))
    return is_living(play, creature) and not at_home


@plugin.settles(Conditions, Position, Traits, MapEdits, order=72)
def sink_or_surface(play: Play, before: Mapping[int, Row]) -> None:
    for creature in with_changed_ground(play, before):
        held, sunk = (play.get(creature, Conditions) or Conditions()).names, play.get(creature, Sunk)
        limp = "paralyzed" in held or (sunk is not None and sunk.stage != "holding" and "dead" not in held)
        under = limp and is_in_water(play, creature)
        if under and sunk is None:
            play.set(creature, Sunk())
            with play.because(play.emit(Sank(creature, rule=RULE))):
                if _needs_air(play, creature) and (con := score(play, creature, "con")):
                    set_timer(play, creature, HeldBreath(), ROUNDS_PER_CON * con, RULE)
        elif sunk and not under:
            play.clear(creature, Sunk)
            detach(play, creature, lambda entry: isinstance(entry.trait, HeldBreath), RULE)


@plugin.answers(ConditionsHeld)
@plugin.needs(Sunk)
def senseless(play: Play, held: ConditionsHeld) -> None:
    if (sunk := play.get(held.creature, Sunk)) and sunk.stage != "holding":
        held.rules.setdefault("unconscious", RULE)


@plugin.after(TimeUp)
def run_out_of_air(play: Play, event: TimeUp) -> None:
    creature, sunk = event.creature, play.get(event.creature, Sunk)
    if sunk is None or not isinstance(event.timer, HeldBreath):
        return
    if sunk.stage == "dying":
        kill(play, creature)
        play.emit(Drowning(creature, "dead", rule=RULE))
        return
    if sunk.stage == "holding" and ability_check(play, creature, "con", fixed_dc(sunk.dc, RULE), RULE).success:
        play.set(creature, replace(sunk, dc=sunk.dc + 1))
    else:
        worse, left = (Sunk(sunk.dc, "senseless"), 0) if sunk.stage == "holding" else (Sunk(sunk.dc, "dying"), -1)
        health = play.need(creature, Health)
        play.set(creature, replace(health, damage=health.damage + max(0, hp(play, creature) - left), stable=False))
        play.set(creature, worse)
        play.emit(Drowning(creature, worse.stage, rule=RULE))
    set_timer(play, creature, HeldBreath(), 1, RULE)
