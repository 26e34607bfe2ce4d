from fractions import Fraction

import pytest
from adepts import knows
from arena import arena, dummy, next_turn_of, of, only, rules_in, start
from readings import hp, why

from stonegaze import Attack, Cast, CloseDoor, Ready, StonegazeError, UseItem
from stonegaze.components import (
    Abilities,
    Area,
    Damage,
    DamageReduction,
    Feat,
    Inflict,
    Invisible,
    Item,
    Kill,
    Position,
    Power,
    SeeInvisible,
    Spell,
)
from stonegaze.events import (
    AttackRolled,
    CheckRolled,
    Damaged,
    DiceRolled,
    Healed,
    OpportunityTaken,
    SaveRolled,
    SpellCast,
    SpellLost,
    Unaffected,
)


def zap(**fields):
    """A 2nd-level spell of 10 damage."""
    return Spell("zap", 2, (Damage("10"),), **fields)


def duel(*traits, gap=1, rows=(), walls=(), **fields):
    fight = arena(*rows, walls=walls)
    caster = fight.spawn(dummy(*traits, **fields), at=(0, 0), side="a")
    foe = fight.spawn(dummy(), at=(gap, 0), side="b")
    start(fight)
    return fight, caster, foe


def refused(fight, action):
    """The rule that refuses it, which `refusal` must have foretold."""
    before, foretold = fight.dumps(), fight.refusal(action)
    with pytest.raises(StonegazeError) as refusal:
        fight.do(action)
    assert (str(foretold), fight.dumps()) == (str(refusal.value), before)
    return getattr(refusal.value, "rule", None)


@pytest.mark.rule("ability.three-kinds", "ability.extraordinary", "ability.spell-like", "ability.supernatural")
def test_spells_and_spell_like_abilities_provoke_and_the_other_kinds_do_not():
    for kind, attacks in {"spell": 1, "sp": 1, "su": 0, "ex": 0}.items():
        fight, caster, foe = duel(Power(zap(), kind=kind))
        fight.force_dice(2)
        assert len(of(fight.do(Cast(caster, "zap", foe)), OpportunityTaken)) == attacks
        assert hp(fight, foe) == 90


@pytest.mark.rule("effect.from-actions", "effect.single-target-default")
def test_a_spell_takes_a_standard_action_and_a_use_and_affects_one_creature():
    fight, caster, foe = duel(Power(zap(), uses=2), gap=3)
    other = fight.spawn(dummy(), at=(2, 0), side="b")
    assert refused(fight, Cast(caster, "zap")) == "effect.single-target-default"
    assert refused(fight, Cast(caster, "zap", foe, targets=(other,))) == "effect.single-target-default"
    assert refused(fight, Cast(caster, "zip", foe)) == "effect.from-actions"
    assert refused(fight, Cast(caster, "zap", 99)) is None
    fight.do(Cast(caster, "Zap", foe))
    assert refused(fight, Cast(caster, "zap", foe)) == "d20.action-economy"
    next_turn_of(fight, caster)
    fight.do(Cast(caster, "zap", foe))
    next_turn_of(fight, caster)
    assert refused(fight, Cast(caster, "zap", foe)) == "effect.from-actions"
    assert (hp(fight, foe), hp(fight, other)) == (80, 100)


@pytest.mark.rule("range.spell-range")
@pytest.mark.parametrize(
    ("band", "level", "limit"), [(7, 9, 7), ("close", 1, 5), ("close", 5, 7), ("medium", 3, 26), ("long", 2, 96)]
)
def test_range_is_a_plain_maximum(band, level, limit):
    fight, caster, foe = duel(Power(zap(range=band, save="ref"), level, dc=12), gap=limit + 1, rows=["." * 99])
    fight.spawn(dummy(), at=(limit - 1, 0), side="a")  # a scout, since the far end is beyond the caster's notice
    assert refused(fight, Cast(caster, "zap", foe)) == "range.spell-range"
    fight.add(foe, Position(limit, 0))
    assert fight.odds(Cast(caster, "zap", foe)).damage(foe) == {0: Fraction(9, 20), 10: Fraction(11, 20)}


