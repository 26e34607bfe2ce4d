import pytest
from arena import arena, dummy, next_turn_of, of, only, start

from stonegaze import Attack, Encounter, Listen, Move
from stonegaze.components import (
    Abilities,
    DrainEnergy,
    FavoredEnemy,
    Feat,
    HitDice,
    Incorporeal,
    Invisible,
    Modifier,
    Saves,
    SeeInvisible,
    SneakAttack,
)
from stonegaze.components.body import Experience, Level
from stonegaze.components.drain import Companion, GainLevel, LoseLevel
from stonegaze.events import DamageRolled, NoticeRolled

FOURTH = Level(
    hp=9,
    base_attack=1,
    base_saves=Saves(1, 0, 0),
    ability="wis",
    skill_ranks=(("spot", 2),),
    traits=(Feat("cleave"), SneakAttack(4)),
    replaces=(SneakAttack(3),),
)


def alone(creature):
    fight = arena()
    return fight, fight.spawn(creature, at=(1, 1), side="heroes")


def classed(level, *traits, **fields):
    return dummy(*traits, racial_hit_dice=0, class_levels=level, **fields)


@pytest.mark.rule("level-loss.hit-die", "level-loss.other-gains", "d20.experience-levels")
def test_a_level_that_is_gained_is_lost_exactly():
    fight, hero = alone(classed(3, SneakAttack(3), abilities=Abilities(con=14, wis=11), skill_ranks={"spot": 1}))
    before = fight.sheet(hero)
    fight.apply(hero, GainLevel(FOURTH))
    sheet = fight.sheet(hero)
    assert (sheet["max_hp"], sheet["base_attack"], sheet["skills"]["spot"]) == (111, 1, 4)
    assert (sheet["saves"], sheet["feats"][0]) == ({"fort": 3, "ref": 0, "will": 1}, "cleave")
    assert (fight.get(hero, Experience).points, fight.get_all(hero, SneakAttack)) == (6000, [SneakAttack(4)])
    fight = Encounter.loads(fight.dumps())
    fight.apply(hero, LoseLevel())
    assert (fight.sheet(hero), fight.get_all(hero, SneakAttack)) == (before, [SneakAttack(3)])


def test_a_creature_may_come_with_its_levels_on_record():
    fight, hero = alone(classed(4, Feat("cleave"), levels=(Level(hp=2, traits=(Feat("cleave"),)),)))
    fight.apply(hero, LoseLevel())
    assert (fight.sheet(hero)["max_hp"], fight.sheet(hero)["feats"]) == (98, [])


@pytest.mark.rule("level-loss.unknown-gains")
@pytest.mark.parametrize(("level", "dex"), [(4, 15), (5, 16)])
def test_unrecorded_gains_come_off_the_best_score_and_skills(level, dex):
    ranks = {"hide": 7, "spot": 6, "swim": 1}
    fight, hero = alone(classed(level, abilities=Abilities(str=14, dex=16), skill_ranks=ranks))
    fight.apply(hero, LoseLevel())
    assert fight.get(hero, Abilities) == Abilities(str=14, dex=dex)
    assert dict(fight.get(hero, HitDice).skill_ranks) == {"hide": 6, "spot": 5, "swim": 1}


@pytest.mark.rule("level-loss.hit-die", "level-loss.experience")
def test_a_rogue_follows_the_class_table_down_and_loses_evasion_at_the_bottom():
    fight, rogue = alone("rogue")
    table = {6: (4, 2, 5, 18000), 5: (3, 1, 4, 12500), 4: (3, 1, 4, 8000), 3: (2, 1, 3, 4500), 2: (1, 0, 3, 2000)}
    for level, row in {**table, 1: (0, 0, 2, 500)}.items():
        fight.apply(rogue, LoseLevel())
        dice, feats = fight.get(rogue, HitDice), fight.sheet(rogue)["feats"]
        assert (dice.base_attack, dice.base_saves.fort, dice.base_saves.ref, fight.get(rogue, Experience).points) == row
        assert (dice.class_levels, fight.get(rogue, SneakAttack).rogue_level) == (level, level)
        assert ("evasion" in feats, "uncanny dodge" in feats) == (level >= 2, level >= 4)


def test_several_levels_at_once_take_average_hit_points_and_leave_the_same_experience():
    fight, ogre = alone(dummy(racial_hit_dice=5, hp=50, abilities=Abilities(str=18, con=14)))
    fight.apply(ogre, LoseLevel(4))
    assert (fight.sheet(ogre)["max_hp"], fight.get(ogre, Experience).points) == (10, 500)


def test_a_wizard_loses_the_spells_of_the_level():
    fight, wizard = alone("wizard")
    fight.apply(wizard, LoseLevel(3))
    assert max(spell["level"] for spell in fight.sheet(wizard)["spells"]) == 2


