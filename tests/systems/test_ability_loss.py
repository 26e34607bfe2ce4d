import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start
from duels import conditions

from stonegaze import Attack, Cast, Encounter, IllegalActionError, Move, StandUp
from stonegaze.components import Abilities, Condition, Duration, Modifier, Power, Rider, SapAbility, Spell, Weapon
from stonegaze.components.drain import Restoration
from stonegaze.events import Unaffected
from stonegaze.systems.ability_loss import AbilityLost

FIST = Weapon("fist", "1", grip="natural")


def alone(*traits, switches=(), **fields):
    fight = arena(**dict(switches))
    return fight, fight.spawn(dummy(*traits, **fields), at=(1, 1), side="heroes")


def sap(fight, creature, ability, points, drain=False):
    return fight.apply(creature, SapAbility(ability, str(points), drain))


def scores(fight, creature, *abilities):
    return [fight.sheet(creature)["abilities"][ability] for ability in abilities]


def hit_points(fight, creature):
    return fight.sheet(creature)["hp"], fight.sheet(creature)["max_hp"]


def toucher(effect, **fields):
    return dummy(
        attacks=(Weapon("touch", "0", grip="natural", riders=(Rider(effect, "contact", kind="su"),)),), **fields
    )


@pytest.mark.rule("condition.ability-damaged")
def test_a_damaged_score_reaches_all_that_rests_on_it():
    hex_ = Spell("hex", 1, (), save="will")
    fight, hero = alone(Power(hex_, kind="spell"), skills={"spot": 0})
    for ability in ("str", "dex", "con", "wis", "cha"):
        sap(fight, hero, ability, 4)
    sheet = fight.sheet(hero)
    assert sheet["conditions"] == ["ability damaged"]
    assert (sheet["attacks"][0]["bonus"], sheet["attacks"][0]["damage"]) == (-2, "1d6-2")
    assert (sheet["ac"], sheet["initiative"], sheet["skills"]["spot"], sheet["max_hp"]) == (8, -2, -2, 98)
    assert (sheet["saves"], sheet["spells"][0]["dc"]) == ({"fort": -2, "ref": -2, "will": -2}, 9)


@pytest.mark.rule("ability-loss.damage-recovery")
def test_each_damaged_score_heals_a_point_a_day():
    fight, hero = alone()
    before = fight.sheet(hero)
    sap(fight, hero, "str", 3)
    sap(fight, hero, "wis", 1)
    fight.advance(hours=23, minutes=59, rounds=9)
    assert scores(fight, hero, "str", "wis") == [7, 9]
    fight.advance(rounds=1)
    assert scores(fight, hero, "str", "wis") == [8, 10]
    assert len(fight.advance(days=3650)) < 30
    assert fight.sheet(hero) == before


@pytest.mark.rule("ability-loss.damage-recovery")
@pytest.mark.parametrize(("in_bed", "hours", "score"), [(True, 24, 4), (True, 72, 8), (True, 23, 3), (False, 24, 3)])
def test_a_whole_day_in_bed_heals_two_whenever_it_begins(in_bed, hours, score):
    fight, hero = alone()
    sap(fight, hero, "dex", 8)
    fight.advance(hours=5)
    fight.rest(hours=hours, in_bed=in_bed)
    assert scores(fight, hero, "dex") == [score]


def test_stone_does_not_heal_even_in_bed():
    fight, hero = alone()
    sap(fight, hero, "wis", 3)
    fight.apply(hero, "petrified")
    fight.rest(days=5, in_bed=True)
    assert scores(fight, hero, "wis") == [7]


@pytest.mark.parametrize(("spell", "left"), [("restoration", {"confused"}), ("greater restoration", set())])
def test_only_greater_restoration_clears_the_mind(spell, left):
    fight, hero = alone(Condition("confused"))
    fight.apply(hero, spell)
    assert conditions(fight, hero) == left


def test_damage_and_its_clock_survive_a_save_and_a_journey():
    fight, hero = alone()
    sap(fight, hero, "str", 3)
    fight.advance(hours=20)
    later = arena()
    hero = later.spawn(Encounter.loads(fight.dumps()).export(hero), at=(0, 0), side="heroes")
    later.advance(hours=4)
    assert scores(later, hero, "str") == [8]


