"""The attacks, the enchantments and the changes that the game ships, against the figures of the SRD."""

import pytest
from adepts import LIBRARY, cast_on, damage_to, mage, mark, rounds_left
from arena import arena, dummy, next_turn_of, of, only, start
from duels import act, alone, conditions, duel, exact_odds, hit_points, swing, sword, wounds

from stonegaze import Attack, Cast, Encounter, EndTurn, FiveFootStep, FullAttack, Move
from stonegaze.components import Abilities, Condition, DamageReduction, SpellResistance, Weapon
from stonegaze.events import AttackRolled, DiceRolled, Displaced, SaveRolled
from stonegaze.formats.bundle import toml_asset

HIT, MADE, FAILED = 15, 20, 1
# Level, school, range, components, the first save, and whether spell resistance applies. R38 moves two of them.
FIGURES = """
ray of frost         | 0 evocation     close    vs   -    yes
ray of enfeeblement  | 1 necromancy    close    vs   -    yes
shocking grasp       | 1 evocation     touch    vs   -    yes
acid arrow           | 2 conjuration   long     vsmf -    yes
scorching ray        | 2 evocation     close    vs   -    yes
sound burst          | 2 evocation     close    vsf  -    yes
spectral hand        | 2 necromancy    personal vs   -    no
ray of exhaustion    | 3 necromancy    close    vsm  fort yes
searing light        | 3 evocation     medium   vs   -    yes
enervation           | 4 necromancy    close    vs   -    yes
ice storm            | 4 evocation     long     vsm  -    yes
phantasmal killer    | 4 illusion      medium   vs   will yes
cone of cold         | 5 evocation     personal vsm  ref  yes
shadow evocation     | 5 illusion      long     vs   -    yes
disintegrate         | 6 transmutation medium   vsm  fort yes
flesh to stone       | 6 transmutation medium   vsm  fort yes
finger of death      | 7 necromancy    close    vs   fort yes
daze                 | 0 enchantment   close    vsm  will yes
cause fear           | 1 necromancy    close    vs   -    yes
charm person         | 1 enchantment   close    vs   will yes
remove fear          | 1 abjuration    close    vs   will yes
sleep                | 1 enchantment   medium   vsm  will yes
hold person          | 2 enchantment   medium   vsf  will yes
charm monster        | 4 enchantment   close    vs   will yes
confusion            | 4 enchantment   medium   vsm  will yes
fear                 | 4 necromancy    personal vsm  will yes
dominate person      | 5 enchantment   close    vs   will yes
hold monster         | 5 enchantment   medium   vsm  will yes
power word stun      | 8 conjuration   close    v    -    yes
enlarge person       | 1 transmutation close    vsm  fort yes
reduce person        | 1 transmutation close    vsm  fort yes
magic weapon         | 1 transmutation touch    vsf  will yes
magic fang           | 1 transmutation touch    vsf  will yes
align weapon         | 2 transmutation touch    vsf  will yes
bear's endurance     | 2 transmutation touch    vsf  will yes
bull's strength      | 2 transmutation touch    vsm  will yes
cat's grace          | 2 transmutation touch    vsm  will yes
blindness            | 2 necromancy    medium   v    fort yes
bestow curse         | 3 necromancy    touch    vs   will yes
fly                  | 3 transmutation touch    vsf  will yes
haste                | 3 transmutation close    vsm  fort yes
slow                 | 3 transmutation close    vsm  will yes
dimension door       | 4 conjuration   long     v    -    no
greater invisibility | 4 illusion      touch    vs   will yes
polymorph            | 4 transmutation touch    vsm  -    no
ethereal jaunt       | 7 transmutation personal vs   -    no
crystal shard        | 1 conjuration   close    -    -    no
energy ray           | 1 evocation     close    -    -    yes
force screen         | 1 evocation     personal -    -    no
inertial armor       | 1 evocation     personal -    -    no
mind thrust          | 1 enchantment   close    -    will yes
vigor                | 1 transmutation personal -    -    no
concussion blast     | 2 evocation     medium   -    -    yes
ego whip             | 2 enchantment   medium   -    will yes
body adjustment      | 3 transmutation personal -    -    no
dispel psionics      | 3 abjuration    medium   -    -    no
energy burst         | 3 evocation     personal -    ref  yes
null psionics field  | 6 abjuration    personal -    -    no
"""
ROWS = {name.strip(): row.split() for name, row in (line.split("|") for line in FIGURES.strip().splitlines())}


