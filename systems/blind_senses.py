"""Senses that need no eyes: tremorsense, blindsense, blindsight, and detection spells."""

from ..components.body import Identity
from ..components.knowledge import Activity
from ..components.senses import Blindsense, Blindsight, Detection, Invisible, Tremorsense
from ..engine.geometry import measure, obstacles_of
from ..engine.geometry.features import CHASM, EFFECT
from ..engine.geometry.walking import Floor, Wave
from ..engine.play import Play
from ..engine.plugin import Plugin
from .activity import is_moving
from .conditions import POOR_SIGHT, conditions
from .ground import environment, is_buried, is_inside
from .knowledge import is_awake
from .mobility import is_in_water, touches_ground
from .questions import ArmorClass, Immune, Imperceptible, MissChance, Sensing, Sight
from .sight import sees
from .space import cells, distance, has_line, position, space

plugin = Plugin("blind senses")

BLINDSIGHT = "blindsight.ignores-concealment"
_BY_SOUND = frozenset({"hearing", "sonar"})


def _through_the_ground(play: Play, observer: int, target: int, limit: int) -> int | None:
    """The length of the shortest way round any chasm, if it is within `limit`."""
    grid, (at, side) = play.grid, space(play, observer)
    gaps, far = obstacles_of(grid).marked(CHASM), limit + side + 1
    below = min(position(play, observer)[2], position(play, target)[2]) <= -environment(play).chasm_depth
    if gaps.empty or below:  # no gap reaches lower than its own floor
        return distance(play, observer, target)
    if any(gaps.has_line(own, other) for own in cells(play, observer) for other in cells(play, target)):
        return distance(play, observer, target)
    window = max(at[0] - far, 0), max(at[1] - far, 0), min(at[0] + far, grid.width), min(at[1] + far, grid.height)
    floor = Floor(gaps, window)
    wave = Wave(floor, floor.board(measure.cells_of(at, side)), 2 * limit + 1, goal=floor.board(cells(play, target)))
    return None if wave.goal_cost is None else wave.goal_cost // 2


@plugin.answers(Sensing)
@plugin.needs(Tremorsense)
def tremorsense(play: Play, sensing: Sensing) -> None:
    observer, target, rule = sensing.observer, sensing.target, "tremorsense.locates"
    reach = max((sense.range for sense in play.traits(observer, Tremorsense)), default=-1)
    if reach < 0 or (away := distance(play, observer, target)) > reach:
        return
    moving = is_moving(play.get(target, Activity))
    if blocked := play.ask(Imperceptible(observer, target, "vibration")).rule:
        sensing.overrule(rule, blocked, observer, target)
    elif not (touches_ground(play, observer) and touches_ground(play, target)):
        sensing.overrule(rule, rule, observer, target)
    elif not moving and play.ruleset.tremorsense_needs_motion:
        sensing.overrule(rule, "tremorsense.movers-only", observer, target)
    elif (way := _through_the_ground(play, observer, target, reach)) is None:
        sensing.overrule(rule, "tremorsense.shortest-ground-path", observer, target)
    else:
        sensing.find("located", rule)
        if way > away:
            sensing.note("tremorsense.shortest-ground-path", observer, target, way)
        if moving:
            sensing.note("tremorsense.what-counts-as-moving", observer, target)


def _is_within(play: Play, observer: int, target: int, reach: int) -> bool:
    if reach < 0 or distance(play, observer, target) > reach or is_buried(play, observer) or is_inside(play, target):
        return False
    return has_line(play, EFFECT, observer, target)


def _blindsenses(play: Play, observer: int, target: int) -> bool:
    return _is_within(play, observer, target, max((s.range for s in play.traits(observer, Blindsense)), default=-1))


@plugin.answers(Sensing)
@plugin.needs(Blindsense)
def blindsense(play: Play, sensing: Sensing) -> None:
    observer, target = sensing.observer, sensing.target
    if not _blindsenses(play, observer, target):
        return
    if blocked := play.ask(Imperceptible(observer, target, "blindsense")).rule:
        sensing.overrule("blindsense.locates", blocked, observer, target)
    else:
        sensing.find("located", "blindsense.locates")


