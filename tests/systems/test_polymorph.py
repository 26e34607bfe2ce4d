import pytest
from adepts import LIBRARY, damage_to, knows, mage, mark, rounds_left
from arena import arena, dummy, next_turn_of, start
from duels import act, conditions, duel, hit_points, swing, sword

from stonegaze import Attack, Cast, Dismiss, Encounter, Move, UseItem
from stonegaze.components import (
    Abilities,
    Duration,
    FastHealing,
    FavoredEnemy,
    GainLevel,
    Inflict,
    Level,
    LoseLevel,
    Polymorph,
    RacialDodge,
    Rend,
    Saves,
    Speed,
    Spell,
    Squeezing,
)
from stonegaze.events import AttackRolled

SCORES = Abilities(str=8, dex=12, con=12, int=18, wis=13, cha=15)


def wizard(*spells, level=9, **fields):
    bases = {"hp": 40, "base_attack": 4, "base_saves": Saves(3, 3, 6), "abilities": SCORES}
    return mage("polymorph", *spells, level=level, **{**bases, **fields})


def facing(caster, foe=None):
    return duel(caster, foe or mark(), at=(2, 0))


def changed(variant="troll", caster=None, foe=None):
    fight, caster, foe = facing(caster or wizard(), foe)
    before = fight.sheet(caster)
    fight.do(Cast(caster, "polymorph", variant=variant))
    return fight, caster, foe, before


def body(sheet):
    keys = "abilities", "ac", "size", "reach_ft", "speed_ft", "attacks", "saves", "max_hp", "skills", "senses", "form"
    return {key: sheet[key] for key in keys}


@pytest.mark.rule("polymorph.keeps-mind", "polymorph.physical-scores", "polymorph.keeps-hp-and-bases")
def test_the_body_is_the_forms_and_the_mind_and_the_training_are_its_own():
    fight, caster, _, _ = changed()
    sheet = fight.sheet(caster)
    assert sheet["abilities"] == {"str": 23, "dex": 14, "con": 23, "int": 18, "wis": 13, "cha": 15}
    assert (hit_points(fight, caster), sheet["base_attack"]) == ((40, 40), 4)
    assert sheet["saves"] == {"fort": 3 + 6, "ref": 3 + 2, "will": 6 + 1}
    assert rounds_left(fight, caster, "polymorph") == {90}


@pytest.mark.rule("polymorph.form-traits")
def test_it_gains_hide_claws_and_special_attacks_but_no_special_qualities():
    fight, caster, _, _ = changed(caster=wizard(attacks=()))
    sheet = fight.sheet(caster)
    assert (sheet["size"], sheet["reach_ft"], sheet["ac"]) == ("Large", 10, 10 - 1 + 2 + 5)
    attacks = {attack["name"]: (attack["bonus"], attack["damage"]) for attack in sheet["attacks"]}
    assert (attacks["claw"], attacks["bite"]) == ((9, "1d6+6"), (4, "1d6+3"))
    assert fight.get(caster, Rend)
    assert (sheet["regeneration"], sheet["senses"]) == (None, {})


def test_its_own_hide_and_claws_are_gone_meanwhile():
    fight, troll, _ = facing("troll")
    fight.apply(troll, "polymorph", variant="wolf")
    sheet = fight.sheet(troll)
    assert (sheet["size"], sheet["ac"], sheet["regeneration"]) == ("Medium", 14, 5)
    assert [(a["name"], a["damage"]) for a in sheet["attacks"] if a["name"] in ("claw", "bite")] == [("bite", "1d6+1")]


@pytest.mark.parametrize("variant", ["troll", "ogre", "wyvern", "wolf", "bat"])
def test_each_bundled_form_has_that_creatures_body_and_all_is_as_before_afterwards(variant):
    fight, caster, _, before = changed(variant)
    form, sheet = LIBRARY.creature(variant), fight.sheet(caster)
    assert (sheet["form"], sheet["size"].lower(), sheet["abilities"]["str"]) == (
        form.name,
        form.size,
        form.abilities.str,
    )
    assert hit_points(fight, caster) == (40, 40)
    fight.advance(minutes=9)
    assert fight.sheet(caster) == before