@pytest.mark.rule("range.spell-range")
def test_a_personal_spell_is_for_its_caster_alone():
    fight, caster, foe = duel(Power(zap(range="personal")))
    assert refused(fight, Cast(caster, "zap", foe)) == "range.spell-range"
    assert only(fight.do(Cast(caster, "zap")), Damaged).creature == caster


@pytest.mark.rule("range.spell-range")
@pytest.mark.parametrize(("size", "near", "far"), [("medium", (1, 1), (2, 0)), ("large", (3, 3), (4, 0))])
def test_a_touch_spell_has_the_casters_reach_and_must_hit_touch_ac(size, near, far):
    fight = arena()
    caster = fight.spawn(dummy(Power(zap(range="touch")), size=size), at=(0, 0), side="a")
    foe = fight.spawn(dummy(ac=20, touch=12), at=far, side="b")
    start(fight)
    assert refused(fight, Cast(caster, "zap", foe)) == "range.spell-range"
    fight.add(foe, Position(*near))
    assert fight.odds(Cast(caster, "zap", foe)).damage(foe)[10] == Fraction(9 if size == "medium" else 8, 20)


@pytest.mark.rule("line-of-effect.required")
@pytest.mark.parametrize("scene", [{"rows": [".g."]}, {"rows": ["..."], "walls": [((1, 0), (1, 1), "force")]}])
def test_a_target_in_plain_view_behind_glass_cannot_be_reached(scene):
    fight, caster, foe = duel(Power(zap()), gap=2, **scene)
    assert refused(fight, Cast(caster, "zap", foe)) == "line-of-effect.required"


@pytest.mark.rule("line-of-effect.solids-only", "line-of-effect.gap", "line-of-effect.traced-like-cover")
def test_bars_a_gap_or_one_clear_ray_between_corners_let_a_spell_through():
    for rows, at in [([".p..."], (4, 0)), ([".o..."], (4, 0)), (["....#", "..#..", "....."], (4, 1))]:
        fight, caster, foe = duel(Power(zap()), gap=3, rows=rows)
        fight.add(foe, Position(*at))
        fight.do(Cast(caster, "zap", foe))
        assert hp(fight, foe) == 90


@pytest.mark.rule("d20.total-concealment", "line-of-effect.solids-only")
def test_fog_stops_no_effect_but_a_target_must_be_seen_or_touched():
    fight, caster, foe = duel(Power(zap()), gap=2, rows=[".f.."])
    fight.spawn(dummy(), at=(3, 0), side="a")
    assert refused(fight, Cast(caster, "zap", foe)) == "d20.total-concealment"
    fight = arena("...", walls=[((1, 0), (1, 1), "fog")])
    caster = fight.spawn(dummy(Power(zap(range="touch"))), at=(0, 0), side="a")
    friend = fight.spawn(dummy(), at=(1, 0), side="a")
    start(fight)
    assert only(fight.do(Cast(caster, "zap", friend)), Damaged).amount == 10


@pytest.mark.rule("d20.save-dcs")
@pytest.mark.parametrize(
    ("power", "dc"),
    [
        ({"kind": "spell", "ability": "int"}, 10 + 2 + 4),
        ({"kind": "sp"}, 10 + 2 - 1),
        ({"kind": "su", "ability": "con"}, 10 + 3 + 2),
        ({"kind": "ex", "ability": "con"}, 10 + 3 + 2),
        ({"kind": "spell", "dc": 19}, 19),
    ],
)
def test_a_spells_dc_rests_on_its_level_and_a_breaths_on_racial_hit_dice(power, dc):
    scores = Abilities(int=18, con=14, cha=8)
    for die, left in [(dc - 1, 90), (dc, 100)]:
        fight, caster, foe = duel(
            Power(zap(save="will"), **power), gap=3, abilities=scores, racial_hit_dice=7, class_levels=4
        )
        fight.force_dice(die)
        assert only(fight.do(Cast(caster, "zap", foe)), SaveRolled).dc.value == dc
        assert hp(fight, foe) == left