@pytest.mark.parametrize("name", ROWS)
def test_a_spell_has_its_printed_figures(name):
    spell = LIBRARY.spell(name)
    letters = "".join(component[0] for component in spell.components) or "-"
    resisted = "yes" if spell.spell_resistance else "no"
    assert [str(spell.level), spell.school, spell.range, letters, spell.save or "-", resisted] == ROWS[name]


def test_the_table_has_every_spell_of_these_lists():
    files = (toml_asset(f"spells.{topic}.toml") for topic in ("attacks", "minds", "changes", "psionics"))
    assert {spell["name"] for file in files for spell in file["spell"]} == set(ROWS)


def dice_in(events):
    return [event.roll.dice for event in of(events, DiceRolled)]


@pytest.mark.parametrize(
    ("name", "level", "first", "kind", "dice"),
    [
        ("ray of frost", 20, [HIT], "humanoid", ["1d3"]),
        ("shocking grasp", 3, [HIT], "humanoid", ["3d6"]),
        ("shocking grasp", 9, [HIT], "humanoid", ["5d6"]),
        ("searing light", 7, [HIT], "humanoid", ["3d8"]),
        ("searing light", 20, [HIT], "humanoid", ["5d8"]),
        ("searing light", 7, [HIT], "undead", ["7d6"]),
        ("searing light", 20, [HIT], "undead", ["10d6"]),
        ("searing light", 7, [HIT], "construct", ["3d6"]),
        ("searing light", 20, [HIT], "construct", ["5d6"]),
        ("ice storm", 20, [], "humanoid", ["3d6", "2d6"]),
        ("cone of cold", 9, [], "humanoid", ["9d6"]),
        ("cone of cold", 20, [], "humanoid", ["15d6"]),
        ("disintegrate", 11, [HIT, FAILED], "humanoid", ["22d6"]),
        ("disintegrate", 25, [HIT, FAILED], "construct", ["40d6"]),
        ("disintegrate", 11, [HIT, MADE], "undead", ["5d6"]),
        ("finger of death", 13, [MADE], "humanoid", ["3d6+13"]),
        ("phantasmal killer", 7, [MADE], "humanoid", []),
        ("phantasmal killer", 7, [FAILED, MADE], "humanoid", ["3d6"]),
    ],
)
def test_the_dice_of_an_attack(name, level, first, kind, dice):
    _, foe, events = cast_on(mark(creature_type=kind, hp=400), name, *first, level=level)
    assert dice_in(events) == dice
    assert (damage_to(events, foe) > 0) == bool(dice)


@pytest.mark.parametrize(("name", "reach"), [("ray of frost", 9), ("searing light", 38)])
def test_range_grows_with_the_ninth_level(name, reach):
    for away in (reach, reach + 1):
        fight, caster, foe = duel(mage(name), mark(), "." * 40, at=(away, 0))
        assert (fight.refusal(Cast(caster, name, foe)) is None) == (away == reach)


@pytest.mark.parametrize(("name", "reach"), [("sound burst", 2), ("sleep", 2), ("confusion", 3), ("ice storm", 4)])
def test_the_radius_of_a_burst(name, reach):
    fight, caster, _ = duel(mage(name), mark(), at=(19, 11))
    inside, _ = (fight.spawn(mark(), at=(x, 5), side="second") for x in (5 + reach, 6 + reach))
    events = fight.do(Cast(caster, name, at=(6, 5)))
    assert {event.creature for event in events if event.rule == "d20.saves" or damage_to([event], inside)} == {inside}


@pytest.mark.parametrize(("name", "reach"), [("fear", 6), ("cone of cold", 12)])
def test_the_length_of_a_cone(name, reach):
    fight, caster, inside = duel(mage(name), mark(), at=(reach, 0))
    fight.spawn(mark(), at=(reach + 1, 0), side="second")
    assert only(fight.do(Cast(caster, name, direction=(1, 0))), SaveRolled).creature == inside