def test_a_second_change_replaces_the_first():
    fight, caster, _, before = changed()
    next_turn_of(fight, caster)
    fight.do(Cast(caster, "polymorph", variant="wolf"))
    assert body(fight.sheet(caster)) == body(changed("wolf")[0].sheet(caster))
    next_turn_of(fight, caster)
    fight.do(Dismiss(caster, "polymorph"))
    assert fight.sheet(caster) == before


@pytest.mark.rule("fast-healing.no-polymorph-bonus")
def test_the_change_heals_one_point_per_hit_die_whatever_the_fast_healing():
    fight, caster, _ = facing(wizard(traits=[FastHealing(5)]))
    fight.damage(caster, 20)
    fight.do(Cast(caster, "polymorph"))
    assert hit_points(fight, caster) == (29, 40)


@pytest.mark.rule("polymorph.allowed-types")
def test_the_form_is_of_a_listed_type_or_of_its_own():
    def refusal(own, other):
        fight, caster, _ = facing(wizard(creature_type=own))
        error = fight.refusal(Cast(caster, "polymorph", form=dummy(creature_type=other)))
        return error and error.rule

    assert {refusal("humanoid", kind) for kind in ("undead", "construct", "outsider", "elemental")} == {
        "polymorph.allowed-types"
    }
    assert {refusal("humanoid", "vermin"), refusal("humanoid", "dragon"), refusal("outsider", "outsider")} == {None}


@pytest.mark.rule("polymorph.hit-dice-cap")
@pytest.mark.parametrize(("level", "own", "most"), [(7, 9, 7), (9, 5, 5), (20, 20, 15)])
def test_the_form_has_no_more_hit_dice_than_the_caster_the_subject_or_fifteen(level, own, most):
    fight, caster, _ = facing(wizard(level=level, racial_hit_dice=own))
    assert fight.refusal(Cast(caster, "polymorph", form=dummy(racial_hit_dice=most))) is None
    error = fight.refusal(Cast(caster, "polymorph", form=dummy(racial_hit_dice=most + 1)))
    assert error.rule == "polymorph.hit-dice-cap"


def test_the_spell_needs_a_willing_and_living_subject():
    fight, caster, foe = duel(wizard(), mark())
    corpse = fight.spawn(mark(creature_type="undead"), at=(0, 1), side="first")
    friend = fight.spawn(mark(), at=(1, 1), side="first")
    refused = [fight.refusal(Cast(caster, "polymorph", each, variant="bat")) for each in (foe, corpse, friend)]
    assert [error is not None for error in refused] == [True, True, False]


def test_the_slain_go_back_to_their_own_shape():
    fight, caster, _, _ = changed()
    fight.damage(caster, 60)
    assert (fight.sheet(caster)["form"], fight.sheet(caster)["size"]) == (None, "Medium")
    assert "dead" in conditions(fight, caster)


@pytest.mark.rule("polymorph.equipment")
def test_gear_melds_into_a_wolf_and_stays_on_an_ogre():
    def in_form(variant):
        fight, caster, _ = facing(wizard(attacks=()))
        for item, state in (
            ("chain shirt", "worn"),
            ("longsword", "wielded"),
            ("potion of cure light wounds", "stowed"),
        ):
            fight.give(caster, item, state)
        fight.do(Cast(caster, "polymorph", variant=variant))
        next_turn_of(fight, caster)
        sheet, drink = fight.sheet(caster), fight.refusal(UseItem(caster, "potion of cure light wounds"))
        return sheet["ac"], "longsword" in [attack["name"] for attack in sheet["attacks"]], drink and drink.rule

    assert in_form("wolf") == (10 + 2 + 2, False, "polymorph.equipment")
    assert in_form("ogre") == (10 - 1 - 1 + 5 + 4, True, None)


