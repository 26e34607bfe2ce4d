"""What a creature's type makes it immune to."""

import pytest
from arena import dummy, of
from duels import alone, conditions

from stonegaze.events import Unaffected


@pytest.mark.parametrize("condition", ["fatigued", "exhausted"])
@pytest.mark.parametrize(
    ("kind", "rule"), [("undead", "d20.undead-traits"), ("construct", "d20.construct-traits"), ("plant", None)]
)
def test_only_the_living_tire(kind, rule, condition):
    fight, creature = alone(dummy(creature_type=kind))
    spared = of(fight.apply(creature, condition, rounds=2), Unaffected)
    assert [event.rule for event in spared] == ([rule] if rule else [])
    assert (condition in conditions(fight, creature)) == (rule is None)
