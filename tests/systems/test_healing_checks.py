from fractions import Fraction

import pytest
from adepts import mage, mark
from arena import of, only
from duels import act, duel, exact_odds, wounds

from stonegaze import Cast, UseItem, diseases
from stonegaze.components import Infect
from stonegaze.events import Healed, HealingTested


def patient(disease="mummy rot", days=1):
    """A 9th-level healer with 30 damage, on its turn."""
    fight, healer, _ = duel(mage("cure light wounds", "lesser restoration", "bull's strength"), mark())
    fight.force_dice(1)
    fight.apply(healer, Infect(diseases()[disease]))
    if days:
        fight.advance(days=days)
    fight.damage(healer, 30)
    return fight, healer


@pytest.mark.rule("disease.mummy-rot")
@pytest.mark.parametrize(("dice", "left"), [((10,), 30), ((11, 3), 22)])
def test_a_cure_needs_a_caster_level_check_of_twenty(dice, left):
    fight, healer = patient()
    cure = Cast(healer, "cure light wounds")
    assert exact_odds(fight, cure).expected_events(Healed) == Fraction(1, 2)
    events = act(fight, cure, *dice)
    assert (only(events, HealingTested).dc.value, wounds(fight, healer)) == (20, (left, 0))
    for lang in ("en", "fr"):
        assert "20" in " ".join(fight.log(events, lang=lang)) + fight.explain(events, lang=lang)


def test_a_potion_checks_at_its_own_level():
    fight, healer = patient()
    fight.give(healer, "potion of cure light wounds")
    odds = exact_odds(fight, UseItem(healer, "potion of cure light wounds"))
    assert odds.expected_events(Healed) == Fraction(2, 20)


def test_restoration_needs_the_check_and_other_spells_and_plain_healing_do_not():
    fight, healer = patient()
    checks = [len(of(fight.apply(healer, name), HealingTested)) for name in ("lesser restoration", "bull's strength")]
    assert checks == [1, 0]
    fight.heal(healer, 5)
    assert wounds(fight, healer) == (25, 0)


@pytest.mark.parametrize(("disease", "days"), [("mummy rot", 0), ("mindfire", 1)])
def test_there_is_no_check_before_it_shows_or_for_another_disease(disease, days):
    fight, healer = patient(disease, days)
    assert exact_odds(fight, Cast(healer, "cure light wounds")).expected_events(Healed) == 1


def test_there_is_none_once_it_is_cured():
    fight, healer = patient()
    fight.apply(healer, "remove disease")
    assert exact_odds(fight, Cast(healer, "cure light wounds")).expected_events(Healed) == 1