@pytest.mark.rule("polymorph.no-disorientation")
def test_only_a_spell_disorients():
    def after(kind):
        change = Polymorph(dummy(), disorients=(Inflict("sickened", Duration(rounds=2)),))
        fight, caster, _ = facing(mage(knows(Spell("shift", 1, (change,), range="personal"), kind=kind)))
        fight.do(Cast(caster, "shift"))
        return conditions(fight, caster)

    assert [after(kind) for kind in ("spell", "su", "sp")] == [{"sickened"}, set(), set()]


@pytest.mark.rule("polymorph.type-unchanged")
@pytest.mark.parametrize(("true_type", "form", "bane"), [("humanoid", "ogre", False), ("giant", "wolf", True)])
def test_a_bane_weapon_goes_by_the_true_type(true_type, form, bane):
    fight, hero, foe = duel(mark(), mark(creature_type=true_type, racial_hit_dice=9))
    fight.give(hero, "+1 giant bane longsword", "wielded")
    fight.apply(foe, Polymorph(LIBRARY.creature(form)))
    assert fight.sheet(foe)["type"] == true_type.title()
    damage = damage_to(act(fight, Attack(hero, foe), 18, 4, 6, 6), foe)
    assert damage == (4 + 3 + 12 if bane else 4 + 1)


@pytest.mark.rule("polymorph.favored-enemy")
def test_a_ranger_loses_its_edge_against_a_changed_foe():
    fight, ranger, foe = duel(dummy(FavoredEnemy("giant", 4), attacks=(sword(5),)), mark(creature_type="giant"))
    assert damage_to(act(fight, Attack(ranger, foe), 19), foe) == 9
    fight.apply(foe, Polymorph(dummy()))
    next_turn_of(fight, ranger)
    assert damage_to(act(fight, Attack(ranger, foe), 19), foe) == 5


@pytest.mark.rule("polymorph.giant-bonus")
@pytest.mark.parametrize(
    ("true_type", "shape", "ac"), [("giant", None, 14), ("giant", "humanoid", 10), ("humanoid", "giant", 14)]
)
def test_a_dwarf_dodges_whatever_is_shaped_like_a_giant(true_type, shape, ac):
    fight, attacker, dwarf = duel(dummy(creature_type=true_type), mark(RacialDodge()))
    if shape:
        fight.apply(attacker, Polymorph(dummy(creature_type=shape)))
    assert swing(fight, Attack(attacker, dwarf)).ac.value == ac


def test_antimagic_gives_back_its_own_body_for_as_long_as_it_stays():
    fight, caster, foe = duel(wizard(), mark(speed=Speed(12)), at=(8, 0))
    before = body(fight.sheet(caster))
    fight.do(Cast(caster, "polymorph"))
    as_troll = body(fight.sheet(caster))
    fight.apply(foe, "antimagic field")
    act(fight, Move(foe, (2, 0)))
    assert body(fight.sheet(caster)) == before
    fight.do(Move(foe, (8, 0)))
    assert body(fight.sheet(caster)) == as_troll


@pytest.mark.parametrize("spell", ["polymorph", "enlarge person"])
def test_a_field_that_touches_only_the_borrowed_bulk_holds_the_change_off_until_there_is_room(spell):
    fight, caster, foe = duel(wizard("enlarge person"), mark(), at=(8, 0))
    fight.apply(caster, "mage armor")
    before = body(fight.sheet(caster))
    fight.do(Cast(caster, spell))
    fight.apply(foe, "antimagic field")
    act(fight, Move(foe, (3, 0)))
    assert body(fight.sheet(caster)) == before
    loaded = Encounter.loads(fight.dumps())
    loaded.do(Move(foe, (4, 0)))
    fight.despawn(foe)
    assert fight.sheet(caster)["size"] == loaded.sheet(caster)["size"] == "Large"


