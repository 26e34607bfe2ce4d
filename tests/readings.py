"""What tests read off a fight, a refusal or some events."""

import pytest
from arena import arena, of, only, rolled

from stonegaze import IllegalActionError
from stonegaze.events import AttackRolled, Damaged, SaveRolled


def held(fight, creature):
    """Its conditions, as its sheet lists them."""
    return fight.sheet(creature)["conditions"]


def has(fight, creature, condition):
    return condition in held(fight, creature)


def hp(fight, creature):
    return fight.sheet(creature)["hp"]


def sheet_of(creature):
    with arena() as fight:
        return fight.sheet(fight.spawn(creature, at=(0, 0), side="a"))


def why(fight, action):
    """The reason for which it would be refused, or None."""
    return getattr(fight.refusal(action), "reason", None)


def _refusal(fight, action):
    with pytest.raises(IllegalActionError) as caught:
        fight.do(action)
    return caught.value


def refused_under(fight, action):
    """It must be refused. Gives the rule."""
    return _refusal(fight, action).rule


def refused_for(fight, action):
    """It must be refused. Gives the reason."""
    return _refusal(fight, action).reason


def missed_swing(fight, action):
    """The roll of an attack whose die shows 1, to read its figures from."""
    return only(rolled(fight, action, 1), AttackRolled)


def saves(events):
    return [(save.name, save.dc.value) for save in of(events, SaveRolled)]


def damage_in(events):
    return sum(event.amount for event in of(events, Damaged))