def test_a_save_for_half_halves_the_damage_and_spares_the_rest():
    spell = Spell("frost", 1, (Damage("9"), Inflict("prone")), save="fort", on_save="half")
    for die, left, conditions in [(10, 91, ["prone"]), (11, 96, [])]:
        fight, _, foe = duel()
        fight.force_dice(die)
        fight.apply(foe, spell)
        assert (hp(fight, foe), fight.sheet(foe)["conditions"]) == (left, conditions)


@pytest.mark.rule("d20.concentration")
@pytest.mark.parametrize("kind", ["spell", "sp"])
def test_a_caster_who_is_hurt_needs_10_plus_damage_plus_level(kind):
    for die, left in [(12, 100), (13, 90)]:
        fight, caster, foe = duel(Power(zap(), kind=kind, uses=1), skills={"concentration": 3})
        fight.force_dice(15, 4, die)
        events = fight.do(Cast(caster, "zap", foe))
        assert (only(events, CheckRolled).dc.value, hp(fight, foe)) == (16, left)
        assert len(of(events, SpellLost)) == (left == 100)
        next_turn_of(fight, caster)
        assert refused(fight, Cast(caster, "zap", foe)) == "effect.from-actions"
        assert not of(fight.damage(caster, 5), CheckRolled)


def test_the_odds_of_a_spell_allow_for_the_blow_that_may_spoil_it():
    fight, caster, foe = duel(Power(zap(), kind="spell"))
    kept = sum(Fraction(9 - damage, 20) for damage in range(1, 7)) / 6
    kept_after_critical = sum(Fraction(max(0, 9 - a - b), 20) for a in range(1, 7) for b in range(1, 7)) / 36
    hit, critical = Fraction(11, 20), Fraction(1, 20) * Fraction(11, 20)
    expected = 1 - hit + (hit - critical) * kept + critical * kept_after_critical
    assert fight.odds(Cast(caster, "zap", foe)).damage(foe)[10] == expected


def test_a_caster_who_is_felled_casts_nothing():
    fight, caster, foe = duel(Power(zap(), kind="spell"), hp=2)
    fight.force_dice(15, 4)
    assert not of(fight.do(Cast(caster, "zap", foe)), SpellCast | CheckRolled)


@pytest.mark.rule("d20.concentration")
def test_a_readied_blow_can_spoil_a_spell_but_not_a_supernatural_ability():
    for kind, left in [("spell", 100), ("su", 90)]:
        fight, caster, foe = duel(Power(zap(), kind=kind))
        next_turn_of(fight, foe)
        fight.do(Ready(foe, Attack(foe), "casts"))
        next_turn_of(fight, caster)
        fight.force_dice(15, 4, 15, 20)
        fight.do(Cast(caster, "zap", foe, defensively=True))
        assert (hp(fight, caster), hp(fight, foe)) == (96, left)


def test_the_odds_allow_for_a_readied_area_that_may_spoil_the_spell():
    fight, caster, foe = duel(Power(zap(), kind="spell"), gap=3)
    fight.add(foe, Power(Spell("puff", 1, (Damage("3"),), range="personal", area=Area("line", 6))))
    fight.spawn(dummy(), at=(2, 0), side="a")
    next_turn_of(fight, foe)
    fight.do(Ready(foe, Cast(foe, "puff"), "casts"))
    next_turn_of(fight, caster)
    assert fight.odds(Cast(caster, "zap", foe)).damage(foe) == {0: Fraction(14, 20), 10: Fraction(6, 20)}


@pytest.mark.rule("line-of-effect.required")
def test_a_door_shut_by_a_readied_action_stops_the_spell():
    fight, caster, foe = duel(Power(zap()), gap=3, rows=["..+."])
    fight.edit_map(doors={0: True})
    next_turn_of(fight, foe)
    fight.do(Ready(foe, CloseDoor(foe, 0), "casts"))
    next_turn_of(fight, caster)
    only(fight.do(Cast(caster, "zap", foe)), SpellLost)
    assert hp(fight, foe) == 100


@pytest.mark.rule("d20.casting-defensively")
@pytest.mark.parametrize(("feats", "needed"), [((), 17), ((Feat("combat casting"),), 13)])
def test_casting_defensively_provokes_nothing_but_needs_15_plus_level(feats, needed):
    for die, left in [(needed - 1, 100), (needed, 90)]:
        fight, caster, foe = duel(Power(zap(), kind="spell"), *feats)
        fight.force_dice(die)
        assert not of(fight.do(Cast(caster, "zap", foe, defensively=True)), OpportunityTaken)
        assert hp(fight, foe) == left