@pytest.mark.parametrize(("level", "rays"), [(3, 1), (6, 1), (7, 2), (11, 3), (20, 3)])
def test_scorching_rays(level, rays):
    _, _, events = cast_on(mark(), "scorching ray", *[HIT, 1, 1, 1, 1] * rays, level=level)
    assert (len(of(events, AttackRolled)), dice_in(events)) == (rays, ["4d6"] * rays)


@pytest.mark.parametrize(("level", "rounds"), [(3, 2), (5, 2), (6, 3), (20, 7)])
def test_an_acid_arrow_burns_for_a_round_and_another_for_every_three_levels(level, rounds):
    fight, _, events = cast_on(mark(), "acid arrow", HIT, level=level)
    caster = fight.current
    for _ in range(9):
        events += next_turn_of(fight, caster)
    assert dice_in(events) == ["2d4"] * rounds


def test_an_acid_arrow_runs_its_course_while_time_is_skipped():
    fight, _, events = cast_on(mark(), "acid arrow", HIT, level=9)
    assert dice_in(events + fight.advance(rounds=10)) == ["2d4"] * 4


@pytest.mark.parametrize(("level", "own", "left"), [(1, 18, 14), (5, 18, 12), (20, 18, 9), (20, 6, 1)])
def test_a_ray_of_enfeeblement_takes_strength_for_a_minute_a_level(level, own, left):
    fight, foe, _ = cast_on(mark(abilities=Abilities(str=own)), "ray of enfeeblement", HIT, 4, level=level)
    assert (fight.sheet(foe)["abilities"]["str"], rounds_left(fight, foe, "ray of enfeeblement")) == (
        left,
        {10 * level},
    )


def test_of_two_rays_of_enfeeblement_the_worse_counts():
    fight, foe, _ = cast_on(mark(), "ray of enfeeblement", HIT, 4, level=1)
    caster = fight.current
    next_turn_of(fight, caster)
    act(fight, Cast(caster, "ray of enfeeblement", foe), HIT, 6)
    assert fight.sheet(foe)["abilities"]["str"] == 4


@pytest.mark.parametrize(
    ("name", "dice", "condition", "rounds"),
    [
        ("ray of exhaustion", (HIT, FAILED), "exhausted", 90),
        ("ray of exhaustion", (HIT, MADE), "fatigued", 90),
        ("sound burst", (1, FAILED), "stunned", 1),
        ("flesh to stone", (FAILED,), "petrified", None),
        ("daze", (FAILED,), "dazed", 1),
        ("cause fear", (FAILED, 3), "frightened", 3),
        ("cause fear", (MADE,), "shaken", 1),
        ("charm person", (FAILED,), "charmed", 9 * 600),
        ("charm monster", (FAILED,), "charmed", 9 * 14400),
        ("dominate person", (FAILED,), "compelled", 9 * 14400),
        ("sleep", (FAILED,), "asleep", 90),
        ("hold person", (FAILED,), "paralyzed", 9),
        ("hold monster", (FAILED,), "paralyzed", 9),
        ("confusion", (FAILED,), "confused", 9),
        ("fear", (FAILED,), "panicked", 9),
        ("fear", (MADE,), "shaken", 1),
        ("blindness", (FAILED,), "blinded", None),
    ],
)
def test_a_spell_brings_its_condition_for_its_time(name, dice, condition, rounds):
    fight, foe, events = cast_on(mark(), name, *dice, at=(6, 0))
    assert only(events, SaveRolled).dc.value == 10 + int(ROWS[name][0])
    (effect,) = (effect for effect in fight.sheet(foe)["effects"] if effect["condition"] == condition)
    assert (condition in conditions(fight, foe), effect["rounds_left"]) == (True, rounds)


@pytest.mark.parametrize(
    "name",
    [
        "flesh to stone",
        "daze",
        "charm person",
        "dominate person",
        "sleep",
        "hold person",
        "confusion",
        "blindness",
        "slow",
    ],
)
def test_a_save_negates(name):
    fight, foe, _ = cast_on(mark(), name, MADE, at=(6, 0))
    assert not fight.sheet(foe)["effects"]


@pytest.mark.parametrize(("name", "dice"), [("finger of death", [FAILED]), ("phantasmal killer", [FAILED, FAILED])])
def test_a_failed_save_kills_the_living_only(name, dice):
    for kind in ("humanoid", "undead", "construct"):
        fight, foe = alone(mark(creature_type=kind))
        fight.force_dice(*dice)
        fight.apply(foe, name)
        assert ("dead" in conditions(fight, foe)) == (kind == "humanoid")