@pytest.mark.parametrize(
    ("spell", "days", "level"),
    [("restoration", 13, 4), ("restoration", 14, 3), ("greater restoration", 91, 5), ("greater restoration", 92, 3)],
)
def test_restoration_gives_back_levels_that_were_drained_lately(spell, days, level):
    fight, hero = alone(classed(5))
    fight.apply(hero, LoseLevel(2))
    fight.advance(days=days)
    fight.apply(hero, spell, caster_level=13)
    assert (fight.get(hero, HitDice).class_levels, fight.sheet(hero)["max_hp"]) == (level, 20 * level)


def test_a_level_earned_anew_cannot_be_restored_as_well():
    fight, hero = alone(classed(4))
    for what in (LoseLevel(), GainLevel(FOURTH), "restoration"):
        fight.apply(hero, what)
    assert fight.get(hero, HitDice).class_levels == 4


@pytest.mark.rule("level-loss.companions")
def test_companions_drop_with_their_own_master():
    fight, druid = alone(classed(6, name="Druid"))
    hide = Modifier("ac", 2, "natural armor")
    bonds = Level(hp=4, hit_die="racial", master_level=3), Level(hp=5, hit_die="racial", traits=(hide,), master_level=6)
    wolf = fight.spawn(dummy(Companion("Druid"), hide, racial_hit_dice=4, levels=bonds), at=(2, 1), side="heroes")
    toad = fight.spawn(dummy(Companion("Druid"), racial_hit_dice=6), at=(3, 1), side="heroes")
    stray = fight.spawn(dummy(Companion("Witch"), racial_hit_dice=6), at=(4, 1), side="heroes")
    rival = fight.spawn(dummy(Companion("Druid"), racial_hit_dice=6), at=(5, 1), side="monsters")
    fight.apply(druid, LoseLevel(3))
    assert [fight.get(beast, HitDice).racial for beast in (wolf, toad, stray, rival)] == [3, 3, 6, 6]
    assert (fight.sheet(wolf)["max_hp"], fight.sheet(wolf)["ac"]) == (95, 10)


@pytest.mark.rule("d20.favored-enemy")
def test_a_ranger_hurts_and_hears_favored_enemies_better():
    for kind, subtypes, edge in (("giant", (), 4), ("humanoid", ("orc",), 2), ("giant", ("orc",), 4), ("fey", (), 0)):
        fight, ranger = alone(dummy(FavoredEnemy("giant", 4), FavoredEnemy("orc")))
        foe = fight.spawn(dummy(creature_type=kind, subtypes=subtypes), at=(2, 1), side="monsters")
        start(fight, ranger, foe)
        fight.force_dice(15, 3)
        assert only(fight.do(Attack(ranger, foe)), DamageRolled).bonus.value == edge
        assert fight.sheet(foe)["hp"] == 97 - edge
        fight.despawn(foe)
        lurker = fight.spawn(dummy(Invisible(), creature_type=kind, subtypes=subtypes), at=(5, 1), side="monsters")
        events = next_turn_of(fight, lurker) + fight.do(Move(lurker, (5, 3))) + next_turn_of(fight, ranger)
        events += fight.do(Listen(ranger))
        checks = [check for check in of(events, NoticeRolled) if check.creature == ranger]
        assert {check.bonus.value for check in checks} == {edge}


@pytest.mark.parametrize(
    ("own", "its", "edge"),
    [((), (), 4), ((), (Invisible(),), 0), ((SeeInvisible(),), (Invisible(),), 4), ((), (Incorporeal(),), 0)],
)
def test_a_favored_enemy_takes_no_extra_damage_while_unseen_or_bodiless(own, its, edge):
    fight, ranger = alone(dummy(FavoredEnemy("giant", 4), *own))
    foe = fight.spawn(dummy(*its, creature_type="giant"), at=(2, 1), side="monsters")
    start(fight, ranger, foe)
    fight.force_dice(15, 100)
    assert only(fight.do(Attack(ranger, at=(2, 1))), DamageRolled).bonus.value == edge


@pytest.mark.parametrize(
    ("level", "attack", "then"),
    [(8, 8, 7), (8, 6, 5), (5, 3, 3), (8, 4, 3), (7, 3, 3), (8, 7, 6), (8, 1, 1), (8, 0, 0)],
)
def test_a_lost_level_takes_the_last_step_of_a_progression_or_else_an_even_share(level, attack, then):
    fight, hero = alone(classed(level, base_attack=attack))
    fight.apply(hero, DrainEnergy())
    fight.force_dice(1)
    fight.advance(days=1)
    assert (fight.get(hero, HitDice).class_levels, fight.get(hero, HitDice).base_attack) == (level - 1, then)


@pytest.mark.parametrize(("rogue", "left"), [(1, []), (2, [1]), (5, [4])])
def test_a_lost_level_of_rogue_takes_its_sneak_attack_a_step_back(rogue, left):
    fight, hero = alone(classed(5, SneakAttack(rogue)))
    fight.apply(hero, DrainEnergy())
    fight.force_dice(1)
    fight.advance(days=1)
    assert [trait.rogue_level for trait in fight.get_all(hero, SneakAttack)] == left
