from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start
from msgspec.structs import replace
from readings import held

from stonegaze import Attack, Cast, Encounter
from stonegaze.components import (
    Abilities,
    CreateSpawn,
    Damage,
    DamageReduction,
    DrainEnergy,
    Gaze,
    Health,
    Immunity,
    Inflict,
    Position,
    Power,
    Rider,
    SapAbility,
    Spell,
    Weapon,
)
from stonegaze.components.drain import LoseLevel
from stonegaze.events import SaveRolled, Unaffected
from stonegaze.formats.rulebook import rule_texts
from stonegaze.systems.levels import LevelLost

FIST = Weapon("fist", "1", grip="natural")


def drainer(*traits, effect=DrainEnergy(), damage="0", riders=(), **fields):  # noqa: B008 (it is frozen)
    slam = Weapon("slam", damage, grip="natural", riders=(*riders, Rider(effect, "energy", kind="su")))
    return dummy(*traits, **{"name": "Leech", "attacks": (slam,), "creature_type": "undead", **fields})


def duel(monster, *traits, switches=(), **fields):
    fight = arena(**dict(switches))
    hero = fight.spawn(dummy(*traits, **{"racial_hit_dice": 5, **fields}), at=(1, 1), side="heroes")
    foe = fight.spawn(monster, at=(2, 1), side="monsters")
    start(fight, foe, hero)
    return fight, hero, foe


def hit(fight, attacker, target, *dice):
    if fight.current != attacker:
        next_turn_of(fight, attacker)
    fight.force_dice(*(dice or (15,)))
    return fight.do(Attack(attacker, target))


def uses(fight, caster):
    return [spell["uses"] for spell in fight.sheet(caster)["spells"]]


def prepared(name, level, count=1, kind="spell"):
    return Power(Spell(name, level, ()), 11, uses=count, kind=kind)


@pytest.mark.rule("energy-drain.delivery", "condition.energy-drained")
@pytest.mark.parametrize(("dice", "per_level", "hp"), [((15,), 5, 90), ((20, 20), 5, 90), ((15,), 0, 100)])
def test_a_hit_gives_its_listed_levels_even_when_critical(dice, per_level, hp):
    fight, hero, foe = duel(drainer(effect=DrainEnergy(2)), switches={"negative_level_hp": per_level})
    hit(fight, foe, hero, *dice)
    sheet = fight.sheet(hero)
    assert (sheet["hp"], sheet["max_hp"], sheet["saves"]["ref"]) == (hp, hp, -2)
    assert sheet["conditions"] == ["energy drained"]


def test_drain_and_fire_get_past_damage_reduction():
    burning = drainer(damage="6", riders=(Rider(Damage("4", "fire"), "energy"),))
    fight, hero, foe = duel(burning, DamageReduction(10, "magic"))
    hit(fight, foe, hero)
    assert fight.sheet(hero)["hp"] == 91


@pytest.mark.rule("energy-drain.no-drain-on-contact")
def test_punching_a_drainer_costs_nothing():
    fight, hero, foe = duel(drainer(), attacks=(FIST,))
    hit(fight, hero, foe)
    assert (fight.sheet(foe)["hp"], held(fight, hero)) == (99, [])


@pytest.mark.rule("energy-drain.roll-penalties")
def test_negative_levels_add_up_on_every_roll_but_damage():
    fight, hero, foe = duel(drainer(), racial_hit_dice=20, skills={"spot": 0})
    hit(fight, foe, hero)
    fight.apply(hero, DrainEnergy(2))
    sheet = fight.sheet(hero)
    assert {*sheet["saves"].values(), sheet["skills"]["spot"], sheet["initiative"]} == {-3}
    assert (sheet["ac"], sheet["attacks"][0]["damage"]) == (10, "1d6")
    hit(fight, hero, foe, 12)
    assert fight.sheet(foe)["hp"] == 100


@pytest.mark.rule("energy-drain.effective-level")
def test_negative_levels_lower_caster_level_and_the_dcs_that_go_by_level():
    sting = Weapon("sting", "1", grip="natural", riders=(Rider(Inflict("dazzled"), save="will", dc_ability="con"),))
    bolt = Power(Spell("bolt", 1, (Damage("1", per_level_up_to=20),)), 9, kind="su")
    fight, hero, foe = duel(dummy(), bolt, racial_hit_dice=9, attacks=(sting,))
    fight.apply(hero, DrainEnergy(2))
    next_turn_of(fight, hero)
    fight.do(Cast(hero, "bolt", foe))
    assert fight.sheet(foe)["hp"] == 93
    next_turn_of(fight, hero)
    assert only(hit(fight, hero, foe), SaveRolled).dc.value == 13