@pytest.mark.parametrize(("hp", "dead"), [(5, True), (6, False)])
def test_whoever_disintegrate_brings_to_zero_is_dead(hp, dead):
    fight, foe, _ = cast_on(mark(hp=hp), "disintegrate", HIT, MADE, 1, 1, 1, 1, 1)
    assert ("dead" in conditions(fight, foe)) == dead


def test_a_sound_burst_hurts_the_deaf_and_does_not_stun_them():
    fight, foe, events = cast_on(mark(Condition("deafened")), "sound burst", 5, FAILED, at=(6, 0))
    assert (dice_in(events), wounds(fight, foe), conditions(fight, foe)) == (["1d8"], (5, 0), {"deafened"})


@pytest.mark.parametrize("variant", ["fireball", "lightning bolt"])
@pytest.mark.parametrize(
    ("will", "reflex", "damage"), [(FAILED, FAILED, 40), (FAILED, MADE, 20), (MADE, FAILED, 8), (MADE, MADE, 4)]
)
def test_a_shadow_evocation_is_a_fifth_as_strong_for_whoever_disbelieves(variant, will, reflex, damage):
    _, foe, events = cast_on(mark(), "shadow evocation", *[4] * 10, will, reflex, level=12, at=(9, 0), variant=variant)
    assert (damage_to(events, foe), [save.dc.value for save in of(events, SaveRolled)]) == (damage, [15, 15])


@pytest.mark.parametrize(("level", "hours"), [(7, 7), (20, 15)])
def test_the_levels_of_an_enervation_fade_with_no_save(level, hours):
    fight, foe, _ = cast_on(mark(racial_hit_dice=9), "enervation", HIT, 3, level=level)
    assert fight.sheet(fight.current)["temporary_hp"] == 0
    fight.advance(hours=hours - 1, minutes=59)
    assert fight.sheet(foe)["saves"]["will"] == -3
    assert not of(fight.advance(minutes=1), SaveRolled)
    assert (conditions(fight, foe), hit_points(fight, foe)) == (set(), (100, 100))
    assert not of(fight.advance(days=2), SaveRolled)


def test_a_spectral_hand_costs_hit_points_and_carries_a_touch_at_plus_two():
    fight, caster, foe = duel(mage("spectral hand", "shocking grasp"), mark(), at=(15, 0))
    grasp = Cast(caster, "shocking grasp", foe)
    assert fight.refusal(grasp).rule == "range.spell-range"
    act(fight, Cast(caster, "spectral hand"), 3)
    next_turn_of(fight, caster)
    roll = swing(fight, grasp)
    assert (hit_points(fight, caster)[0], roll.bonus.value, roll.ranged) == (97, 2, False)
    fight.advance(minutes=9)
    assert hit_points(fight, caster) == (100, 100)


@pytest.mark.parametrize(
    ("name", "most", "condition"), [("daze", 4, "dazed"), ("cause fear", 5, "frightened"), ("sleep", 4, "asleep")]
)
def test_a_spell_for_the_weak_stops_at_its_hit_dice(name, most, condition):
    for dice in (most, most + 1):
        fight, caster, foe = duel(mage(name), mark(racial_hit_dice=dice), at=(6, 0))
        assert bool(exact_odds(fight, Cast(caster, name, foe)).chance(foe, condition)) == (dice == most)


def test_sleep_takes_the_weakest_first_and_a_wound_wakes_them():
    fight, caster, strong = duel(mage("sleep"), mark(racial_hit_dice=3), at=(6, 0))
    weak = [fight.spawn(mark(), at=(x, 1), side="second") for x in (6, 7)]
    act(fight, Cast(caster, "sleep", at=(7, 1)), FAILED, FAILED)
    fight.damage(weak[0], 1)
    assert ["asleep" in conditions(fight, each) for each in (strong, *weak)] == [False, False, True]


@pytest.mark.parametrize(
    "name", ["daze", "charm person", "hold person", "dominate person", "enlarge person", "reduce person"]
)
def test_a_spell_for_persons_refuses_a_giant(name):
    fight, caster, foe = duel(mage(name), mark(creature_type="giant"))
    assert "humanoid" in str(fight.refusal(Cast(caster, name, foe)))


