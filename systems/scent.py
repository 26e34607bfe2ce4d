"""Scent: that something is there, then which way, then its square."""

from collections.abc import Iterator

from ..components.body import Identity
from ..components.items import Item, Lying
from ..components.knowledge import KnownSmells
from ..components.senses import Invisible, MaskingOdor, Odor, Scent
from ..engine.geometry import Cell, Cube, Grid, measure, obstacles_of
from ..engine.geometry.features import EFFECT
from ..engine.geometry.walking import Wave
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..errors import IllegalActionError
from .actions import Sniff
from .economy import begin
from .ground import environment, is_buried
from .knowledge import contact_at, contacts, learn
from .mobility import is_in_water, with_doors_open
from .questions import Imperceptible, Options, Sensing
from .sides import are_allies
from .sight import look
from .space import cells, distance, has_line, position, space

plugin = Plugin("scent")

RULE = "scent.range"
_FAMILIAR = "scent.familiar-odors"
_CARRIES = {"strong": 2, "overpowering": 3}
FARTHEST_SMELL = 6  # times the range of a nose: an overpowering reek, downwind


def _masks(play: Play) -> Iterator[tuple[Cube, int, MaskingOdor]]:
    """Each masking odor on a creature or on the floor, with the space that it comes from."""
    for bearer in play.holders(MaskingOdor):
        yield from ((*space(play, bearer), odor) for odor in play.traits(bearer, MaskingOdor))
    for thing in play.holders(Lying):
        spot, item = play.need(thing, Lying), play.get(thing, Item)
        if item:
            yield from (((spot.x, spot.y, 0), 1, odor) for odor in item.grants if isinstance(odor, MaskingOdor))


def is_masked(play: Play, creature: int) -> bool:
    return any(measure.distance(at, side, *space(play, creature)) <= odor.radius for at, side, odor in _masks(play))


def is_aquatic(play: Play, creature: int) -> bool:
    return "aquatic" in map(str.lower, play.need(creature, Identity).subtypes)


def _is_familiar(play: Play, sniffer: int, source: int) -> bool:
    return source in (play.get(sniffer, KnownSmells) or KnownSmells()).creatures


def _wind_factor(play: Play, sniffer: int, source: int) -> tuple[int, int]:
    """A fraction: twice as far within 45 degrees of downwind, half as far within 45 of upwind."""
    wind = environment(play).wind
    (nose, nose_side), (at, side) = space(play, sniffer), space(play, source)
    dx, dy = (2 * (nose[axis] - at[axis]) + nose_side - side for axis in (0, 1))
    wx, wy = wind.toward if wind else (0, 0)
    along = dx * wx + dy * wy
    if not along or 2 * along * along < (dx * dx + dy * dy) * (wx * wx + wy * wy):
        return 1, 1
    return (2, 1) if along > 0 else (1, 2)


def _drifts_to(grid: Grid, at: Cube, side: int, reach: int, cells_reached: list[Cell]) -> bool:
    floor = obstacles_of(grid).floor(EFFECT, near=(at, reach + side))
    return bool(
        Wave(floor, floor.board(measure.cells_of(at, side)), 2 * reach + 1).reached & floor.board(cells_reached)
    )


def _smothered_by(play: Play, sniffer: int, source: int) -> str | None:
    wet = is_in_water(play, sniffer) or is_in_water(play, source)
    if wet and not is_aquatic(play, sniffer):
        return "scent.water"
    if is_masked(play, source):
        return "scent.masking"
    return play.ask(Imperceptible(sniffer, source, "smell")).rule


@plugin.answers(Sensing)
@plugin.needs(Scent)
def smell(play: Play, sensing: Sensing) -> None:
    sniffer, source = sensing.observer, sensing.target
    if not play.has(sniffer, Scent) or environment(play).vacuum or is_buried(play, sniffer) or is_buried(play, source):
        return
    strength = max((_CARRIES[odor.strength] for odor in play.traits(source, Odor)), default=1)
    times, over = _wind_factor(play, sniffer, source)
    still_air = max(nose.range for nose in play.traits(sniffer, Scent))
    reach, away = still_air * times // over * strength, distance(play, sniffer, source)
    if away > reach:
        if away <= still_air:
            sensing.overrule(RULE, "scent.wind", sniffer, source)
        return
    # A smell goes round corners and under doors, but not through a sealed wall.
    in_line = has_line(play, EFFECT, sniffer, source)
    if not in_line and not _drifts_to(with_doors_open(play), *space(play, source), reach, cells(play, sniffer)):
        return
    if rule := _smothered_by(play, sniffer, source):
        sensing.overrule(RULE, rule, sniffer, source)
        return
    sensing.find("presence", _FAMILIAR if _is_familiar(play, sniffer, source) else "scent.presence-only")
    if away <= 1 and in_line:
        sensing.find("located", "scent.pinpoint-adjacent")
    sensing.note(RULE, sniffer, source, reach)
    notes = {
        "scent.wind": times != over,
        "scent.odor-strength": strength > 1,
        "scent.water": is_in_water(play, source),
        "invisibility.scent-works": play.has(source, Invisible),
    }
    for rule in (rule for rule, applies in notes.items() if applies):
        sensing.note(rule, sniffer, source)


def smells(play: Play, sniffer: int, source: int) -> bool:
    sensing = Sensing(sniffer, source, look(play, sniffer, source))
    smell(play, sensing)
    return sensing.rule is not None


@plugin.on(Phase.TURN_START, order=40)
@plugin.needs(Scent)
def learn_smells(play: Play, sniffer: int) -> None:
    """A smell becomes familiar once its owner has been seen and smelled at the same time."""
    if play.has(sniffer, Scent):
        known = set((play.get(sniffer, KnownSmells) or KnownSmells()).creatures)
        in_view = (c.creature for c in contacts(play, sniffer) if c.level == "seen" and c.creature not in known)
        if new := [other for other in in_view if play.has(other, Identity) and smells(play, sniffer, other)]:
            play.set(sniffer, KnownSmells(tuple(sorted({*known, *new}))))


@plugin.resolves(Sniff)
def sniff(play: Play, action: Sniff) -> None:
    actor = action.actor
    if not play.has(actor, Scent):
        raise IllegalActionError("scent.direction", "no-scent", creature=actor)
    reach = FARTHEST_SMELL * max(nose.range for nose in play.traits(actor, Scent))
    with play.because(begin(play, action, "move", "scent.direction")):
        foes = (other for other in play.near(position(play, actor), reach) if not are_allies(play, actor, other))
        found = [contact_at(play, actor, foe, "direction", RULE) for foe in foes if smells(play, actor, foe)]
        # By heading: the order of their ids is not the sniffer's to know.
        for contact in sorted(found, key=lambda contact: contact.heading or ()):
            rule = _FAMILIAR if _is_familiar(play, actor, contact.creature) else "scent.direction"
            learn(play, actor, contact.creature, "direction", rule)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(Sniff(options.actor))
