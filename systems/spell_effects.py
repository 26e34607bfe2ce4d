"""Effects that hold other effects, and the lesser ones that no topic owns."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..components.base import Held
from ..components.body import Identity, Modifier
from ..components.conditions import Condition
from ..components.shapes import Polymorphed
from ..components.spell_effects import Cure, Oppose, Recur, Recurring, Saving, Struggling, Teleport, Weaken, When
from ..engine.dice import parse_dice
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .checks import fixed_dc, saving_throw
from .clock import NextStop, TimePassed
from .conditions import conditions, is_dead
from .displacement import make_room
from .economy import update_turn
from .effects import Delivery, Unaffected, bestow, delivery_behind, is_unaffected, resolve, save_against
from .figures import hp, own_score, total_hit_dice
from .health import Damaged
from .questions import Restless, Upkeep
from .space import full_side
from .stepping import put
from .trace import ruled
from .traits import detach, held_by, rewrite

plugin = Plugin("spell effects")


@plugin.resolves(Saving)
def save_again(play: Play, effect: Saving, delivery: Delivery) -> None:
    further = replace(delivery, save=effect.save, half=effect.half, saved=False, if_saved=effect.if_saved)
    saved = not is_unaffected(play, delivery.target, further) and save_against(play, effect.effects, further)
    if saved and effect.share_if_saved:
        resolve(play, effect.effects, replace(further, share=delivery.share * effect.share_if_saved // 100))


def fits(play: Play, limits: When, creature: int) -> bool:
    figures = ((limits.max_hit_dice, total_hit_dice(play, creature)), (limits.max_hp, hp(play, creature)))
    of_the_type = not limits.types or play.need(creature, Identity).creature_type in limits.types
    within = all(most is None or value <= most for most, value in figures)
    return of_the_type and within and limits.unless not in conditions(play, creature)


@plugin.resolves(When)
def sort_the_target(play: Play, effect: When, delivery: Delivery) -> None:
    if effect.types and play.has(delivery.target, Polymorphed):
        ruled(play, "polymorph.type-unchanged", delivery.target)
    resolve(play, effect.effects if fits(play, effect, delivery.target) else effect.otherwise, delivery)


def _damage_from(play: Play, effect: Recur | Recurring, delivery: Delivery) -> int:
    so_far = play.tallies.get((delivery.target, "damage"), 0)
    resolve(play, effect.effects, delivery)
    return play.tallies.get((delivery.target, "damage"), 0) - so_far


@plugin.resolves(Recur)
def begin_to_recur(play: Play, effect: Recur, delivery: Delivery) -> None:
    bestow(play, Recurring(effect.effects, _damage_from(play, effect, delivery), delivery.share), delivery)


def _recurring(play: Play) -> Iterator[tuple[int, Held]]:
    for bearer in play.holders(Recurring):
        yield from (
            (bearer, e) for e in held_by(play, bearer) if isinstance(e.trait, Recurring) and not e.suppressed_by
        )


@plugin.on(Phase.ROUND_START, order=8)
@plugin.on(Phase.TURN_START, order=8)  # before it runs out
@plugin.needs(Recurring)
def recur(play: Play, clock: int | None = None) -> None:
    for bearer, entry in _recurring(play):
        if entry.clock == clock:
            play.then(_come_again, bearer, entry)


@plugin.answers(NextStop)
def skip_no_round_of_it(play: Play, stop: NextStop) -> None:
    if any(entry.due is not None for _, entry in _recurring(play)):
        stop.rounds = 1


@plugin.answers(Restless)
def skip_no_turn_of_it(play: Play, restless: Restless) -> None:
    restless.creatures.update(entry.clock for _, entry in _recurring(play) if entry.clock)


@plugin.after(TimePassed)
def recur_between_fights(play: Play, event: TimePassed) -> None:
    for bearer, entry in _recurring(play):
        play.then(_come_again, bearer, entry)


def _come_again(play: Play, bearer: int, entry: Held) -> None:
    if entry in held_by(play, bearer) and isinstance(entry.trait, Recurring) and not is_dead(play, bearer):
        damage = _damage_from(play, entry.trait, replace(delivery_behind(entry, bearer), share=entry.trait.share))
        rewrite(play, bearer, replace(entry, trait=replace(entry.trait, last_damage=damage)))


@plugin.on(Phase.TURN_END, order=40)
@plugin.needs(Struggling)
def struggle(play: Play, creature: int) -> None:
    for entry in held_by(play, creature) if play.has(creature, Struggling) else ():
        if not isinstance(trait := entry.trait, Struggling) or entry.suppressed_by:
            continue
        if not any(isinstance(e.trait, Condition) and _are_one(e, entry) for e in held_by(play, creature)):
            _end_with(play, creature, entry)  # something else has freed it
        else:
            descriptors, dc = delivery_behind(entry, creature).descriptors, fixed_dc(trait.dc, "d20.save-dcs")
            save = saving_throw(play, creature, trait.save, dc, descriptors, against=trait.source)
            if save.success:
                with play.because(save):
                    _end_with(play, creature, entry)


@plugin.answers(Upkeep)
@plugin.needs(Struggling)
def struggle_each_turn(play: Play, upkeep: Upkeep) -> None:
    upkeep.needed |= play.has(upkeep.creature, Struggling)


def _are_one(entry: Held, other: Held) -> bool:
    """Whether they come from the same casting."""
    return (entry.origin, entry.trait.source) == (other.origin, other.trait.source)


def _end_with(play: Play, creature: int, entry: Held) -> None:
    detach(play, creature, lambda held: _are_one(held, entry), "duration.conditional")


@plugin.after(Damaged)
def wake_at_a_wound(play: Play, event: Damaged) -> None:
    def is_a_slumber(entry: Held) -> bool:
        return entry.origin is not None and "sleep" in entry.origin.descriptors and entry.granted_by is None

    if event.amount and play.has(event.creature, Condition):
        detach(play, event.creature, is_a_slumber, "duration.conditional")


@plugin.resolves(Oppose)
def oppose(play: Play, effect: Oppose, delivery: Delivery) -> None:
    def is_from(entry: Held, *spells: str) -> bool:
        return entry.trait.source in spells and entry.origin is not None and entry.granted_by is None

    if any(is_from(entry, effect.spell) for entry in held_by(play, delivery.target)):
        detach(play, delivery.target, lambda entry: is_from(entry, effect.spell, delivery.name), "d20.dispel")


@plugin.resolves(Weaken)
def weaken(play: Play, effect: Weaken, delivery: Delivery) -> None:
    target = delivery.target
    if (score := hp(play, target) if effect.ability == "hp" else own_score(play, target, effect.ability)) is None:
        play.emit(Unaffected(target, delivery.name, rule="ability-loss.nonability"))
        return
    dice = parse_dice(effect.dice) + min(delivery.level // 2, effect.plus_half_level_up_to)
    # Penalties from one spell do not add, so the score that matters is the one without them.
    own = [m.value for m in play.traits(target, Modifier) if (m.stat, m.source) == (effect.ability, delivery.name)]
    most = score - min(own, default=0) - 1
    penalty = min(most, play.roll(delivery.source or target, dice).total * delivery.share // 100)
    with play.because(ruled(play, "ability-loss.penalty-is-not-loss", target, value=penalty)):
        if penalty > 0:
            bestow(play, Modifier(effect.ability, -penalty), delivery)


@plugin.resolves(Cure)
def cure(play: Play, effect: Cure, delivery: Delivery) -> None:
    def is_cured(entry: Held) -> bool:
        return isinstance(entry.trait, Condition) and entry.trait.name in effect.conditions and entry.granted_by is None

    detach(play, delivery.target, is_cured, delivery.rule)


@plugin.resolves(Teleport)
def teleport(play: Play, effect: Teleport, delivery: Delivery) -> None:
    if (traveller := delivery.source) and delivery.at:
        x, y, z = delivery.at
        side = full_side(play, traveller)
        put(play, traveller, (min(x, play.grid.width - side), min(y, play.grid.height - side), z), delivery.rule)
        make_room(play, traveller)
        update_turn(play, traveller, standard=False, move=False, moved=True)
