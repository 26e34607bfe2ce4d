import pickle

import pytest
from arena import arena, dummy, of, start

from stonegaze import Cast, EndTurn, InvalidValueError
from stonegaze.components import Condition, DrainEnergy, Duration, Invisible, SapAbility, Timer
from stonegaze.events import TimePassed, TimeUp
from stonegaze.rules import Plugin


class Egg(Timer, frozen=True):
    pass


hatchery = Plugin("hatchery")
hatchery.register(Egg)


@pytest.mark.rule("d20.time")
def test_the_clock_jumps_to_what_is_due_however_long_the_wait():
    fight = arena()
    mage = fight.spawn(dummy(), at=(0, 0), side="a")
    fight.add(mage, Invisible(duration=Duration(rounds=25)))
    fight.add(mage, Condition("dazed", duration=Duration(turns=3)))
    assert [event.rounds for event in of(fight.advance(days=3650), TimePassed)] == [3, 22, 3650 * 14400 - 25]
    assert (fight.sheet(mage)["conditions"], fight.time) == ([], 3650 * 14400)


def test_rounds_in_and_out_of_combat_count_alike():
    fight = arena()
    mage = fight.spawn(dummy(), at=(0, 0), side="a")
    start(fight)
    fight.add(mage, Invisible(source="veil", duration=Duration(rounds=12)))
    fight.advance(minutes=1)
    fight.do(EndTurn(mage))
    assert fight.sheet(mage)["effects"] == [
        {"type": "invisible", "condition": None, "source": "veil", "rounds_left": 1}
    ]
    fight.do(EndTurn(mage))
    assert fight.get(mage, Invisible) is None


def test_a_timer_stands_still_while_its_bearer_is_stone():
    fight = arena(plugins=[hatchery])
    hen = fight.spawn(dummy(Egg(duration=Duration(rounds=10))), at=(0, 0), side="a")
    fight.advance(rounds=4)
    fight.apply(hen, "petrified")
    assert not of(fight.advance(days=9), TimeUp)
    fight.remove(hen, Condition)
    assert not of(fight.advance(rounds=5), TimeUp)
    assert len(of(fight.advance(rounds=1), TimeUp)) == 1


def test_a_creature_goes_to_the_next_encounter_as_it_stands():
    first = arena()
    wizard = first.spawn("wizard", at=(0, 0), side="a")
    start(first)
    first.do(Cast(wizard, "invisibility"))
    first.damage(wizard, 5)
    first.advance(minutes=2)
    second = arena()
    second.spawn("fighter", at=(9, 9), side="a")
    second.advance(days=2)
    again = second.spawn(pickle.loads(pickle.dumps(first.export(wizard))), at=(3, 3), side="b")

    def figures(sheet):
        return {**sheet, "side": None, "items": [{**item, "id": None} for item in sheet["items"]]}

    assert figures(second.sheet(again)) == figures(first.sheet(wizard))
    second.advance(rounds=49)
    assert second.get(again, Invisible)
    second.advance(rounds=1)
    assert second.get(again, Invisible) is None


@pytest.mark.parametrize("span", [{}, {"hours": -1}, {"days": 0.5}, {"days": 10**9}])
def test_a_senseless_span_is_refused(span):
    with pytest.raises(InvalidValueError):
        arena().advance(**span)


def test_a_statue_is_neither_drained_nor_slain_nor_rested():
    fight = arena()
    wizard = fight.spawn("wizard", at=(0, 0), side="a")
    start(fight)
    fight.do(Cast(wizard, "see invisibility"))
    fight.apply(wizard, "petrified")
    before = fight.sheet(wizard)
    for harm in (DrainEnergy(9), SapAbility("con", "20"), "slay living"):
        fight.apply(wizard, harm, dc=99)
    fight.rest()
    assert all(fight.sheet(wizard)[key] == before[key] for key in ("conditions", "abilities", "hp", "spells"))
