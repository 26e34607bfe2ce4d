import pytest
from adepts import mark, rounds_left, values_of
from arena import arena, dummy, next_turn_of, of, only, start
from duels import act, conditions

from stonegaze import Attack, Move, TurnUndead
from stonegaze.components import Abilities, DrainEnergy, Turning, TurnResistance
from stonegaze.events import OpportunityTaken, TurningRolled, Unaffected, UndeadCowed


def undead(hit_dice, *traits, **fields):
    return mark(*traits, creature_type="undead", racial_hit_dice=hit_dice, abilities=Abilities(con=None), **fields)


def crypt(power, *foes, cha=10, rows=()):
    """A cleric at (0, 0). Each foe is a creature and its square."""
    fight = arena(*rows)
    cleric = fight.spawn(dummy(power, racial_hit_dice=power.level, abilities=Abilities(cha=cha)), at=(0, 0), side="a")
    others = [fight.spawn(creature, at=at, side="b") for creature, at in foes]
    start(fight)
    return fight, cleric, others


def fates(events):
    return {event.creature: event.fate for event in of(events, UndeadCowed)}


@pytest.mark.rule("d20.turning-check")
@pytest.mark.parametrize(
    ("die", "cha", "most"),
    [(1, 2, 2), (1, 8, 2), (1, 10, 3), (3, 10, 3), (4, 10, 4), (9, 10, 5), (10, 10, 6), (12, 10, 6), (13, 10, 7),
     (19, 14, 9), (20, 14, 10), (20, 30, 10)],
)  # fmt: skip
def test_the_check_sets_the_most_hit_dice(die, cha, most):
    power = Turning(6, extra_uses=4)
    fight, cleric, (strong, weak) = crypt(power, (undead(most + 1), (3, 0)), (undead(most), (4, 1)), cha=cha)
    events = act(fight, TurnUndead(cleric), die, 6, 6)
    assert (only(events, TurningRolled).most_hit_dice, set(fates(events))) == (most, {weak})
    assert not conditions(fight, strong)


@pytest.mark.rule("d20.turning-check")
def test_turning_is_a_supernatural_standard_action_three_times_a_day_plus_charisma():
    fight, cleric, (foe,) = crypt(Turning(1), (dummy(), (1, 0)), cha=12)
    for _ in range(4):
        assert not of(fight.do(TurnUndead(cleric)), OpportunityTaken)
        assert fight.refusal(Attack(cleric, foe)).rule == "d20.action-economy"
        next_turn_of(fight, cleric)
    assert fight.refusal(TurnUndead(cleric)).rule == "d20.turning-check"
    fight.rest()
    assert fight.sheet(cleric)["turnings"] == 4
    fight.apply(cleric, "antimagic field")
    assert fight.refusal(TurnUndead(cleric)).rule.startswith("antimagic.")


def test_negative_levels_lower_the_check_and_the_level():
    fight, cleric, _ = crypt(Turning(6), (undead(9), (5, 0)))
    fight.apply(cleric, DrainEnergy())
    assert only(act(fight, TurnUndead(cleric), 10), TurningRolled).most_hit_dice == 4


@pytest.mark.rule("d20.turning-damage")
def test_the_nearest_are_turned_first_and_the_weak_are_destroyed():
    foes = [(undead(dice), (x, x % 2)) for dice, x in ((3, 6), (2, 3), (3, 4), (4, 5))]
    fight, cleric, (last, weak, second, third) = crypt(Turning(4), *foes, cha=14)
    events = act(fight, TurnUndead(cleric), 10, 2, 3)  # 5 + 4 + 2 = 11 Hit Dice
    assert fates(events) == {weak: "destroyed", second: "turned", third: "turned"}
    assert ("dead" in conditions(fight, weak), conditions(fight, last)) == (True, set())
    assert rounds_left(fight, second, "turn undead") == {10}


@pytest.mark.rule("d20.turning-damage")
def test_it_reaches_twelve_squares_needs_line_of_effect_and_leaves_the_living():
    foes = (undead(1), (12, 0)), (undead(1), (13, 0)), (undead(1), (0, 2)), (mark(), (2, 0))
    fight, cleric, (near, *_) = crypt(Turning(1), *foes, rows=("." * 14, "#" * 14, "." * 14))
    assert fates(act(fight, TurnUndead(cleric), 20, 6, 6)) == {near: "turned"}