@pytest.mark.rule("ability-loss.drain-is-permanent", "condition.ability-drained")
def test_drain_yields_to_restoration_but_not_to_time_or_the_lesser_spell():
    fight, hero = alone()
    sap(fight, hero, "wis", 3, drain=True)
    fight.rest(days=400, in_bed=True)
    fight.apply(hero, "lesser restoration")
    assert (scores(fight, hero, "wis"), conditions(fight, hero)) == ([7], {"ability drained"})
    fight.apply(hero, "restoration")
    assert (scores(fight, hero, "wis"), conditions(fight, hero)) == ([10], set())


@pytest.mark.rule("ability-loss.damage-magic-cure")
@pytest.mark.parametrize(
    ("spell", "after"),
    [("lesser restoration", [7, 8, 6, 9]), ("restoration", [10, 10, 10, 9]), ("greater restoration", [10] * 4)],
)
def test_the_three_spells_cure_more_and_more(spell, after):
    fight, hero = alone()
    for loss in (("str", 6), ("dex", 2), ("int", 4, True), ("cha", 1, True)):
        sap(fight, hero, *loss)
    fight.force_dice(3)
    fight.apply(hero, spell)
    assert scores(fight, hero, "str", "dex", "int", "cha") == after


def test_the_caster_chooses_the_score():
    fight, hero = alone(Power(Spell("mend", 4, (Restoration(),), range="touch", harmless=True)))
    sap(fight, hero, "int", 4, drain=True)
    sap(fight, hero, "wis", 1, drain=True)
    start(fight)
    fight.policies["heroes"] = lambda choice: "wis"
    fight.do(Cast(hero, "mend", hero))
    assert scores(fight, hero, "int", "wis") == [6, 10]


@pytest.mark.parametrize(("spell", "left"), [("lesser restoration", {"fatigued"}), ("restoration", set())])
def test_restoration_dispels_a_magical_penalty_and_eases_exhaustion(spell, left):
    fight, hero = alone(Modifier("wis", -4, kind="spell"), Modifier("int", -2), Condition("exhausted"))
    fight.apply(hero, spell)
    assert (scores(fight, hero, "wis", "int"), conditions(fight, hero)) == ([10, 8], left)


@pytest.mark.rule("ability-loss.strength-zero")
def test_at_strength_0_it_falls_helpless_and_must_later_get_up():
    fight, hero = alone()
    start(fight)
    sap(fight, hero, "str", 9)
    assert conditions(fight, hero) == {"ability damaged"}
    sap(fight, hero, "str", 1)
    assert conditions(fight, hero) == {"ability damaged", "helpless", "prone"}
    with pytest.raises(IllegalActionError):
        fight.do(Move(hero, (2, 1)))
    fight.advance(days=1)
    assert conditions(fight, hero) == {"ability damaged", "prone"}


@pytest.mark.rule("ability-loss.dexterity-zero")
def test_at_dexterity_0_it_is_paralyzed_as_it_stands():
    fight, hero = alone()
    start(fight)
    sap(fight, hero, "dex", 10, drain=True)
    assert conditions(fight, hero) == {"ability drained", "helpless", "paralyzed"}
    fight.apply(hero, "prone")
    with pytest.raises(IllegalActionError):
        fight.do(StandUp(hero))


@pytest.mark.rule("ability-loss.constitution-zero")
def test_at_constitution_0_it_dies_for_good():
    fight, hero = alone()
    sap(fight, hero, "con", 9)
    assert "dead" not in conditions(fight, hero)
    sap(fight, hero, "con", 1)
    fight.apply(hero, "greater restoration")
    fight.advance(days=30)
    assert (conditions(fight, hero), scores(fight, hero, "con")) == ({"dead"}, [0])


@pytest.mark.rule("ability-loss.mental-zero", "ability-loss.floor-zero")
@pytest.mark.parametrize("ability", ["int", "wis", "cha"])
def test_a_mind_at_0_is_unconscious_and_loses_no_more(ability):
    fight, hero = alone()
    assert only(sap(fight, hero, ability, 25), AbilityLost).amount == 10
    assert "unconscious" in conditions(fight, hero)
    fight.advance(days=1)
    assert scores(fight, hero, ability) == [1]
    assert "unconscious" not in conditions(fight, hero)