def test_the_held_save_again_on_each_turn():
    fight, foe, _ = cast_on(mark(), "hold person", FAILED)
    caster = fight.current
    for die, held in ((11, True), (12, False)):
        fight.force_dice(die)
        assert only(next_turn_of(fight, caster), SaveRolled).dc.value == 12
        assert ("paralyzed" in conditions(fight, foe)) == held
    assert not of(next_turn_of(fight, caster), SaveRolled)


def test_one_freed_from_a_hold_stops_saving_against_it():
    fight, foe, _ = cast_on(mark(), "hold person", FAILED)
    fight.apply(foe, "remove paralysis")
    assert not of(next_turn_of(fight, fight.current), SaveRolled)


@pytest.mark.parametrize(("hp", "rounds"), [(50, {8}), (51, {4}), (100, {4}), (101, {2}), (150, {2}), (151, set())])
def test_a_power_word_stuns_by_hit_points(hp, rounds):
    fight, foe, _ = cast_on(mark(hp=hp), "power word stun", 2, 2, 2, 2)
    assert rounds_left(fight, foe, "power word stun") == rounds


def on_a_friend(name, friend, *rows, **options):
    """Cast at the ninth level. The friend is at (1, 0), beside a foe, and it is then the friend's turn."""
    fight = arena(*rows)
    caster = fight.spawn(mage(name), at=(0, 0), side="a")
    helped = fight.spawn(friend, at=(1, 0), side="a")
    foe = fight.spawn(options.pop("foe", mark()), at=options.pop("foe_at", (2, 0)), side="b")
    start(fight)
    assert not of(fight.do(Cast(caster, name, helped, **options)), SaveRolled)
    fight.do(EndTurn(caster))
    return fight, helped, foe


def test_remove_fear_calms_and_gives_four_against_fear():
    fight, friend, _ = on_a_friend("remove fear", dummy(Condition("shaken")))
    assert (conditions(fight, friend), rounds_left(fight, friend, "remove fear")) == (set(), {100})
    assert [only(fight.apply(friend, name), SaveRolled).bonus.value for name in ("daze", "cause fear")] == [0, 4]


@pytest.mark.parametrize(
    ("name", "ability", "hp"),
    [("bull's strength", "str", 100), ("cat's grace", "dex", 100), ("bear's endurance", "con", 110)],
)
def test_an_enhancement_adds_four_and_does_not_stack(name, ability, hp):
    fight, friend, _ = on_a_friend(name, dummy(racial_hit_dice=5))
    assert rounds_left(fight, friend, name) == {90}
    fight.apply(friend, name)
    assert (fight.sheet(friend)["abilities"][ability], hit_points(fight, friend)) == (14, (hp, hp))


@pytest.mark.parametrize(
    ("name", "figures"),
    [("enlarge person", ("Large", 10, 12, 8, 8, 0, "1d8+1")), ("reduce person", ("Small", 5, 8, 12, 12, 0, "1d4-1"))],
)
def test_a_change_of_size(name, figures):
    fight, friend, _ = on_a_friend(name, dummy(), foe_at=(9, 9))
    sheet = fight.sheet(friend)
    scores, club = sheet["abilities"], sheet["attacks"][0]
    assert (
        sheet["size"],
        sheet["reach_ft"],
        scores["str"],
        scores["dex"],
        sheet["ac"],
        club["bonus"],
        club["damage"],
    ) == figures
    assert (sheet["speed_ft"], rounds_left(fight, friend, name)) == ({"land": 30}, {90})


def test_enlarging_and_reducing_undo_each_other():
    fight, friend = alone(dummy())
    before = fight.sheet(friend)
    for first, second in (("enlarge person", "reduce person"), ("reduce person", "enlarge person")):
        fight.apply(friend, first)
        fight.apply(friend, second)
        assert fight.sheet(friend) == before


def test_haste_and_slow_undo_each_other():
    fight, friend = alone(dummy())
    before = fight.sheet(friend)
    for first, second in (("haste", "slow"), ("slow", "haste")):
        fight.force_dice(FAILED)
        fight.apply(friend, first)
        fight.apply(friend, second)
        assert fight.sheet(friend) == before


