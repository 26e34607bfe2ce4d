"""Cases on ability loss, energy drain, level loss and death attacks."""

import pytest
from arena import dummy, next_turn_of, of, only
from duels import act, alone, conditions, duel, hit_points, swing, sword

from stonegaze import Attack, Cast, Move
from stonegaze.components import (
    Abilities,
    Damage,
    DamageReduction,
    DrainEnergy,
    Envenom,
    Experience,
    HitDice,
    Kill,
    LoseLevel,
    NegativeLevels,
    Poison,
    Power,
    Regeneration,
    Rider,
    SapAbility,
    Spell,
)
from stonegaze.events import Damaged, SaveRolled


@pytest.mark.rule("energy-drain.spell-loss")
@pytest.mark.parametrize(("given_up", "kept"), [("fifth a", "fifth b"), ("fifth b", "fifth a")])
def test_w01_negative_levels_take_the_highest_spells(given_up, kept):
    book = {"sixth a": 6, "sixth b": 6, "fifth a": 5, "fifth b": 5, "fourth": 4}
    powers = [Power(Spell(name, level, ()), 11, uses=1, kind="spell") for name, level in book.items()]
    fight, wizard = alone(dummy(*powers, racial_hit_dice=0, class_levels=11))
    fight.policies["first"] = lambda choice: given_up if given_up in choice.options else choice.default
    fight.apply(wizard, DrainEnergy(3))
    assert {spell["name"] for spell in fight.sheet(wizard)["spells"] if spell["uses"]} == {kept, "fourth"}


@pytest.mark.rule("ability-loss.constitution-hp")
def test_w02_con_loss_costs_hp_per_hit_die():
    fight, hero = alone(dummy(racial_hit_dice=7, abilities=Abilities(con=16)))

    def figures():
        """With no base save, Fortitude is the Constitution modifier."""
        sheet = fight.sheet(hero)
        return sheet["abilities"]["con"], sheet["saves"]["fort"], sheet["hp"], sheet["max_hp"]

    assert figures() == (16, +3, 100, 100)
    fight.apply(hero, SapAbility("con", "3"))
    assert figures() == (13, +1, 100 - 14, 100 - 14)
    fight.apply(hero, SapAbility("con", "8"))
    assert figures() == (5, -3, 100 - 14 - 28, 100 - 42)


@pytest.mark.rule("ability-loss.constitution-hp-floor")
def test_w03_con_loss_leaves_one_hp_per_hit_die():
    fight, hero = alone(dummy(racial_hit_dice=7, hp=22))
    for _ in range(9):  # from Con 10 to Con 1
        fight.apply(hero, SapAbility("con", "1"))
        assert 22 - min(hit_points(fight, hero)) <= 15
    assert (hit_points(fight, hero), conditions(fight, hero) & {"dead", "dying"}) == ((7, 7), set())


def test_w04_a_missing_score_is_not_a_score_of_zero():
    clay_golem = dummy(creature_type="construct", size="large", abilities=Abilities(con=None, int=None))
    fight, wraith, golem = duel("wraith", clay_golem, at=(5, 0))
    assert (fight.sheet(wraith)["abilities"]["str"], fight.sheet(golem)["abilities"]["int"]) == (None, None)
    fight.do(Move(wraith, to=(4, 0)))
    assert (fight.position(wraith), conditions(fight, golem)) == ((4, 0), set())
    assert swing(fight, Attack(golem, wraith)).target == wraith


@pytest.mark.rule("death-attack.save-or-die", "death-attack.dead-is-minus-ten")
def test_w05_a_death_attack_leaves_its_victim_at_minus_ten():
    doom = Spell("doom", 5, (Kill(),), save="fort", descriptors=("death",))
    fight, killer, victim = duel(dummy(Power(doom, kind="su", dc=15)), dummy(hp=100))
    assert not only(act(fight, Cast(killer, "doom", victim), 14), SaveRolled).success
    assert (conditions(fight, victim), fight.sheet(victim)["hp"]) == ({"dead"}, -10)


@pytest.mark.rule("level-loss.hit-die", "level-loss.experience")
def test_w19_falling_to_level_one_leaves_500_xp():
    fight, rogue = alone("rogue")
    fight.apply(rogue, LoseLevel(fight.get(rogue, HitDice).class_levels - 2))
    assert "evasion" in fight.sheet(rogue)["feats"]
    other = fight.spawn(dummy(racial_hit_dice=0, class_levels=5), at=(3, 3), side="first")
    fight.apply(rogue, LoseLevel())
    fight.apply(other, LoseLevel(4))
    assert "evasion" not in fight.sheet(rogue)["feats"]
    for creature in (rogue, other):
        assert (fight.get(creature, HitDice).class_levels, fight.get(creature, Experience).points) == (1, 500)


@pytest.mark.rule("dr.energy-and-drain-riders")
def test_x10_fire_and_drain_get_past_damage_reduction():
    riders = Rider(Damage("4", "fire"), "energy"), Rider(DrainEnergy(), "energy", kind="su")
    victim = dummy(DamageReduction(10, "magic"), racial_hit_dice=5)
    fight, drainer, hero = duel(dummy(attacks=(sword(6, riders=riders),)), victim)
    assert sum(event.amount for event in of(act(fight, Attack(drainer, hero), 15), Damaged)) == 4
    assert (len(fight.get(hero, NegativeLevels).held), fight.sheet(hero)["hp"]) == (1, 100 - 9)


@pytest.mark.rule("regeneration.non-damage-attacks", "ability-loss.constitution-zero")
def test_x16_poison_kills_a_regenerator_at_con_zero():
    fight, troll = alone(dummy(Regeneration(5)))
    fight.force_dice(1)
    fight.apply(troll, Envenom(Poison(name="bane", dc=15, initial=(SapAbility("con", "10"),))))
    assert (fight.sheet(troll)["abilities"]["con"], conditions(fight, troll)) == (0, {"dead"})
    fight.advance(minutes=2)
    assert conditions(fight, troll) == {"dead"}


def test_f14_drain_counts_racial_hit_dice_and_its_dead_stay_dead():
    fight, giant, weakling = duel(dummy(racial_hit_dice=20, skills={"spot": 0}), dummy(racial_hit_dice=2, hp=20))
    fight.apply(giant, DrainEnergy())
    sheet = fight.sheet(giant)
    assert (conditions(fight, giant), hit_points(fight, giant)) == ({"energy drained"}, (95, 95))
    assert {*sheet["saves"].values(), sheet["skills"]["spot"], sheet["initiative"]} == {-1}
    assert swing(fight, Attack(giant, weakling)).bonus.value == -1

    fight, _, weakling = duel(dummy(), dummy(racial_hit_dice=2, hp=20))
    fight.apply(weakling, DrainEnergy(2))
    assert conditions(fight, weakling) == {"dead"}
    next_turn_of(fight, fight.current)
    fight.apply(weakling, "restoration")
    fight.heal(weakling, 20)
    assert conditions(fight, weakling) == {"dead"}
