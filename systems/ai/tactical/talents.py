"""The deeds that are neither blows nor spells: turning, staring, first aid, and standing on guard."""

from collections.abc import Iterator
from functools import partial

from ....components.body import Identity
from ....components.gaze import Gaze
from ....components.items import Item
from ....components.knowledge import Stranger
from ....components.senses import SeeInvisible
from ....components.turning import Turning
from ....components.turns import Action
from ....components.wards import Antimagic
from ....engine.geometry import Cube, has_ray, measure
from ....engine.geometry.features import EFFECT, SIGHT
from ... import turning
from ...actions import AimGaze, Attack, Cast, Ready, ThrowFlour, TotalDefense
from ...conditions import conditions
from ...figures import modifier, ranks, score
from ...first_aid import FirstAid
from ...gaze import stance_toward
from ...inventory import carried
from ...knowledge import contacts
from ...powers import powers_of
from ...reserves import uses_left
from ...sight import can_touch
from ...space import natural_reach
from ...telltales import FLOUR, FLOUR_RANGE
from .blows import hit_chance, styles
from .deeds import Deed, Way, anywhere
from .places import Ground
from .signs import Signs
from .survey import Survey, gaze_harm

_SAPIENT = 8
"""The Intelligence that it takes to think of first aid, untrained."""
_WILL_COME = 0.6
"""The chance that a foe walks into a readied blow."""


def talents(survey: Survey, ground: Ground, signs: Signs) -> Iterator[Deed]:
    belief, actor = survey.belief, survey.actor
    if (power := belief.get(actor, Turning)) and turning.turnings_left(belief, actor):
        undead = [c for c in survey.tangible if belief.need(c, Identity).creature_type == "undead"]
        open_to_it = [c for c in undead if not turning.is_cowed_by(belief, c, actor) and not belief.has(c, Antimagic)]
        if open_to_it:
            bound = sum(survey.worth_of(survey.vigor(c), c) for c in open_to_it)
            yield Deed(partial(_turning_from, survey, power, open_to_it), bound)
    for foe in survey.foes if belief.has(actor, Gaze) else ():
        harm, reach = gaze_harm(belief, foe, actor)
        meets = {"open": 1, "averted": 0.5}.get(stance_toward(belief, foe, actor), 0)
        if (worth := survey.worth_of(harm, foe) * meets) and "blinded" not in conditions(belief, foe):
            yield Deed(partial(_within, survey, foe, reach, EFFECT | SIGHT, (worth, AimGaze(actor, foe))), worth)
    nurses = ranks(belief, actor, "heal") or (not survey.foes and (score(belief, actor, "int") or 0) >= _SAPIENT)
    for friend in survey.fallen if nurses else ():
        if "dying" in conditions(belief, friend):
            way = 3.0, FirstAid(actor, friend)
            yield Deed(partial(_within, survey, friend, natural_reach(belief, actor), EFFECT, way), 3)
    if signs.invisible and any(belief.need(item, Item).use == "flour" for item in carried(belief, actor)):
        yield from _flouring(survey)
    yield from _on_guard(survey, ground, signs)


def _flouring(survey: Survey) -> Iterator[Deed]:
    """A coat of flour keeps an invisible foe's square known to all, which is worth most to those out of its reach."""
    belief = survey.belief
    if any(belief.has(friend, SeeInvisible) for friend in survey.friends):
        return
    for foe in (foe for foe in survey.foes if belief.has(foe, Stranger)):
        if not any(
            c.creature == foe and c.rule == FLOUR for friend in survey.friends for c in contacts(belief, friend)
        ):
            worth = 0.2 * sum(survey.threat[friend] for friend in survey.friends)
            way = worth, ThrowFlour(survey.actor, survey.spaces[foe][0])
            yield Deed(partial(_within, survey, foe, FLOUR_RANGE, EFFECT, way), worth)


