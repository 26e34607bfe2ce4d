"""A bane weapon's enhancement is 2 higher against its foe, and it deals 2d6 more."""

import pytest
from arena import dummy, only
from duels import act, duel, wounds
from fields import FIELD

from stonegaze import Attack
from stonegaze.components import DamageReduction
from stonegaze.events import AttackRolled


def blow(target, plus=1):
    fight, hero, foe = duel(dummy(attacks=()), target)
    fight.give(hero, f"+{plus} giant bane longsword", "wielded")
    roll = only(act(fight, Attack(hero, foe), 15, 4, 6, 6), AttackRolled)
    return roll.bonus.value, wounds(fight, foe)[0]


@pytest.mark.parametrize(("kind", "figures"), [("giant", (3, 4 + 3 + 12)), ("humanoid", (1, 4 + 1))])
def test_it_tells_against_its_own_type_alone(kind, figures):
    assert blow(dummy(creature_type=kind)) == figures


def test_it_is_merely_well_made_in_antimagic():
    assert blow(dummy(FIELD, creature_type="giant")) == (1, 4)


@pytest.mark.parametrize(("plus", "damage"), [(3, 4 + 5 + 12 - 10), (4, 4 + 6 + 12)])
def test_its_higher_enhancement_counts_toward_epic(plus, damage):
    assert blow(dummy(DamageReduction(10, "epic"), creature_type="giant"), plus)[1] == damage