@pytest.mark.rule("energy-drain.spell-loss")
def test_the_highest_spells_go_first_and_the_victim_picks_among_equals():
    book = prepared("a", 6, 2), prepared("b", 5), prepared("c", 5), prepared("d", 4), prepared("gift", 9, kind="sp")
    fight, hero, _ = duel(drainer(), *book)
    asked = []
    fight.policies["heroes"] = lambda choice: asked.append(choice.options) or "c"
    fight.apply(hero, DrainEnergy(3))
    assert {spell["name"]: spell["uses"] for spell in fight.sheet(hero)["spells"]} == dict(a=0, b=1, c=0, d=1, gift=1)  # noqa: C408
    assert asked == [("b", "c")]


@pytest.mark.rule("energy-drain.slot-stays-lost")
def test_a_drained_spell_cannot_be_prepared_again_until_the_level_is_gone():
    fight, hero, _ = duel(drainer(), prepared("a", 3, 2))
    fight.apply(hero, DrainEnergy())
    fight.rest()
    assert uses(fight, hero) == [1]
    fight.apply(hero, "restoration")
    fight.rest()
    assert uses(fight, hero) == [2]


@pytest.mark.rule("energy-drain.lasts-24-hours")
@pytest.mark.parametrize(
    ("spell", "saves"), [("lesser restoration", 2), ("restoration", 0), ("greater restoration", 0)]
)
def test_negative_levels_last_a_day_unless_restoration_lifts_them(spell, saves):
    fight, hero, foe = duel(drainer(effect=DrainEnergy(2)))
    hit(fight, foe, hero)
    assert of(fight.advance(hours=23, minutes=59, rounds=9) + fight.apply(hero, spell), SaveRolled) == []
    assert fight.sheet(hero)["max_hp"] == 100 - 5 * saves
    assert len(of(fight.advance(rounds=1), SaveRolled)) == saves
    assert held(fight, hero) == []


@pytest.mark.rule("energy-drain.removal-save", "energy-drain.removal-outcome")
def test_the_saves_come_one_by_one_wherever_the_victim_has_gone():
    monster = drainer(effect=DrainEnergy(2), racial_hit_dice=4, class_levels=3, abilities=Abilities(cha=15))
    fight, hero, foe = duel(monster)
    hit(fight, foe, hero)
    later = arena()
    hero = later.spawn(Encounter.loads(fight.dumps()).export(hero), at=(0, 0), side="heroes")
    later.force_dice(17, 15)
    events = later.advance(days=1)
    saves = [(save.name, save.dc.value, save.bonus.value, save.success) for save in of(events, SaveRolled)]
    assert saves == [("fort", 15, -2, True), ("fort", 15, -1, False)]
    assert only(events, LevelLost).level == 4
    assert (held(later, hero), later.sheet(hero)["max_hp"]) == ([], 80)
    later.apply(hero, "restoration")
    assert later.sheet(hero)["max_hp"] == 100


def test_each_level_keeps_its_own_hour_and_dc_and_the_dead_roll_nothing():
    fight, hero, _ = duel(drainer())
    for dc in (12, 19):
        fight.apply(hero, DrainEnergy(dc=dc))
        fight.advance(hours=10)
    assert only(fight.advance(hours=4), SaveRolled).dc.value == 12
    fight.damage(hero, 200)
    assert of(fight.advance(days=1), SaveRolled) == []


@pytest.mark.rule("energy-drain.death")
@pytest.mark.parametrize(("racial", "classed"), [(2, 0), (1, 1), (0, 3), (20, 0)])
def test_as_many_negative_levels_as_hit_dice_kill_for_good(racial, classed):
    fight, hero, _ = duel(drainer(), racial_hit_dice=racial, class_levels=classed, hp=200)
    fight.apply(hero, DrainEnergy(racial + classed - 1))
    assert held(fight, hero) == ["energy drained"]
    fight.apply(hero, DrainEnergy())
    fight.apply(hero, "restoration")
    assert held(fight, hero) == ["dead"]