@pytest.mark.parametrize(
    ("use", "provokes", "checks", "left"), [("potion", 1, 0, False), ("scroll", 1, 1, False), ("wand", 0, 0, True)]
)
def test_potions_and_scrolls_provoke_and_only_a_scroll_can_be_spoiled(use, provokes, checks, left):
    fight, user, _ = duel()
    name = f"{use} of cure light wounds"
    fight.give(user, name)
    fight.damage(user, 20)
    fight.force_dice(*[15, 4] * provokes, *[20] * checks, 6)
    events = fight.do(UseItem(user, name))
    assert (len(of(events, OpportunityTaken)), len(of(events, CheckRolled))) == (provokes, checks)
    assert only(events, Healed).amount == 7
    next_turn_of(fight, user)
    assert (fight.refusal(UseItem(user, name)) is None) == left


@pytest.mark.rule("d20.casting-defensively")
def test_a_scroll_read_defensively_is_used_up_even_if_the_spell_is_lost():
    fight, user, foe = duel()
    fight.give(user, "scroll of magic missile")
    fight.force_dice(15)
    events = fight.do(UseItem(user, "scroll of magic missile", foe, defensively=True))
    assert (only(events, CheckRolled).dc.value, of(events, OpportunityTaken | SpellCast)) == (16, [])
    next_turn_of(fight, user)
    assert fight.refusal(UseItem(user, "scroll of magic missile", foe)).reason == "no-such-item"


def test_an_empty_wand_and_a_plain_item_do_nothing():
    fight, user, foe = duel()
    fight.give(user, Item("stick", use="wand", spell=zap(), charges=1))
    fight.give(user, "dagger")
    fight.do(UseItem(user, "stick", foe))
    next_turn_of(fight, user)
    assert {refused(fight, UseItem(user, name, foe)) for name in ("stick", "dagger")} == {"effect.from-actions"}


@pytest.mark.rule("d20.action-economy")
def test_a_potion_goes_down_a_helpless_neighbours_throat_in_a_full_round():
    fight, user, _ = duel(gap=9)
    friend = fight.spawn(dummy(hp=5), at=(1, 0), side="a")
    fight.give(user, "potion of cure light wounds")
    pour = UseItem(user, "potion of cure light wounds", friend)
    assert refused(fight, pour) == "d20.action-economy"
    assert refused(fight, UseItem(user, pour.item, 0)) is None
    fight.damage(friend, 8)
    fight.add(friend, Position(2, 0))
    assert refused(fight, pour) == "range.spell-range"
    fight.add(friend, Position(1, 0))
    fight.force_dice(5)
    fight.do(pour)
    assert (hp(fight, friend), fight.view().actions_left - {"step"}) == (3, set())


def with_wand(spell, **options):
    fight, user, foe = duel(**options)
    fight.give(user, f"wand of {spell}")
    return fight, user, foe, lambda **aim: UseItem(user, f"wand of {spell}", **aim)


