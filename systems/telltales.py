"""Ways of finding an invisible creature without a check: groping, flour, footprints, and what it has picked up."""

from collections.abc import Mapping

from ..components.base import Duration
from ..components.body import Position
from ..components.items import Item, Weapon
from ..components.knowledge import InPlainSight
from ..components.senses import Floured, Invisible
from ..engine.geometry import Cube, has_ray, measure
from ..engine.geometry.features import EFFECT, SOFT
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import Row
from ..errors import IllegalActionError
from .actions import Grope, ThrowFlour, TuckAway
from .attacks import on_map
from .conditions import ConditionChanged, can_act, check_able
from .economy import begin
from .ground import environment, is_over
from .inventory import ItemTaken, carried, find_item, spend_charge
from .knowledge import awareness, learn
from .mobility import is_in_water, mobility, touches_ground
from .questions import Options, Sensing, Swing
from .sight import can_touch
from .space import overlapping, space
from .strikes import figures, roll_attack
from .traits import attach, detach

plugin = Plugin("telltales")

FLOUR = "invisibility.flour"
FLOUR_RANGE = 2  # squares
_COATING = Floured(source="flour", duration=Duration(rounds=10))
_GROPING_HAND = Weapon("groping", "0", grip="natural", qualities=("touch",))


def _within(play: Play, actor: int, place: tuple[int, ...], reach: int, rule: str) -> Cube:
    at, own = on_map(play, place), space(play, actor)
    if (away := measure.distance(*own, at, 1)) > reach:
        raise IllegalActionError(rule, "point-out-of-range", distance=away, limit=reach)
    if not has_ray(play.grid, EFFECT, *own, at, 1):
        raise IllegalActionError(rule, "no-line-of-effect", at=at[:2])
    return at


def _solid_at(play: Play, actor: int, at: Cube) -> list[int]:
    there = (other for other in overlapping(play, at, 1) if other != actor and can_touch(play, actor, other))
    return [other for other in there if not mobility(play, other).intangible]


@plugin.resolves(Grope)
def grope(play: Play, action: Grope) -> None:
    actor, rule = action.actor, "invisibility.groping"
    check_able(play, actor, "handle")
    squares = tuple(dict.fromkeys(_within(play, actor, place, 1, rule) for place in action.squares))
    if not 1 <= len(squares) <= 2:
        raise IllegalActionError(rule, "two-squares", creature=actor)
    with play.because(begin(play, action, "standard", rule)):
        for at in squares:
            play.then(_feel_about, actor, at)


def _feel_about(play: Play, actor: int, at: Cube) -> None:
    if can_act(play, actor):
        # A body or a friend in plain view is not what the hand is after.
        sought = (other for other in _solid_at(play, actor, at) if awareness(play, actor, other) != "seen")
        swing = Swing(actor, next(sought, None), _GROPING_HAND, at=at)
        touch = roll_attack(play, swing, figures(play, swing), can_crit=False)
        if touch.hit and swing.target is not None:
            with play.because(touch):
                learn(play, actor, swing.target, "located", "invisibility.groping")


def _flour_of(play: Play, creature: int) -> int | None:
    return next((item for item in carried(play, creature) if play.need(item, Item).use == "flour"), None)


@plugin.resolves(ThrowFlour)
def throw_flour(play: Play, action: ThrowFlour) -> None:
    actor, bag = action.actor, _flour_of(play, action.actor)
    check_able(play, actor, "handle")
    if bag is None:
        raise IllegalActionError(FLOUR, "no-flour", creature=actor)
    at = _within(play, actor, action.at, FLOUR_RANGE, FLOUR)
    with play.because(begin(play, action, "standard", FLOUR)):
        spend_charge(play, bag)
        for coated in _solid_at(play, actor, at):
            attach(play, coated, _COATING, FLOUR, creator=actor)


def _shed_flour(play: Play, creature: int) -> None:
    detach(play, creature, lambda held: isinstance(held.trait, Floured), FLOUR)


@plugin.on(Phase.TURN_START, order=15)
def blow_flour_off(play: Play, creature: int) -> None:
    wind = environment(play).wind
    if wind and wind.force != "light":
        _shed_flour(play, creature)


@plugin.settles(Position, order=45)
@plugin.needs(Floured)
def wash_flour_off(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        if play.has(creature, Floured) and is_in_water(play, creature):
            _shed_flour(play, creature)


def _shows(play: Play, creature: int) -> tuple[int, ...]:
    return tuple(i for i in (play.get(creature, InPlainSight) or InPlainSight()).items if i in carried(play, creature))


@plugin.after(ItemTaken)
def stays_visible(play: Play, event: ItemTaken) -> None:
    if play.has(event.creature, Invisible):
        play.set(event.creature, InPlainSight(tuple(sorted({*_shows(play, event.creature), event.item}))))


@plugin.after(ConditionChanged)
@plugin.needs(InPlainSight)
def vanishes_with_its_bearer(play: Play, event: ConditionChanged) -> None:
    """What it carries when it next turns invisible does so too."""
    if event.condition == "invisible":
        play.clear(event.creature, InPlainSight)


@plugin.resolves(TuckAway)
def tuck_away(play: Play, action: TuckAway) -> None:
    actor, rule = action.actor, "invisibility.picked-up-objects"
    check_able(play, actor, "handle")
    named = [item for item in _shows(play, actor) if action.item in (item, play.need(item, Item).name)]
    entity = named[0] if named else find_item(play, actor, action.item)
    item = play.need(entity, Item)
    if not named:
        raise IllegalActionError(rule, "already-stowed", creature=actor, name=item.name)
    if item.armor or (item.weapon and item.weapon.grip != "light"):
        raise IllegalActionError(rule, "too-big-to-tuck", name=item.name)
    begin(play, action, "move", rule, about=item.name)
    play.set(actor, InPlainSight(tuple(other for other in _shows(play, actor) if other != entity)))


@plugin.answers(Sensing)
def signs_in_view(play: Play, sensing: Sensing) -> None:
    target = sensing.target
    if sensing.sight.hidden_by != ["invisibility.unseen"]:
        return
    if play.has(target, Floured):
        sensing.find("located", FLOUR)
    if _shows(play, target):
        sensing.find("located", "invisibility.picked-up-objects")
    if is_over(play, target, SOFT) and touches_ground(play, target):
        sensing.find("located", "invisibility.tracks")


def _squares_around(play: Play, actor: int, reach: int) -> list[Cube]:
    own = (x, y, z), side = space(play, actor)
    box = ((*cell, z) for cell in sorted(measure.cells_of((x - reach, y - reach), side + 2 * reach)))
    near = (at for at in box if play.grid.contains(at[:2]) and 0 < measure.distance(*own, at, 1) <= reach)
    return [at for at in near if has_ray(play.grid, EFFECT, *own, at, 1)]


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    actor = options.actor
    around = _squares_around(play, actor, 1)
    options.actions += [Grope(actor, tuple(around[n : n + 2])) for n in range(0, len(around), 2)]
    options.actions += [TuckAway(actor, item) for item in _shows(play, actor)]
    if _flour_of(play, actor) is not None:
        options.actions += [ThrowFlour(actor, at) for at in _squares_around(play, actor, FLOUR_RANGE)]