@pytest.mark.rule("d20.turning-damage")
@pytest.mark.parametrize(("x", "still"), [(2, True), (3, False)])
def test_closing_to_two_squares_breaks_it(x, still):
    fight, cleric, (foe,) = crypt(Turning(1), (undead(1), (5, 0)))
    act(fight, TurnUndead(cleric), 20)
    fight.do(Move(cleric, (x, 0)))
    assert ("turned" in conditions(fight, foe)) == still


@pytest.mark.rule("d20.rebuking")
def test_an_evil_cleric_rebukes_and_commands_up_to_its_level():
    foes = [(undead(dice), (x, x % 2)) for dice, x in ((2, 3), (2, 4), (1, 5), (3, 6))]
    fight, cleric, others = crypt(Turning(4, rebukes=True), *foes)
    events = act(fight, TurnUndead(cleric), 10, 6, 6)
    assert [fates(events)[each] for each in others] == ["commanded", "commanded", "rebuked", "rebuked"]
    assert "compelled" in conditions(fight, others[0])
    assert ("cowering" in conditions(fight, others[3]), rounds_left(fight, others[3], "turn undead")) == (True, {10})


@pytest.mark.rule("d20.rebuking")
@pytest.mark.parametrize(("rounds", "die", "turned"), [(0, 12, False), (0, 13, True), (10, 1, True)])
def test_bolstered_undead_count_as_the_result_for_ten_rounds(rounds, die, turned):
    fight = arena()
    evil = fight.spawn(dummy(Turning(4, rebukes=True)), at=(0, 0), side="a")
    servant = fight.spawn(undead(1), at=(3, 0), side="a")
    good = fight.spawn(dummy(Turning(5)), at=(9, 0), side="b")
    start(fight)
    act(fight, TurnUndead(evil, bolster=True), 16)  # 6 Hit Dice
    for _ in range(rounds):
        next_turn_of(fight, evil)
    next_turn_of(fight, good)
    assert fight.refusal(TurnUndead(good, bolster=True)).rule == "d20.rebuking"
    assert (servant in fates(act(fight, TurnUndead(good), die, 6, 6))) == turned


@pytest.mark.rule("turn-resistance.adds-hit-dice")
@pytest.mark.parametrize(
    ("rebukes", "level", "fate"), [(0, 7, "turned"), (0, 8, "destroyed"), (1, 7, "rebuked"), (1, 8, "commanded")]
)
def test_turn_resistance_counts_toward_destroying_and_commanding(rebukes, level, fate):
    fight, cleric, (foe,) = crypt(Turning(level, bool(rebukes)), (undead(2, TurnResistance(2)), (4, 0)))
    assert fates(act(fight, TurnUndead(cleric), 10)) == {foe: fate}


@pytest.mark.rule("turn-resistance.adds-hit-dice", "turn-resistance.turning-only")
def test_turn_resistance_uses_up_turning_damage_and_changes_nothing_else():
    stubborn = undead(1, TurnResistance(3))
    fight, cleric, (first, _) = crypt(Turning(4), (stubborn, (3, 0)), (stubborn, (4, 1)))
    events = act(fight, TurnUndead(cleric), 10, 1, 2)  # 7 Hit Dice
    assert (set(fates(events)), values_of(events, "turn-resistance.turning-only")) == ({first}, [1, 1])


def test_the_undead_that_stand_firm_are_told_whether_the_check_or_the_damage_fell_short():
    foes = [(undead(dice), (x, 0)) for x, dice in enumerate((3, 3, 4, 2), 2)]
    fight, cleric, (first, second, mighty, last) = crypt(Turning(3), *foes)
    fight.force_dice(10, 1, 1)  # up to 3 Hit Dice each, and 5 in all
    events = fight.do(TurnUndead(cleric))
    assert set(fates(events)) == {first, last}
    firm = {event.creature: event.rule for event in of(events, Unaffected)}
    assert firm == {second: "d20.turning-damage", mighty: "d20.turning-check"}