@pytest.mark.rule("energy-drain.death")
@pytest.mark.parametrize(("dice", "negative"), [(1, 0), (3, 2)])
def test_losing_a_level_that_it_cannot_spare_kills(dice, negative):
    fight, hero, _ = duel(drainer(), racial_hit_dice=dice)
    for _ in range(negative):
        fight.apply(hero, DrainEnergy())
    fight.apply(hero, LoseLevel())
    assert held(fight, hero) == ["dead"]


@pytest.mark.rule("energy-drain.drainer-temporary-hp")
def test_the_drainer_gains_5_a_level_for_an_hour():
    fight, hero, foe = duel(drainer(effect=DrainEnergy(2)))
    hit(fight, foe, hero)
    next_turn_of(fight, foe)
    hit(fight, foe, hero)
    fight.advance(minutes=59)
    assert fight.sheet(foe)["temporary_hp"] == 20
    fight.advance(minutes=1)
    assert fight.sheet(foe)["temporary_hp"] == 0


@pytest.mark.parametrize(("kind", "gained"), [("spell", 0), ("sp", 0), ("su", 5)])
def test_draining_by_a_spell_feeds_nobody(kind, gained):
    fight, hero, foe = duel(dummy(Power(Spell("wither", 4, (DrainEnergy(),)), kind=kind)), attacks=())
    fight.do(Cast(foe, "wither", hero))
    assert (held(fight, hero), fight.sheet(foe)["temporary_hp"]) == (["energy drained"], gained)


@pytest.mark.rule("d20.undead-traits", "d20.construct-traits")
def test_the_unliving_and_the_immune_neither_suffer_nor_feed():
    for kind, traits in (("undead", ()), ("construct", ()), ("fey", (Immunity("energy drain"),))):
        fight, hero, foe = duel(drainer(), *traits, creature_type=kind)
        assert only(hit(fight, foe, hero), Unaffected).creature == hero
        assert (held(fight, hero), fight.sheet(foe)["temporary_hp"]) == ([], 0)


@pytest.mark.rule("energy-drain.rises-as-spawn")
@pytest.mark.parametrize(
    ("monster", "name", "hp"),
    [
        (drainer(), "Wight", 26),
        (drainer(CreateSpawn(), hp=40), "Leech", 40),
        (drainer(CreateSpawn(dummy(name="Thrall", hp=9))), "Thrall", 9),
        (drainer(CreateSpawn(), effect=SapAbility("con", "10", drain=True)), "Leech", 100),
        (drainer(CreateSpawn(), effect=SapAbility("str", "10", fatal=True)), "Leech", 100),
    ],
)
def test_the_slain_rise_at_nightfall_though_their_killer_is_gone(monster, name, hp):
    fight, hero, foe = duel(monster, racial_hit_dice=1)
    fight.give(hero, "longsword", "wielded")
    fight.damage(foe, 3)
    fight.give(foe, "ring of protection +1", "worn")
    fight.apply(foe, "mage armor")
    hit(fight, foe, hero)
    fight.despawn(foe)
    fight = Encounter.loads(fight.dumps())
    fight.advance(hours=5, minutes=59)
    assert fight.creatures == [hero]
    fight.advance(minutes=1)
    (spawn,) = fight.creatures
    sheet = fight.sheet(spawn)
    assert (sheet["name"], sheet["hp"], sheet["temporary_hp"], sheet["items"]) == (name, hp, 0, [])
    assert sheet["ac"] == (15 if name == "Wight" else 10)
    assert (fight.side(spawn), fight.position(spawn)[:2]) == ("monsters", (1, 1))


@pytest.mark.parametrize(("name", "dice"), [("wight", 1), ("spectre", 2), ("wraith", 9), ("shadow", 9)])
def test_a_monster_makes_a_spawn_just_like_itself(name, dice):
    fight, hero, foe = duel(name, racial_hit_dice=dice, abilities=Abilities(str=1, con=1))
    before = fight.sheet(foe)
    hit(fight, foe, hero, 15, 2, 2)
    fight.advance(days=1)
    assert fight.sheet(max(fight.creatures)) | {key: before[key] for key in ("conditions", "effects")} == before


def test_a_spawn_rises_beside_whoever_stands_on_the_corpse():
    fight, hero, foe = duel(drainer(), hp=1, racial_hit_dice=9)
    fight.apply(hero, DrainEnergy(9))
    fight.add(foe, Position(1, 1))
    fight.advance(days=1)
    x, y = fight.position(fight.creatures[-1])[:2]
    assert (abs(x - 1) + abs(y - 1), fight.side(fight.creatures[-1])) == (1, "undead")