@pytest.mark.parametrize(
    ("name", "variant", "grip", "bypass", "bonus", "damage"),
    [
        ("magic weapon", None, "one-handed", "magic", 1, 9),
        ("magic weapon", None, "natural", "magic", 0, 3),
        ("magic fang", None, "natural", "magic", 1, 9),
        ("magic fang", None, "one-handed", "magic", 0, 3),
        ("align weapon", "lawful", "one-handed", "lawful", 0, 8),
        ("align weapon", "evil", "one-handed", "good", 0, 3),
        ("align weapon", "good", "natural", "good", 0, 3),
    ],
)
def test_a_spell_on_a_weapon(name, variant, grip, bypass, bonus, damage):
    armed, warded = dummy(attacks=(sword(8, grip=grip),)), mark(DamageReduction(5, bypass))
    fight, friend, foe = on_a_friend(name, armed, foe=warded, variant=variant)
    events = act(fight, Attack(friend, foe, weapon="sword"), HIT)
    assert (only(events, AttackRolled).bonus.value, damage_to(events, foe)) == (bonus, damage)


def test_magic_weapon_adds_nothing_to_a_better_enhancement():
    fight, friend, _ = on_a_friend("magic weapon", dummy(attacks=(Weapon("mace", "1d8", enhancement=2),)))
    assert [fight.sheet(friend)["attacks"][0][key] for key in ("bonus", "damage")] == [2, "1d8+2"]


def test_blindness_may_deafen_instead_and_an_unknown_variant_is_refused():
    fight, foe, _ = cast_on(mark(), "blindness", FAILED, variant="Deafened")
    assert conditions(fight, foe) == {"deafened"}
    next_turn_of(fight, caster := fight.current)
    assert "blinded, deafened" in str(fight.refusal(Cast(caster, "blindness", foe, variant="mute")))


def test_a_curse_outlasts_time_and_dispelling_until_it_is_removed():
    fight, foe, _ = cast_on(mark(abilities=Abilities(wis=5)), "bestow curse", HIT, FAILED, variant="ill luck")
    assert fight.sheet(foe)["saves"]["ref"] == -4
    for variant in ("str", "wis"):
        fight.force_dice(FAILED)
        fight.apply(foe, "bestow curse", variant=variant)
    fight.advance(days=30)
    fight.apply(foe, "greater dispel magic", caster_level=20)
    assert [fight.sheet(foe)["abilities"][ability] for ability in ("str", "wis")] == [4, 1]
    fight.apply(foe, "remove curse")
    assert (fight.sheet(foe)["abilities"]["str"], fight.sheet(foe)["saves"]["ref"]) == (10, 0)


def test_fly_gives_sixty_feet_or_forty_in_armor():
    fight, friend, _ = on_a_friend("fly", dummy())
    sheet = fight.sheet(friend)
    assert (sheet["speed_ft"]["fly"], sheet["maneuverability"], rounds_left(fight, friend, "fly")) == (60, "good", {90})
    fight.do(Move(friend, (1, 4, 4)))
    fight.give(friend, "full plate", "worn")
    assert (fight.position(friend), fight.sheet(friend)["speed_ft"]["fly"]) == ((1, 4, 4), 40)


def test_haste():
    fight, friend, foe = on_a_friend("haste", dummy(base_attack=6))
    sheet = fight.sheet(friend)
    assert (sheet["speed_ft"], sheet["ac"], sheet["flat_footed"], sheet["saves"]["ref"]) == ({"land": 60}, 11, 10, 1)
    assert sorted(roll.bonus.value for roll in of(fight.do(FullAttack(friend, foe)), AttackRolled)) == [2, 7, 7]
    assert rounds_left(fight, friend, "haste") == {9}


def test_haste_takes_one_target_for_each_level():
    fight, caster, _ = duel(mage("haste", level=2), mark())
    friends = [fight.spawn(dummy(), at=(0, y), side="first") for y in (1, 2)]
    assert fight.refusal(Cast(caster, "haste", targets=(caster, *friends))).rule == "effect.single-target-default"
    fight.do(Cast(caster, "haste", targets=tuple(friends)))
    assert [fight.sheet(each)["ac"] for each in (caster, *friends)] == [10, 11, 11]