@pytest.mark.rule("ability-loss.nonability")
def test_a_missing_score_is_not_0_and_cannot_be_harmed():
    fight, hero = alone(abilities=Abilities(str=None, int=None))
    start(fight)
    assert of(sap(fight, hero, "str", 5) + sap(fight, hero, "int", 5), AbilityLost) == []
    fight.do(Move(hero, (3, 1)))
    assert conditions(fight, hero) == set()


@pytest.mark.rule("ability-loss.penalty-is-not-loss")
def test_a_penalty_can_reach_0_and_is_gone_with_its_cause():
    fight, hero = alone()
    fight.add(hero, Modifier("wis", -12, duration=Duration(rounds=5)))
    assert conditions(fight, hero) == {"unconscious", "helpless"}
    fight.advance(rounds=5)
    assert (scores(fight, hero, "wis"), conditions(fight, hero)) == ([10], set())


@pytest.mark.rule("ability-loss.constitution-hp-floor")
@pytest.mark.parametrize(
    ("floor", "wound", "left"),
    [("maximum", 0, 7), ("maximum", 12, -5), ("current", 0, 7), ("current", 12, 7), ("current", 19, 3)],
)
def test_constitution_loss_leaves_a_hit_point_a_die(floor, wound, left):
    fight, hero = alone(racial_hit_dice=7, hp=22, switches={"con_loss_floor": floor})
    fight.damage(hero, wound)
    sap(fight, hero, "con", 9)
    assert hit_points(fight, hero) == (left, 7)
    fight.apply(hero, "restoration")
    assert hit_points(fight, hero) == (22 - wound, 22)


def test_the_badly_wounded_die_of_the_hit_points_lost_and_stay_dead():
    fight, hero = alone(racial_hit_dice=7, hp=22)
    fight.damage(hero, 17)
    sap(fight, hero, "con", 9, drain=True)
    fight.apply(hero, "restoration")
    assert conditions(fight, hero) == {"dead"}


@pytest.mark.rule("ability-loss.attack-only")
def test_a_sapping_touch_works_only_when_its_owner_strikes():
    fight, hero = alone(attacks=(FIST,))
    shade = fight.spawn(toucher(SapAbility("str", "1d6", temporary_hp=5)), at=(2, 1), side="monsters")
    start(fight, hero, shade)
    fight.force_dice(15)
    fight.do(Attack(hero, shade))
    assert scores(fight, hero, "str") == [10]
    next_turn_of(fight, shade)
    fight.force_dice(15, 4)
    log = fight.log(fight.do(Attack(shade, hero)))
    assert (scores(fight, hero, "str"), fight.sheet(shade)["temporary_hp"]) == ([6], 5)
    assert any("takes 4 Str damage" in line for line in log)


@pytest.mark.rule("d20.undead-traits", "d20.construct-traits")
@pytest.mark.parametrize("ability", ["str", "dex", "con", "int", "wis", "cha"])
def test_the_unliving_are_spared_all_drain_and_most_damage(ability):
    for kind, harmed in (("undead", {"int", "wis", "cha"}), ("construct", set())):
        fight, thing = alone(creature_type=kind)
        assert only(sap(fight, thing, ability, 2, drain=True), Unaffected).rule == f"d20.{kind}-traits"
        sap(fight, thing, ability, 2)
        assert scores(fight, thing, ability) == [8 if ability in harmed else 10]


@pytest.mark.parametrize("extra", [3, -3])
def test_the_floor_of_a_hit_point_a_die_counts_hit_points_from_other_sources(extra):
    fight, hero = alone(Modifier("hp", extra), racial_hit_dice=7, hp=22)
    sap(fight, hero, "con", 9)
    assert hit_points(fight, hero) == (7, 7)


@pytest.mark.parametrize("floor", ["maximum", "current"])
def test_one_who_arrives_with_a_damaged_constitution_does_not_lose_its_hit_points_again(floor):
    fight, hero = alone(racial_hit_dice=4, hp=30, switches={"con_loss_floor": floor})
    fight.damage(hero, 5)
    sap(fight, hero, "con", 4)
    later = arena(con_loss_floor=floor)
    assert hit_points(later, fight.transfer(hero, later, at=(0, 0))) == (17, 22)
    assert "ability-loss.constitution-hp" not in rules_in(later.events)