@plugin.answers(MissChance)
@plugin.needs(Blindsense)
def blindsense_leaves_concealment(play: Play, miss: MissChance) -> None:
    swing = miss.swing
    if miss.percent and swing.target is not None and _blindsenses(play, swing.attacker, swing.target):
        miss.note("blindsense.concealment-remains", swing.attacker, swing.target, miss.percent)


@plugin.answers(ArmorClass, order=80)
@plugin.needs(Blindsense)
def blindsense_gives_no_warning(play: Play, ac: ArmorClass) -> None:
    attacker = ac.swing.attacker
    if ac.dex_denied_by and _blindsenses(play, ac.target, attacker) and not sees(play, ac.target, attacker):
        ac.note("blindsense.loses-dex", ac.target, attacker)


def _is_deafened_out(play: Play, creature: int, sense: Blindsight) -> bool:
    return "deafened" in conditions(play, creature) and not _BY_SOUND.isdisjoint(sense.senses)


@plugin.answers(Immune)
@plugin.needs(Blindsight)
def needs_no_eyes(play: Play, question: Immune) -> None:
    senses = play.traits(question.creature, Blindsight) if question.to == POOR_SIGHT else ()
    if any(not _is_deafened_out(play, question.creature, sense) for sense in senses):
        question.rule = "blindsight.blinding-is-harmless"


def _blindsight_fails(play: Play, observer: int, target: int, senses: list[Blindsight]) -> str | None:
    if all(_is_deafened_out(play, observer, sense) for sense in senses):
        return "blindsight.deafening-blinds"
    if environment(play).vacuum:
        return "blindsight.water-not-vacuum"
    return play.ask(Imperceptible(observer, target, "blindsight")).rule


@plugin.answers(Sight, order=90)
@plugin.needs(Blindsight)
def blindsight(play: Play, sight: Sight) -> None:
    observer, target = sight.observer, sight.target
    if sight.eyes_only or not sight.obscured or not play.has(observer, Blindsight) or not is_awake(play, observer):
        return
    senses = [sense for sense in play.traits(observer, Blindsight) if _is_within(play, observer, target, sense.range)]
    if not senses:
        return
    if blocked := _blindsight_fails(play, observer, target, senses):
        sight.overrule(BLINDSIGHT, blocked, observer, target)
        return
    notes = {
        BLINDSIGHT: True,
        "blindsight.underlying-sense": True,
        "blindsight.no-color-or-reading": bool(sight.hidden_by),
        "blindsight.blinding-is-harmless": "blinded" in conditions(play, observer),
        "blindsight.water-not-vacuum": is_in_water(play, observer),
        "invisibility.blindsight-works": play.has(target, Invisible),
    }
    sight.obscured.clear()
    sight.rulings.clear()
    sight.without_eyes = True
    for rule in (rule for rule, applies in notes.items() if applies):
        sight.note(rule, observer, target)


@plugin.answers(Sensing)
@plugin.needs(Blindsight)
def why_blindsight_failed(play: Play, sensing: Sensing) -> None:
    sensing.rulings += [ruling for ruling in sensing.sight.rulings if ruling.rule == BLINDSIGHT]


@plugin.answers(Sensing)
@plugin.needs(Detection)
def detection(play: Play, sensing: Sensing) -> None:
    observer, target = sensing.observer, sensing.target
    for spell in play.traits(observer, Detection):
        wanted = play.need(target, Identity).creature_type == spell.creature_type
        if wanted and _is_within(play, observer, target, spell.range):
            if blocked := play.ask(Imperceptible(observer, target, "divination")).rule:
                sensing.overrule("invisibility.detect-spells", blocked, observer, target)
            else:
                sensing.find("direction", "invisibility.detect-spells")