@pytest.mark.parametrize("change", [LoseLevel(), GainLevel(Level(hp=4, base_attack=1, ability="str"))])
def test_a_level_that_comes_or_goes_meanwhile_is_its_own(change):
    scholar = wizard(level=8, racial_hit_dice=0, class_levels=8)
    plain, same, _ = facing(scholar)
    plain.apply(same, change)
    fight, caster, _, _ = changed(caster=scholar)
    fight.apply(caster, change)
    assert (fight.sheet(caster)["abilities"]["str"], hit_points(fight, caster)) == (23, hit_points(plain, same))
    fight.advance(minutes=8)
    assert body(fight.sheet(caster)) == body(plain.sheet(same))


def test_a_changed_creature_is_saved_and_loaded_whole():
    fight, caster, _, before = changed("wyvern")
    loaded = Encounter.loads(fight.dumps())
    assert loaded.sheet(caster) == fight.sheet(caster)
    loaded.advance(minutes=9)
    assert loaded.sheet(caster) == before


def test_a_changed_creature_travels_and_changes_back_on_time():
    fight, caster, _, before = changed()
    elsewhere = arena()
    arrived = elsewhere.spawn(fight.export(caster), at=(3, 3), side="first")
    assert body(elsewhere.sheet(arrived)) == body(fight.sheet(caster))
    elsewhere.advance(minutes=9)
    assert body(elsewhere.sheet(arrived)) == body(before)


def test_a_spell_from_another_encounter_is_not_taken_for_a_new_one():
    fight, caster, _, _ = changed(caster=wizard("fly"))
    elsewhere = arena()
    arrived = elsewhere.spawn(fight.export(caster), at=(3, 3), side="a")
    elsewhere.spawn(mark(), at=(9, 9), side="b")
    start(elsewhere)
    elsewhere.do(Cast(arrived, "fly"))
    next_turn_of(elsewhere, arrived)
    elsewhere.do(Dismiss(arrived, "fly"))
    assert elsewhere.sheet(arrived)["form"] == "Troll"


def test_growing_beside_another_creature_overlaps_nobody():
    fight, caster, foe = duel(wizard(), mark())
    fight.do(Cast(caster, "polymorph"))
    (x, y), (other_x, other_y) = fight.position(caster)[:2], fight.position(foe)[:2]
    assert not (0 <= other_x - x < 2 and 0 <= other_y - y < 2)
    next_turn_of(fight, caster)
    assert any(isinstance(event, AttackRolled) for event in fight.do(Attack(caster, foe, weapon="claw")))


@pytest.mark.parametrize(
    ("rows", "at", "place", "size"),
    [(["....."] * 5, (4, 4), (3, 3), "Large"), (["....."], (4, 0), (4, 0), "Medium")],
)
@pytest.mark.parametrize("spell", ["polymorph", "enlarge person"])
def test_nothing_grows_over_the_edge_of_the_map(spell, rows, at, place, size):
    fight, _, subject = duel(mark(), wizard(), *rows, at=at)
    fight.apply(subject, spell)
    assert (fight.position(subject)[:2], fight.sheet(subject)["size"]) == (place, size)


def test_growing_in_a_corridor_squeezes_and_passes_no_wall():
    rows = "#######", ".......", "#######", ".......", "......."
    fight = arena(*rows)
    subject = fight.spawn(wizard(), at=(3, 1), side="a")
    fight.apply(subject, "enlarge person")
    assert fight.position(subject)[:2] == (3, 1)
    assert fight.get(subject, Squeezing)
    fight.advance(minutes=1)
    assert (fight.get(subject, Squeezing), fight.sheet(subject)["ac"]) == (None, 11)


@pytest.mark.parametrize("condition", ["stunned", "panicked"])
@pytest.mark.parametrize(("form", "kept"), [("wolf", ["dagger"]), ("troll", [])])
def test_a_melded_weapon_cannot_be_dropped(condition, form, kept):
    fight, caster, _ = facing(wizard())
    fight.give(caster, "dagger", "wielded")
    fight.do(Cast(caster, "polymorph", form=LIBRARY.creature(form)))
    fight.apply(caster, condition, rounds=1)
    assert [item["name"] for item in fight.sheet(caster)["items"]] == kept