@pytest.mark.rule("d20.save-dcs")
@pytest.mark.parametrize(
    ("spell", "aim", "squares", "dc", "dice", "energy"),
    [
        ("burning hands", {"direction": (1, 1)}, 6, 11, 1, "fire"),
        ("fireball", {"at": (5, 5)}, 44, 14, 5, "fire"),
        ("lightning bolt", {"direction": (1, 1)}, 8, 14, 5, "electricity"),
    ],
)
def test_the_area_spells_from_a_wand(spell, aim, squares, dc, dice, energy):
    fight, _, foe, wave = with_wand(spell)
    fight.add(foe, Position(2, 2))
    assert len(fight.footprint(wave(**aim)).cells) == squares
    fight.force_dice(*[3] * dice, dc)
    events = fight.do(wave(**aim))
    save, harm = only(events, SaveRolled), only(events, Damaged)
    assert (save.name, save.dc.value, harm.amount, harm.damage_type) == ("ref", dc, 3 * dice // 2, energy)


@pytest.mark.parametrize(
    ("spell", "level", "dice"),
    [
        ("burning hands", 4, "4d4"),
        ("burning hands", 6, "5d4"),
        ("fireball", 11, "10d6"),
        ("lightning bolt", 11, "10d6"),
        ("cure light wounds", 4, "1d8+4"),
        ("cure light wounds", 6, "1d8+5"),
        ("cure moderate wounds", 11, "2d8+10"),
        ("cure serious wounds", 16, "3d8+15"),
        ("cure critical wounds", 21, "4d8+20"),
        ("cure critical wounds", None, "4d8+7"),
    ],
)
def test_dice_grow_with_caster_level_up_to_a_cap(spell, level, dice):
    fight, _, foe = duel()
    assert only(fight.apply(foe, spell, caster_level=level), DiceRolled).roll.dice == dice


@pytest.mark.parametrize(("level", "missiles"), [(1, 1), (2, 1), (3, 2), (8, 4), (9, 5), (20, 5)])
def test_magic_missile_adds_a_missile_every_two_levels(level, missiles):
    fight, _, foe = duel()
    fight.force_dice(*[2] * missiles)
    events = fight.apply(foe, "magic missile", caster_level=level)
    assert [(e.amount, e.damage_type) for e in of(events, Damaged)] == [(3, "force")] * missiles
    assert not of(events, SaveRolled | AttackRolled)


def test_missiles_are_dealt_round_their_targets():
    fight, caster, foe = duel(Power(zap(missiles=5, missile_levels=1), 5), gap=3)
    other = fight.spawn(dummy(), at=(3, 1), side="b")
    assert fight.footprint(Cast(caster, "zap", foe)) is None
    assert refused(fight, Cast(caster, "zap", targets=(foe, other) * 2)) == "effect.single-target-default"
    fight.do(Cast(caster, "zap", targets=(foe, other)))
    assert (hp(fight, foe), hp(fight, other)) == (80, 90)


@pytest.mark.parametrize(
    ("kind", "side", "dice", "change"),
    [
        ("humanoid", "a", [6], 7),
        ("humanoid", "b", [15, 10, 6], 7),
        ("humanoid", "b", [15, 11, 6], 3),
        ("undead", "b", [15, 10, 6], -7),
        ("undead", "b", [15, 11, 6], -3),
        ("undead", "b", [2], 0),
        ("undead", "a", [11, 6], -3),
        ("construct", "a", [6], 0),
    ],
)
def test_a_cure_heals_the_living_and_harms_the_undead_with_will_for_half(kind, side, dice, change):
    fight, _, _, wave = with_wand("cure light wounds", gap=9)
    patient = fight.spawn(dummy(creature_type=kind), at=(1, 0), side=side)
    fight.damage(patient, 20)
    fight.force_dice(*dice)
    fight.do(wave(target=patient))
    assert hp(fight, patient) == 80 + change


@pytest.mark.rule("aura.follows-owner")
def test_bless_gives_allies_within_6_a_bonus_to_hit_and_against_fear():
    fight, user, foe, wave = with_wand("bless")
    near, far = (fight.spawn(dummy(), at=(x, 0), side="a") for x in (6, 7))
    assert [action for action in fight.legal() if isinstance(action, UseItem)] == [wave(target=user)]
    fight.do(wave())

    def bonus(creature, *descriptors):
        return only(fight.apply(creature, zap(save="will", descriptors=descriptors)), SaveRolled).bonus.value

    assert [bonus(creature, "fear") for creature in (user, near, far, foe)] == [1, 1, 0, 0]
    assert bonus(near) == 0
    next_turn_of(fight, user)
    assert only(fight.do(Attack(user, foe)), AttackRolled).bonus.value == 1


@pytest.mark.parametrize(
    ("spell", "trait", "rounds"),
    [("bless", None, 10), ("invisibility", Invisible, 20), ("see invisibility", SeeInvisible, 100)],
)
def test_how_long_the_lasting_spells_last(spell, trait, rounds):
    fight = arena("..")
    alone = fight.spawn(dummy(), at=(0, 0), side="a")
    start(fight)
    fight.apply(alone, spell, caster_level=2 if trait is Invisible else 1)
    for _ in range(rounds):
        assert fight.get(alone, trait) if trait else fight.view().zones
        next_turn_of(fight, alone)
    assert not (fight.get(alone, trait) if trait else fight.view().zones)


@pytest.mark.rule("duration.conditional")
def test_invisibility_ends_with_a_blow_or_a_spell_that_takes_in_a_foe():
    fight, user, foe, wave = with_wand("burning hands")
    fight.give(user, "wand of cure light wounds")
    for action, stays in [
        (UseItem(user, "wand of cure light wounds"), True),
        (wave(direction=(0, 1)), True),
        (wave(direction=(1, 0)), False),
        (UseItem(user, "wand of cure light wounds", foe), False),
        (Attack(user, foe), False),
    ]:
        fight.apply(user, "invisibility")
        fight.do(action)
        assert bool(fight.get(user, Invisible)) == stays
        next_turn_of(fight, user)


def test_see_invisibility_shows_an_invisible_foe():
    fight, user, foe, wave = with_wand("see invisibility", gap=5)
    fight.apply(foe, "invisibility")
    assert fight.awareness(user, foe) != "seen"
    fight.do(wave())
    assert fight.awareness(user, foe) == "seen"


def test_the_referee_applies_single_effects_and_immunities_hold():
    fight, _, foe = duel()
    skeleton = fight.spawn(dummy(creature_type="undead"), at=(5, 5), side="b")
    only(fight.apply(skeleton, "paralyzed"), Unaffected)
    only(fight.apply(skeleton, zap(save="fort")), Unaffected)
    fight.apply(foe, Kill())
    assert (hp(fight, foe), hp(fight, skeleton)) == (-10, 100)
    for creature, what in [(None, "magic missile"), (None, "fireball"), (99, "bless"), (foe, "blees")]:
        with pytest.raises(StonegazeError):
            fight.apply(creature, what)


def test_a_helpless_foe_is_touched_without_a_roll():
    fight, caster, foe = duel(Power(zap(range="touch")))
    fight.apply(foe, "paralyzed")
    assert fight.odds(Cast(caster, "zap", foe)).damage(foe) == {10: 1}


def test_a_blow_that_does_no_damage_spoils_no_spell():
    fight, caster, foe = duel(Power(zap(), kind="spell"), DamageReduction(20))
    assert fight.odds(Cast(caster, "zap", foe)).damage(foe) == {10: 1}


@pytest.mark.rule("line-of-effect.required")
@pytest.mark.parametrize("spell", ["summon monster I", "wall of fire"])
def test_magic_is_put_on_a_square_only_along_a_line_of_effect(spell):
    for symbol, reason in [("g", "no-line-of-effect"), ("F", "no-line-of-effect"), ("p", None)]:
        fight, caster, _ = duel(knows(spell), gap=7, rows=[f"..{symbol}....."] * 3)
        aim = {"direction": (1, 0)} if spell == "wall of fire" else {}
        action = Cast(caster, spell, at=(4, 1), **aim)
        assert why(fight, action) == reason
    fight.do(action)


def test_a_spell_is_lost_to_an_antimagic_field_that_a_readied_action_raises():
    fight, caster, foe = duel(Power(zap(), uses=1, kind="spell"), gap=2)
    fight.add(foe, knows("antimagic field"))
    next_turn_of(fight, foe)
    fight.do(Ready(foe, Cast(foe, "antimagic field"), "casts"))
    next_turn_of(fight, caster)
    lost = only(fight.do(Cast(caster, "zap", foe)), SpellLost)
    assert lost.rule.startswith("antimagic.")
    assert hp(fight, foe) == 100


@pytest.mark.parametrize(("symbol", "cited"), [("p", True), (".", False), ("~", False)])
def test_a_spell_through_an_open_barrier_says_that_only_solids_stop_it(symbol, cited):
    fight, caster, foe = duel(Power(zap()), gap=2, rows=[f".{symbol}."])
    assert ("line-of-effect.solids-only" in rules_in(fight.do(Cast(caster, "zap", foe)))) == cited
    assert hp(fight, foe) == 90