def _within(survey: Survey, other: int, reach: int, flags: int, way: Way, at: Cube, to_beat: float) -> Way | None:
    own, aim = (at, survey.spaces[survey.actor][1]), survey.spaces[other]
    return way if measure.distance(*own, *aim) <= reach and has_ray(survey.belief.grid, flags, *own, *aim) else None


def _turning_from(survey: Survey, power: Turning, undead: list[int], at: Cube, to_beat: float) -> Way:
    belief, actor = survey.belief, survey.actor
    own, charisma = (at, survey.spaces[actor][1]), modifier(belief, actor, "cha")
    worth, left = 0.0, 7 + power.level + charisma
    for away, foe in sorted((measure.distance(*own, *survey.spaces[foe]), foe) for foe in undead):
        dice = turning.hit_dice_against_turning(belief, foe)
        if (
            away <= turning.RANGE
            and dice <= min(left, power.level + 4)
            and has_ray(belief.grid, EFFECT, *own, *survey.spaces[foe])
        ):
            chance = 1 if dice <= power.level - 4 else hit_chance(10 + 3 * (dice - power.level) - charisma)
            worth += chance * survey.worth_of(survey.vigor(foe), foe) * (1 if 2 * dice <= power.level else 0.8)
            left -= dice
    return worth - 2, turning.TurnUndead(actor)


def _on_guard(survey: Survey, ground: Ground, signs: Signs) -> Iterator[Deed]:
    belief, actor = survey.belief, survey.actor
    if signs.ethereal and (held := _ambush(survey)):
        # It cannot know whom the striker will pick, but a spell or a shot reaches whoever it is.
        yield anywhere(
            survey.threat[actor] * (0.15 if survey.tangible else 0.6), Ready(actor, held, "attacks"), is_waiting=True
        )
    # A readied attack goes off as soon as it can, and would throw a weapon that can be thrown.
    if all(not style.weapon.ranged and style.weapon.grip != "unarmed" for style in styles(belief, actor)):
        comers = [c for c in survey.tangible if survey.activity(c) and not any(s.ranged for s in styles(belief, c))]
        blows = {
            c: max(survey.worth_of(v.harm(full=False), c) for v in survey.volleys(actor, c))
            for c in comers
            if survey.volleys(actor, c)
        }
        if blows:
            yield Deed(partial(_awaiting, survey, blows), max(blows.values()), is_waiting=True)
    if survey.foes:
        yield Deed(partial(_defending, survey, ground), 2.5 * survey.vigor(actor), is_waiting=True)


def _ambush(survey: Survey) -> Action | None:
    """What to hold ready for a foe that steps out of the ether."""
    belief, actor = survey.belief, survey.actor
    aimed = [
        power.spell
        for power in powers_of(belief, actor)
        if power.spell.missiles and power.spell.casting_time == "standard" and uses_left(belief, actor, power) != 0
    ]
    if aimed:
        return Cast(actor, max(aimed, key=lambda spell: spell.level).name)
    return Attack(actor) if styles(belief, actor) else None


def _awaiting(survey: Survey, blows: dict[int, float], at: Cube, to_beat: float) -> Way | None:
    """A blow held ready for a foe that has nobody nearer to go for."""
    actor, spaces, worth = survey.actor, survey.spaces, 0.0
    for foe, blow in blows.items():
        away = measure.distance(at, spaces[actor][1], *spaces[foe])
        if away <= natural_reach(survey.belief, actor):
            return None
        if away <= 12 and all(measure.distance(*spaces[c], *spaces[foe]) >= away for c in survey.friends if c != actor):
            worth = max(worth, blow * _WILL_COME)
    return worth, Ready(actor, Attack(actor), "approaches")


def _defending(survey: Survey, ground: Ground, at: Cube, to_beat: float) -> Way:
    """Four points of armor class turn aside about a third of the blows that would have landed."""
    near = (foe for foe in ground.threateners(at) if can_touch(survey.belief, foe, survey.actor))
    harm = sum(survey.best_harm(foe, survey.actor) for foe in near)
    return survey.worth_of(harm, survey.actor) * (0.3 if survey.holding_out else 0.08), TotalDefense(survey.actor)