def test_slow():
    fight, foe, _ = cast_on(dummy(), "slow", FAILED, at=(2, 0))
    caster, sheet = fight.current, fight.sheet(foe)
    assert (sheet["speed_ft"], sheet["ac"], sheet["saves"]["ref"], sheet["attacks"][0]["bonus"]) == (
        {"land": 15},
        9,
        -1,
        -1,
    )
    act(fight, Move(foe, (1, 0)))
    assert fight.refusal(Attack(foe, caster)) is not None
    next_turn_of(fight, foe)
    assert (fight.refusal(FullAttack(foe, caster)) is not None, fight.refusal(Attack(foe, caster))) == (True, None)


@pytest.mark.parametrize(("aim", "lands"), [((6, 0), {(6, 0)}), ((4, 0), {(3, 0), (5, 0)}), ((8, 0), {(7, 0)})])
def test_a_dimension_door_passes_walls_finds_room_and_ends_the_turn(aim, lands):
    fight, caster, _ = duel(mage("dimension door"), mark(), "....#....", at=(8, 0))
    fight.do(Cast(caster, "dimension door", at=aim))
    x, y = fight.position(caster)[:2]
    assert (x, y) in lands
    assert all(fight.refusal(way(caster, (x + dx, 0))) for way in (Move, FiveFootStep) for dx in (-1, 1))


def test_greater_invisibility_outlasts_an_attack():
    fight, friend, foe = on_a_friend("greater invisibility", dummy())
    fight.do(Attack(friend, foe))
    assert ("invisible" in conditions(fight, friend), rounds_left(fight, friend, "greater invisibility")) == (True, {9})


def test_an_ethereal_jaunt_lasts_a_round_a_level():
    fight, caster, _ = duel(mage("ethereal jaunt", level=13), mark())
    fight.do(Cast(caster, "ethereal jaunt"))
    assert ("ethereal" in conditions(fight, caster), rounds_left(fight, caster, "ethereal jaunt")) == (True, {13})


@pytest.mark.parametrize("name", ROWS)
def test_the_odds_of_a_spell_through_resistance_are_exact_and_its_fight_saves_and_reads(name):
    fight, caster, foe = duel(mage(name, level=11), mark(SpellResistance(18), hp=300))
    casts = [action for action in fight.legal() if isinstance(action, Cast)]
    cast = next((action for action in casts if action.target == foe), casts[0])
    exact_odds(fight, cast)
    events = act(fight, cast) + next_turn_of(fight, caster)
    assert all(fight.log(events, lang=lang) and fight.explain(events, lang=lang) for lang in ("en", "fr"))
    loaded = Encounter.loads(fight.dumps())
    assert [loaded.sheet(each) for each in (caster, foe)] == [fight.sheet(each) for each in (caster, foe)]


# The SRD's table of damage by size: a Medium weapon, then its Small and its Large form.
@pytest.mark.parametrize(
    ("medium", "small", "large"),
    [
        ("1d3", "1d2", "1d4"),
        ("1d4", "1d3", "1d6"),
        ("1d6", "1d4", "1d8"),
        ("1d8", "1d6", "2d6"),
        ("1d10", "1d8", "2d8"),
        ("1d12", "1d10", "3d6"),
        ("2d4", "1d6", "2d6"),
        ("2d6", "1d10", "3d6"),
        ("2d8", "2d6", "3d8"),
        ("2d10", "2d8", "4d8"),
        ("3d6", "2d6", "4d6"),
        ("3d8", "2d8", "4d8"),
    ],
)
def test_a_weapon_changes_size_with_its_wielder(medium, small, large):
    for spell, damage in (("reduce person", f"{small}-1"), ("enlarge person", f"{large}+1")):
        fight, friend = alone(dummy(attacks=(Weapon("blade", medium),)))
        fight.apply(friend, spell)
        assert fight.sheet(friend)["attacks"][0]["damage"] == damage


@pytest.mark.parametrize(("aim", "lands"), [((19, 5), (18, 5)), ((9, 11), (9, 10)), ((19, 11), (18, 10))])
def test_a_dimension_door_to_the_edge_of_the_map_keeps_a_big_caster_on_it(aim, lands):
    fight, caster, _ = duel(mage("dimension door", size="large"), mark(), at=(5, 0))
    assert not of(fight.do(Cast(caster, "dimension door", at=aim)), Displaced)
    assert fight.position(caster) == lands
