import pytest
from arena import arena, dummy, only, start

from stonegaze import Attack, EndTurn
from stonegaze.components import Health, Invisible, Modifier, Saves
from stonegaze.events import Change, Damaged, SaveRolled


@pytest.mark.rule("gaze.start-of-turn")
def test_an_event_is_explained_by_its_causes_and_its_effects():
    fight = arena()
    hero = fight.spawn(dummy(name="Ana", saves=Saves(fort=4)), at=(0, 0), side="a")
    medusa = fight.spawn("medusa", at=(3, 0), side="b")
    fight.start(order=[medusa, hero])
    fight.force_dice(3)
    lines = fight.explain(only(fight.do(EndTurn(medusa)), SaveRolled)).splitlines()
    assert lines[:3] == [
        "Ana begins a turn.  [d20.initiative]",
        "  Ana is exposed to the gaze of Medusa.  [gaze.start-of-turn]",
        "    Ana fails a Fortitude save against petrifying gaze. (3 + 4 = 7 against DC 15)  [d20.saves]",
    ]
    assert "      · DC 15 = +10 base, +3 half racial hit dice, +2 Cha" in lines
    assert "      Ana is petrified.  [condition.petrified]" in lines


def test_an_outranked_bonus_stays_listed_with_its_reason():
    fight = arena()
    songs = Modifier("attack", 1, "morale", source="hymn"), Modifier("attack", 2, "morale", source="anthem")
    a, b = fight.spawn(dummy(*songs), at=(0, 0), side="a"), fight.spawn(dummy(), at=(1, 0), side="b")
    start(fight)
    tree = fight.explain(fight.do(Attack(a, b)))
    assert "bonus 2 = +1 hymn (morale) [not counted: d20.bonus-stacking], +2 anthem (morale)" in tree


def test_an_event_records_what_it_changed():
    fight = arena()
    victim = fight.spawn(dummy(), at=(0, 0), side="a")
    assert only(fight.damage(victim, 3), Damaged).changes == (Change(victim, Health(), Health(damage=3)),)


def test_each_side_reads_only_what_it_perceived():
    fight = arena()
    ghost = fight.spawn(dummy(Invisible(), name="Ghost"), at=(0, 0), side="a")
    ana = fight.spawn(dummy(name="Ana"), at=(1, 0), side="b")
    start(fight)
    fight.force_dice(15, 4)
    events = fight.do(Attack(ghost, ana))
    assert fight.log(events, side="a")[0] == "Ghost hits Ana with club. (15 + 2 = 17 against AC 10)"
    assert fight.log(events, side="b")[0] == "Something unseen hits Ana."