@pytest.mark.parametrize("monster", [drainer(CreateSpawn(), damage="200"), drainer(effect=SapAbility("con", "10"))])
def test_other_deaths_make_no_spawn(monster):
    fight, hero, foe = duel(monster)
    hit(fight, foe, hero)
    fight.advance(days=2)
    assert (fight.creatures, held(fight, hero)) == ([foe, hero], ["dead"])


def test_whoever_is_brought_back_before_night_does_not_rise():
    fight, hero, foe = duel(drainer(), racial_hit_dice=1)
    hit(fight, foe, hero)
    fight.add(hero, Health())
    fight.advance(days=2)
    assert (fight.creatures, held(fight, hero)) == ([foe, hero], [])


def test_the_odds_know_that_a_drain_can_kill():
    fight, hero, foe = duel(drainer(CreateSpawn(dummy())), racial_hit_dice=1)
    assert fight.odds(Attack(foe, hero)).chance(hero, "dead") == Fraction(11, 20)


def test_a_victim_whose_hit_points_the_drain_takes_rises_too():
    fight, hero, foe = duel(drainer(effect=DrainEnergy(3)), hp=20)
    fight.damage(hero, 15)
    hit(fight, foe, hero)
    fight.advance(days=2)
    assert [fight.sheet(creature)["name"] for creature in fight.creatures] == ["Leech", "Wight"]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_whole_course_is_told_after_a_load(lang):
    fight, hero, foe = duel(drainer(), prepared("a", 1))
    events = hit(fight, foe, hero) + fight.apply(hero, SapAbility("str", "1d4", drain=True))
    events += fight.apply(hero, SapAbility("con", "1"))
    fight = Encounter.loads(fight.dumps())
    fight.force_dice(1)
    events += fight.advance(days=1) + fight.apply(hero, "restoration")
    assert rules_in(events) <= rule_texts("en").keys()
    assert "{" not in fight.explain(events, lang=lang)


def test_a_vampire_makes_the_spawn_that_its_file_names():
    fight, hero, foe = duel("vampire", racial_hit_dice=1)
    fight.force_dice(15)
    fight.do(Attack(foe, hero, weapon="slam"))
    fight.advance(days=1)
    assert "Vampire spawn" in [fight.sheet(creature)["name"] for creature in fight.creatures]


def test_negative_levels_weaken_a_gaze_and_a_breath():
    breath = Power(Spell("breath", 0, (), save="ref"), kind="su")
    fight, hero, foe = duel(dummy(breath, Gaze(Inflict("dazzled"), "will"), name="Eye", racial_hit_dice=8))
    fight.apply(foe, DrainEnergy(2))
    assert fight.sheet(foe)["spells"][0]["dc"] == only(next_turn_of(fight, hero), SaveRolled).dc.value == 13


def test_a_spawn_fills_as_much_room_as_its_maker():
    maker = replace(drainer(CreateSpawn()), space=2)
    fight = arena()
    hero, foe = fight.spawn(dummy(), at=(1, 1), side="heroes"), fight.spawn(maker, at=(2, 1), side="monsters")
    start(fight, foe, hero)
    hit(fight, foe, hero)
    fight.despawn(foe)
    fight.advance(hours=6)
    (spawn,) = fight.creatures
    assert (spawn != hero, fight.sheet(spawn)["space_ft"]) == (True, 10)


def test_a_lifted_level_leaves_no_clock_running_for_the_next():
    fight, hero, _ = duel(drainer())
    fight.apply(hero, DrainEnergy())
    fight.advance(hours=12)
    fight.apply(hero, "restoration")
    fight.apply(hero, DrainEnergy())
    assert not of(fight.advance(hours=23), SaveRolled)
    assert len(of(fight.advance(hours=1), SaveRolled)) == 1


def test_the_wight_that_a_victim_rises_as_has_the_figures_of_the_srd():
    fight, hero, foe = duel(drainer(), racial_hit_dice=1)
    hit(fight, foe, hero)
    fight.advance(days=2)
    (wight,) = (sheet for sheet in map(fight.sheet, fight.creatures) if sheet["name"] == "Wight")
    assert wight["abilities"] == {"str": 12, "dex": 12, "con": None, "int": 11, "wis": 13, "cha": 15}
    assert (wight["max_hp"], wight["ac"], wight["saves"]) == (26, 15, {"fort": 1, "ref": 2, "will": 5})
