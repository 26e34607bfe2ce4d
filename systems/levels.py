"""Losing and gaining levels."""

from collections import Counter

from msgspec.structs import replace

from ..components.base import Trait
from ..components.body import Abilities, Experience, Health, HitDice, Identity, Level, Levels, Saves
from ..components.drain import Companion, DrainedLevel, DrainedLevels, GainLevel, LoseLevel
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from .clock import TimePassed
from .effects import Delivery
from .figures import total_hit_dice
from .health import kill
from .level_guesses import guess_last_level
from .rising import doom
from .sides import are_allies
from .trace import ruled
from .traits import attach, detach, held_by

plugin = Plugin("levels")

HIT_DIE = "level-loss.hit-die"


class LevelLost(Event, frozen=True):
    creature: int
    level: int
    """The one that it has now."""


class LevelGained(Event, frozen=True):
    creature: int
    level: int


def experience_for(level: int) -> int:
    return 500 * level * (level - 1)


def _recorded(play: Play, creature: int) -> tuple[Level, ...]:
    return (play.get(creature, Levels) or Levels()).gained


def last_level(play: Play, creature: int) -> Level:
    recorded = _recorded(play, creature)
    return recorded[-1] if recorded else guess_last_level(play, creature)


def _shift_figures(play: Play, creature: int, level: Level, sign: int) -> None:
    dice, scores = play.need(creature, HitDice), play.need(creature, Abilities)
    ranks = Counter(dict(dice.skill_ranks))
    for skill, count in level.skill_ranks:
        ranks[skill] = max(0, ranks[skill] + sign * count)
    old, step = dice.base_saves, level.base_saves
    classed = level.hit_die == "class" and (sign > 0 or dice.class_levels > 0)
    shifted = HitDice(
        max(0, dice.racial + sign * (level.hit_die != "none" and not classed)),
        dice.class_levels + sign * classed,
        dice.hp + sign * level.hp,
        dice.base_attack + sign * level.base_attack,
        Saves(old.fort + sign * step.fort, old.ref + sign * step.ref, old.will + sign * step.will),
        tuple(sorted(ranks.items())),
    )
    play.set(creature, shifted)
    if level.ability and (score := getattr(scores, level.ability)) is not None:
        play.set(creature, replace(scores, **{level.ability: max(0, score + sign)}))


def _swap_traits(play: Play, creature: int, old: tuple[Trait, ...], new: tuple[Trait, ...], rule: str) -> None:
    for trait in new:
        attach(play, creature, trait, rule)
    for trait in old:
        # Only one, since a feat may have been taken twice.
        keys = [entry.key for entry in held_by(play, creature) if entry.trait == trait and entry.granted_by is None]
        detach(play, creature, lambda held, first=keys[:1]: held.key in first, rule)  # type: ignore[misc]


def lose_level(play: Play, creature: int, *, drained: bool = False) -> None:
    """Take its last level, or kill it if that is its first. Restoration gives back one that was `drained`."""
    recorded = _recorded(play, creature)
    if total_hit_dice(play, creature) == 1 and not (recorded and recorded[-1].hit_die == "none"):
        kill(play, creature)
        ruled(play, "energy-drain.death", creature)
        return
    level = last_level(play, creature)
    if recorded:
        play.set(creature, Levels(recorded[:-1]))
    if drained:
        earlier = (play.get(creature, DrainedLevels) or DrainedLevels()).lost
        play.set(creature, DrainedLevels((*earlier, DrainedLevel(level))))
    _shift_figures(play, creature, level, -1)
    now = total_hit_dice(play, creature)
    with play.because(play.emit(LevelLost(creature, now, rule=HIT_DIE))):
        if level.ability or level.skill_ranks:
            ruled(play, "level-loss.other-gains" if recorded else "level-loss.unknown-gains", creature)
        _swap_traits(play, creature, level.traits, level.replaces, HIT_DIE)
        if level.hit_die != "none":
            halfway = (experience_for(now) + experience_for(now + 1)) // 2
            play.set(creature, Experience(halfway))
            ruled(play, "level-loss.experience", creature, value=halfway)
        _bring_down_companions(play, creature, now)
        play.settle()


def _bring_down_companions(play: Play, master: int, level: int) -> None:
    name = play.need(master, Identity).name
    for companion in play.holders(Companion):
        bound = any(bond.master == name for bond in play.traits(companion, Companion))
        if companion == master or not bound or not are_allies(play, master, companion):
            continue
        # With no record, its Hit Dice are taken to be its master's level.
        in_step = not play.has(companion, Levels) and total_hit_dice(play, companion) == level + 1
        owed = sum(gained.master_level > level for gained in _recorded(play, companion))
        for _ in range(owed + in_step):
            with play.because(ruled(play, "level-loss.companions", companion, master, level)):
                lose_level(play, companion)


def gain_level(play: Play, creature: int, level: Level) -> None:
    """Its experience rises to the threshold of the new level, if it was short of it."""
    play.set(creature, Levels((*_recorded(play, creature), level)))
    _shift_figures(play, creature, level, 1)
    now = total_hit_dice(play, creature)
    play.set(creature, Experience(max(experience_for(now), (play.get(creature, Experience) or Experience()).points)))
    with play.because(play.emit(LevelGained(creature, now, rule="d20.experience-levels"))):
        _swap_traits(play, creature, level.replaces, level.traits, "d20.experience-levels")
        play.settle()


def regain_levels(play: Play, creature: int, within: int, most: int | None = None) -> None:
    """Give back the levels drained in the last `within` rounds, the lowest first."""
    lost = (play.get(creature, DrainedLevels) or DrainedLevels()).lost
    for drained in [drained for drained in reversed(lost) if drained.rounds_ago <= within][:most]:
        lost = lost[:-1]
        play.set(creature, DrainedLevels(lost))
        gain_level(play, creature, drained.level)


@plugin.after(TimePassed)
def age_drained_levels(play: Play, event: TimePassed) -> None:
    for creature in play.holders(DrainedLevels):
        aged = (DrainedLevel(d.level, d.rounds_ago + event.rounds) for d in play.need(creature, DrainedLevels).lost)
        play.set(creature, DrainedLevels(tuple(aged)))


@plugin.resolves(LoseLevel)
def take_levels(play: Play, effect: LoseLevel, delivery: Delivery) -> None:
    for _ in range(effect.levels):
        if play.need(delivery.target, Health).dead:
            return
        lose_level(play, delivery.target, drained=True)
        if play.need(delivery.target, Health).dead:
            doom(play, delivery.target, delivery.source)


@plugin.resolves(GainLevel)
def give_level(play: Play, effect: GainLevel, delivery: Delivery) -> None:
    if lost := (play.get(delivery.target, DrainedLevels) or DrainedLevels()).lost:
        play.set(delivery.target, DrainedLevels(lost[:-1]))  # earned anew, it cannot also be restored
    gain_level(play, delivery.target, effect.level)
