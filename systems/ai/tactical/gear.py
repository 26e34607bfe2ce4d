"""What to take in hand: a weapon that gets past a foe's defenses or can get at it at all, and a lamp."""

from collections.abc import Iterator

from ....components.items import Armed, Carried, Item, Weapon
from ....components.knowledge import Stranger
from ....components.senses import Blindsight
from ....components.surroundings import LightSource
from ....components.turns import Action
from ....engine.geometry import measure
from ...actions import PickUp, Stow, Wear, Wield
from ...economy import actions_left, is_legal
from ...ground import environment
from ...inventory import HANDS, carried, hands_for, lying_at_hand, shields
from ...light import darkvision_range, is_lamp
from ...mobility import gait
from ...space import distance
from ...weapons import is_melee
from .blows import Style, sneak_damage, style_of, styles
from .places import Ground
from .survey import Survey

_WORTH_THE_TROUBLE = 1.3
_WORTH_A_SHIELD = 2.0
_WILL_TAKE_OFF = 0.5
"""What a blade counts for against a flier that has landed, and can do its harm from the air."""
_BEYOND_MENDING = 1.5
"""A weapon that gets past regeneration can also finish the job."""


def change_of_weapon(survey: Survey, ground: Ground) -> Iterator[Action]:
    """What to try, best first. Some may be illegal."""
    belief, actor = survey.belief, survey.actor
    own = carried(belief, actor)
    spare = [item for item in own if belief.need(item, Carried).state == "stowed"] + lying_at_hand(belief, actor)
    weapons = [(item, weapon) for item in spare if (weapon := belief.need(item, Item).weapon)]
    foes = [foe for foe in survey.tangible if not belief.has(foe, Stranger)][:4]
    if not weapons or not foes or "move" not in actions_left(belief, actor):
        return
    now = max((_merit(survey, ground, style, foes) for style in styles(belief, actor)), default=0)
    if now < survey.sorcery[actor].harm / 2 and survey.sorcery[actor].reach > 1:
        return  # it has better things to do than to fight with either
    merits = [(_merit(survey, ground, _wielding(survey, weapon), foes), item) for item, weapon in weapons]
    pressed = any(
        measure.distance(ground.here, ground.side, *survey.spaces[foe]) <= ground.pace + 2 for foe in survey.tangible
    )
    for merit, item in sorted(merits, reverse=True):
        if merit <= _WORTH_THE_TROUBLE * now + 0.3:
            return
        if item not in own:
            if ground.provoked(ground.here) < 2 * (merit - now):
                yield PickUp(actor, item)
            continue
        if hands_for(belief.need(item, Item), "wielded") == HANDS and (raised := shields(belief, actor, "worn")):
            if merit > _WORTH_A_SHIELD * now + 0.3 and ground.provoked(ground.here) < merit - now:
                yield Stow(actor, raised[0])
            continue
        # What it holds would be dropped, so with time in hand it puts that away first.
        if not pressed and "double move" in actions_left(belief, actor) and _can_wield(survey, item):
            yield from (Stow(actor, held) for held in own if belief.need(held, Carried).state == "wielded")
        yield Wield(actor, item)


def shield_to_raise(survey: Survey) -> Iterator[Action]:
    """Once no foe calls for a bow. It is illegal until it is back to a weapon for one hand."""
    for shield in shields(survey.belief, survey.actor, "stowed"):
        if all(survey.spaces[foe][0][2] <= 1 and not _may_take_off(survey, foe) for foe in survey.tangible):
            yield Wear(survey.actor, shield)


def _may_take_off(survey: Survey, foe: int) -> bool:
    return gait(survey.belief, foe, aloft=True).airborne and bool(survey.firepower(foe))


def lamp_to_light(survey: Survey, *, at_leisure: bool) -> Iterator[Action]:
    """In the dark it is worth a move to anyone who needs eyes. In mere gloom, to one who must aim for the vitals."""
    belief, actor = survey.belief, survey.actor
    ambient = environment(belief).light
    if ambient == "bright" or belief.has(actor, Blindsight) or darkvision_range(belief, actor) >= 0:
        return
    bearers = (friend for friend in survey.friends if belief.has(friend, LightSource))
    if belief.has(actor, LightSource) or (not at_leisure and any(distance(belief, actor, c) <= 3 for c in bearers)):
        return
    if at_leisure or ambient == "dark" or sneak_damage(belief, actor):
        yield from (Wear(actor, item) for item in carried(belief, actor) if is_lamp(belief.need(item, Item)))


def _can_wield(survey: Survey, item: int) -> bool:
    return is_legal(survey.belief, Wield(survey.actor, item))


def _wielding(survey: Survey, weapon: Weapon) -> Style:
    memo = survey.belief.memo(survey.actor)
    if (Style, weapon) not in memo:
        memo[Style, weapon] = style_of(survey.belief, survey.actor, Armed(weapon), not is_melee(weapon))
    style: Style = memo[Style, weapon]
    return style


def _merit(survey: Survey, ground: Ground, style: Style, foes: list[int]) -> float:
    """Its harm in a round, over the foes that it will have to get through, the near ones above all."""
    total = shares = 0.0
    has_help = len(survey.friends) > 1
    for foe in foes:
        at, side = survey.spaces[foe]
        away = measure.distance(ground.here, ground.side, at, side)
        volley = survey.volley(style, foe)
        if style.ranged:
            # A bow is a poor thing to hold while a blade would serve.
            harm = volley.harm(full=True) * (0.4 if away <= 2 else 0.7)
        elif measure.gap(ground.here[2], ground.side, at[2], side) > style.reach and not ground.flies:
            harm = 0
        else:
            harm = (volley.harm(full=True) + volley.harm(full=True, sneaking=has_help)) / 2
            harm *= _WILL_TAKE_OFF if not ground.flies and _may_take_off(survey, foe) else 1
        harm *= _BEYOND_MENDING if volley.lasting_wound else 1
        share = survey.vigor(foe) * survey.weight(foe) / (1 + max(1, away) / 3)
        total, shares = total + harm * share, shares + share
    return total / shares
