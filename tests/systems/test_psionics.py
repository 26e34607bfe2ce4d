import pytest
from adepts import LIBRARY, ZAP, cast_on, damage_to, knows, mage, mark, power_on_sheet, resistance_checks, rounds_left
from arena import dummy, next_turn_of, of, only
from duels import act, alone, conditions, duel, sword, wounds
from msgspec.structs import replace
from readings import sheet_of

from stonegaze import Attack, Cast, GainFocus, UseItem
from stonegaze.components import (
    Abilities,
    DrainEnergy,
    Feat,
    Item,
    LoseLevel,
    Manifester,
    Silenced,
    SpellImmunity,
    SpellResistance,
)
from stonegaze.events import CheckRolled, DiceRolled, DispelRolled, OpportunityTaken, SaveRolled, SpellLost

THRUST = "mind thrust"


def psi_like(spell, level=5, **fields):
    return knows(spell, level, "sp", psionic=True, **fields)


def psion(level, *names, traits=(), innate=False, **fields):
    powers = [knows(name, 1, "sp", psionic_class="psion") for name in names or (THRUST,)]
    return mage(*powers, level=level, traits=[Manifester("psion", level, innate), *traits], **fields)


def points(fight, creature):
    return fight.sheet(creature)["power_points"]


def dice_and_dc(events):
    return only(events, DiceRolled).roll.dice, only(events, SaveRolled).dc.value


@pytest.mark.rule("psionics.spell-like", "psionics.will-saves")
def test_a_power_needs_neither_voice_nor_body():
    fight, mind, foe = duel(mage(psi_like("hold person"), traits=[Silenced()]), mark())
    fight.apply(mind, "paralyzed")
    assert only(act(fight, Cast(mind, "hold person", foe), 1), SaveRolled).name == "will"
    assert "paralyzed" in conditions(fight, foe)


@pytest.mark.rule("psionics.innate-manifester")
def test_an_innate_manifester_has_the_points_of_its_class_and_can_use_a_dorje():
    fight, mind, foe = duel(psion(5, innate=True, abilities=Abilities(int=16)), mark())
    assert points(fight, mind) == 25 + 7
    assert dice_and_dc(act(fight, Cast(mind, THRUST, foe, points=3), 1)) == ("3d10", 10 + 1 + 3 + 1)
    assert points(fight, mind) == 29
    for each in (mind, foe):
        fight.give(each, Item("dorje", use="dorje", spell=LIBRARY.spell(THRUST), charges=5))
    next_turn_of(fight, foe)
    assert fight.refusal(UseItem(foe, "dorje", mind)).rule == "psionics.innate-manifester"
    assert dice_and_dc(act(fight, UseItem(mind, "dorje", foe), 1)) == ("1d10", 11)


@pytest.mark.rule("psionics.manifester-level")
def test_no_more_points_go_into_a_power_than_the_manifester_level():
    fight, mind, foe = duel(psion(5, THRUST, "ego whip", "dispel psionics"), mark())
    tries = [(THRUST, 5), (THRUST, 6), ("ego whip", 2), ("dispel psionics", 5), ("dispel psionics", 6)]
    refused = [fight.refusal(Cast(mind, name, foe, points=n)) is not None for name, n in tries]
    assert refused == [False, True, True, False, True]


def test_points_run_out_and_are_back_after_a_night():
    fight, mind, foe = duel(psion(1), mark())
    for left in (1, 0):
        fight.do(Cast(mind, THRUST, foe))
        assert points(fight, mind) == left
        next_turn_of(fight, mind)
    assert fight.refusal(Cast(mind, THRUST, foe)).rule == "psionics.innate-manifester"
    fight.rest(hours=7)
    assert points(fight, mind) == 0
    fight.rest()
    assert points(fight, mind) == 2


def test_a_power_above_its_level_is_not_known():
    fight, mind, foe = duel(psion(2, "ego whip"), mark())
    assert fight.refusal(Cast(mind, "ego whip", foe)).rule == "psionics.innate-manifester"


@pytest.mark.rule("psionics.psi-like-is-free", "psionics.uses-per-day")
def test_a_psi_like_ability_spends_a_use_and_no_points():
    fight, mind, foe = duel(mage(psi_like(THRUST, uses=1), traits=[Manifester("psion", 3)]), mark())
    assert fight.refusal(Cast(mind, THRUST, foe, points=2)).rule == "psionics.psi-like-is-free"
    fight.do(Cast(mind, THRUST, foe))
    next_turn_of(fight, mind)
    assert points(fight, mind) == 11
    assert fight.refusal(Cast(mind, THRUST, foe)).rule == "psionics.uses-per-day"
    fight.rest()
    assert power_on_sheet(fight, mind, THRUST)["uses"] == 1


@pytest.mark.rule("psionics.power-resistance")
def test_resistance_applies_as_it_does_to_the_power():
    resistant = mark(SpellResistance(18, psionic=True))
    fight, foe, events = cast_on(resistant, psi_like(THRUST), 12)
    assert (resistance_checks(events), wounds(fight, foe)) == ([(foe, 18, False)], (0, 0))
    fight, foe, events = cast_on(resistant, psi_like("crystal shard", 1), 15, 4)
    assert (resistance_checks(events), wounds(fight, foe)) == ([], (4, 0))


@pytest.mark.rule("psionics.transparency")
@pytest.mark.parametrize("guard", [SpellResistance(99), SpellImmunity()])
def test_spell_resistance_stops_powers_only_while_psionics_is_magic(guard):
    def damage(one):
        fight, mind, foe = duel(mage(psi_like(ZAP)), mark(guard), psionics_is_magic=one)
        return damage_to(fight.do(Cast(mind, "zap", foe)), foe)

    assert (damage(True), damage(False)) == (0, 10)


@pytest.mark.rule("psionics.action")
def test_a_power_is_a_standard_action_that_provokes():
    fight, mind, foe = duel(mage(psi_like(ZAP)), dummy())
    assert of(act(fight, Cast(mind, "zap", foe), 2), OpportunityTaken)
    assert fight.refusal(Attack(mind, foe)).rule == "d20.action-economy"


@pytest.mark.rule("psionics.concentration")
@pytest.mark.parametrize(("defensively", "dice", "dc"), [(True, (15,), 16), (False, (15, 14), 15)])
def test_a_failed_concentration_check_wastes_the_use(defensively, dice, dc):
    fight, mind, foe = duel(mage(psi_like(ZAP, uses=1)), dummy(attacks=(sword(4),)))
    events = act(fight, Cast(mind, "zap", foe, defensively=defensively), *dice)
    assert (only(events, CheckRolled).dc.value, bool(of(events, OpportunityTaken))) == (dc, not defensively)
    assert of(events, SpellLost)
    assert (power_on_sheet(fight, mind, "zap")["uses"], wounds(fight, foe)) == (0, (0, 0))


@pytest.mark.rule("psionics.manifester-level")
def test_the_manifester_level_sets_duration_and_dispel_dc():
    fight, mind, foe = duel(mage(psi_like("force screen", 3), level=7, attacks=()), mage("dispel psionics", attacks=()))
    fight.do(Cast(mind, "force screen"))
    assert rounds_left(fight, mind, "force screen") == {30}
    assert only(act(fight, Cast(foe, "dispel psionics", mind), 5), DispelRolled).dc.value == 14
    assert fight.sheet(mind)["ac"] == 10


@pytest.mark.rule("psionics.auto-augment", "psionics.save-dc")
def test_a_psi_like_ability_is_augmented_to_its_level_unless_it_is_fixed():
    for fixed, figures in ((False, ("6d10", 16)), (True, ("1d10", 14))):
        fight, mind, foe = duel(mage(psi_like(THRUST, 6, unaugmented=fixed), abilities=Abilities(cha=16)), mark())
        assert dice_and_dc(act(fight, Cast(mind, THRUST, foe), 1)) == figures


@pytest.mark.rule("psionics.notation")
def test_an_entry_reads_as_in_a_stat_block_and_a_printed_dc_stands():
    powers = psi_like(THRUST, 3, uses=3, dc=19), psi_like("ego whip", 7), psi_like("hold person", 7, uses=1)
    fight, mind, foe = duel(mage(*powers), mark())
    assert [power["entry"] for power in fight.sheet(mind)["spells"]] == [
        "mind thrust (ML 3, 3d10, DC 19*) 3/day",
        "ego whip (2d4, DC 14*) at will",
        "hold person (DC 12) 1/day",
    ]
    assert dice_and_dc(act(fight, Cast(mind, THRUST, foe), 1)) == ("3d10", 19)


def test_points_too_few_to_buy_anything_leave_a_power_unaugmented():
    fight, mind, _ = duel(mage(psi_like("ego whip", 6)), mark())
    assert power_on_sheet(fight, mind, "ego whip")["entry"] == "ego whip (1d4, DC 12) at will"


@pytest.mark.rule("psionics.starts-focused")
def test_focus_is_there_at_the_start_goes_with_a_blow_and_takes_dc_20_to_regain():
    fight, mind, foe = duel(dummy(Feat("psionic weapon"), Feat("speed of thought"), attacks=(sword(5),)), mark())
    assert fight.sheet(mind)["speed_ft"]["land"] == 40
    assert damage_to(act(fight, Attack(mind, foe), 15, 3, 4), foe) == 12
    next_turn_of(fight, mind)
    assert damage_to(act(fight, Attack(mind, foe), 15), foe) == 5
    for die, speed in ((19, 30), (20, 40)):
        next_turn_of(fight, mind)
        act(fight, GainFocus(mind), die)
        assert fight.sheet(mind)["speed_ft"]["land"] == speed


@pytest.mark.rule("psionics.feats-unaugmented-only")
@pytest.mark.parametrize("feat", ["empower", "quicken"])
def test_the_feats_work_only_on_what_is_not_augmented(feat):
    def refusal(fixed):
        fight, mind, foe = duel(mage(psi_like(THRUST, 10, empowered=3, quickened=3, unaugmented=fixed)), mark())
        return fight.refusal(Cast(mind, THRUST, foe, **{feat: True}))

    assert (refusal(False).rule, refusal(True)) == ("psionics.feats-unaugmented-only", None)


@pytest.mark.rule("psionics.empower-limit")
def test_empowering_adds_half_so_many_times_a_day():
    fight, mind, foe = duel(
        mage(psi_like(ZAP, 6, empowered=1), psi_like(replace(ZAP, name="b"), 5, empowered=1)), mark()
    )
    assert fight.refusal(Cast(mind, "b", foe, empower=True)).rule == "psionics.empower-limit"
    assert damage_to(fight.do(Cast(mind, "zap", foe, empower=True)), foe) == 15
    next_turn_of(fight, mind)
    assert fight.refusal(Cast(mind, "zap", foe, empower=True)).rule == "psionics.empower-limit"
    assert damage_to(fight.do(Cast(mind, "zap", foe)), foe) == 10


def test_an_empowered_acid_arrow_stays_empowered():
    fight, mind, foe = duel(mage(psi_like("acid arrow", 8, empowered=1)), mark())
    assert damage_to(act(fight, Cast(mind, "acid arrow", foe, empower=True), 15, 4, 4), foe) == 12
    fight.force_dice(4, 4)
    assert damage_to(next_turn_of(fight, mind), foe) == 12


@pytest.mark.rule("psionics.quicken-limit")
def test_quickening_is_free_does_not_provoke_and_comes_once_a_round():
    powers = psi_like(ZAP, 10, quickened=3), psi_like(replace(ZAP, name="b"), 9, quickened=3)
    fight, mind, foe = duel(mage(*powers), dummy())
    assert fight.refusal(Cast(mind, "b", foe, quicken=True)).rule == "psionics.quicken-limit"
    events = fight.do(Cast(mind, "zap", foe, quicken=True))
    assert (damage_to(events, foe), of(events, OpportunityTaken)) == (10, [])
    assert fight.refusal(Cast(mind, "zap", foe, quicken=True)).rule == "d20.action-economy"
    assert fight.refusal(Cast(mind, "zap", foe)) is None


@pytest.mark.rule("psionics.legacy-label", "psionics.spell-as-power")
def test_a_spell_labelled_psionic_works_as_the_spell_and_counts_as_psionic():
    resistant = mark(SpellResistance(12, psionic=True))
    fight, mind, foe = duel(mage(psi_like("charm monster", 8)), resistant, psionics_is_magic=False)
    events = act(fight, Cast(mind, "charm monster", foe), 4, 13)
    assert (resistance_checks(events), only(events, SaveRolled).dc.value) == ([(foe, 12, True)], 14)
    assert "charmed" in conditions(fight, foe)


@pytest.mark.rule("energy-drain.psionic-loss", "energy-drain.psionic-recovery")
@pytest.mark.parametrize(("lost", "kept"), [("ego whip", "concussion blast"), ("concussion blast", "ego whip")])
def test_a_negative_level_locks_a_highest_power_and_its_points_until_it_is_lifted(lost, kept):
    fight, mind, foe = duel(psion(4, THRUST, "ego whip", "concussion blast"), mark())
    fight.policies["first"] = lambda choice: lost if lost in choice.options else choice.default
    fight.apply(mind, DrainEnergy())
    assert points(fight, mind) == 17 - 3
    assert fight.refusal(Cast(mind, lost, foe)).rule == "energy-drain.psionic-loss"
    assert fight.refusal(Cast(mind, kept, foe)) is None
    fight.apply(mind, "restoration")
    assert (points(fight, mind), fight.refusal(Cast(mind, lost, foe))) == (17, None)


@pytest.mark.rule("energy-drain.psionic-recovery")
def test_a_power_that_needed_the_lost_level_does_not_come_back():
    fight, mind, foe = duel(psion(3, THRUST, "ego whip", racial_hit_dice=0, class_levels=3), mark())
    fight.apply(mind, DrainEnergy(dc=15))
    fight.force_dice(1)
    fight.advance(days=1)
    assert points(fight, mind) == 6
    assert "ego whip" in str(fight.refusal(Cast(mind, "ego whip", foe)))


def test_a_lost_level_leaves_innate_powers_alone():
    fight, mind = alone(psion(3, innate=True, class_levels=2))
    fight.apply(mind, LoseLevel())
    assert points(fight, mind) == 11


def manifested(name, spent, *dice, on_itself=False, **options):
    fight, mind, foe = duel(psion(11, name), mark())
    return fight, mind, foe, act(fight, Cast(mind, name, None if on_itself else foe, points=spent, **options), *dice)


@pytest.mark.parametrize(
    ("name", "spent", "first", "dice", "dc"),
    [
        ("crystal shard", 4, [15], "4d6", None),
        ("energy ray", 3, [15], "3d6+3", None),
        (THRUST, 4, [1], "4d10", 12),
        ("concussion blast", 3, [], "1d6", None),
        ("concussion blast", 8, [], "3d6", None),
        ("energy burst", 5, [], "5d6+5", 13),
        ("energy burst", 8, [], "8d6+8", 14),
    ],
)
def test_points_buy_dice(name, spent, first, dice, dc):
    fight, mind, foe, events = manifested(name, spent, *first, on_itself=name == "energy burst")
    assert only(events, DiceRolled).roll.dice == dice
    assert [save.dc.value for save in of(events, SaveRolled)] == ([dc] if dc else [])
    assert (points(fight, mind), damage_to(events, mind)) == (106 - spent, 0)
    assert damage_to(events, foe) > 0


@pytest.mark.parametrize(
    ("spent", "dice", "dc", "cha", "left"),
    [
        (3, (1, 4), 12, 6, {"dazed"}),
        (3, (20, 1), 12, 9, set()),
        (6, (20, 4), 12, 8, set()),
        (7, (20, 4, 3), 14, 7, set()),
    ],
)
def test_ego_whip(spent, dice, dc, cha, left):
    fight, _, foe, events = manifested("ego whip", spent, *dice)
    assert (only(events, SaveRolled).dc.value, fight.sheet(foe)["abilities"]["cha"]) == (dc, cha)
    assert conditions(fight, foe) - {"ability damaged"} == left


@pytest.mark.parametrize(
    ("name", "spent", "ac", "rounds"),
    [
        ("force screen", 4, 14, 110),
        ("force screen", 9, 16, 110),
        ("inertial armor", 1, 14, 6600),
        ("inertial armor", 7, 17, 6600),
    ],
)
def test_points_buy_armor(name, spent, ac, rounds):
    fight, mind, _, _ = manifested(name, spent, on_itself=True)
    assert (fight.sheet(mind)["ac"], fight.sheet(mind)["touch"], rounds_left(fight, mind, name)) == (ac, 10, {rounds})


def test_vigor_replaces_what_an_earlier_one_left():
    fight, mind, _, _ = manifested("vigor", 3, on_itself=True)
    assert fight.sheet(mind)["temporary_hp"] == 15
    next_turn_of(fight, mind)
    fight.do(Cast(mind, "vigor", points=2))
    assert fight.sheet(mind)["temporary_hp"] == 10


def test_body_adjustment_heals_a_d12_for_every_two_more_points():
    fight, mind, _ = duel(psion(9, "body adjustment"), mark())
    fight.damage(mind, 40)
    act(fight, Cast(mind, "body adjustment", points=9), 12, 1, 7)
    assert wounds(fight, mind) == (20, 0)


def test_an_energy_ray_is_of_the_energy_chosen():
    for variant, damage in (("fire", 0), ("cold", 7)):
        fight, foe, _ = cast_on(mark(subtypes=("fire",)), psi_like("energy ray", 1), 15, 4, variant=variant)
        assert wounds(fight, foe) == (damage, 0)


@pytest.mark.parametrize(
    ("psionic_class", "points"),
    [
        ("psion", "2 6 11 17 25 35 46 58 72 88 106 126 147 170 195 221 250 280 311 343"),
        ("psychic warrior", "0 1 3 5 7 11 15 19 23 27 35 43 51 59 67 79 91 103 115 127"),
    ],
)
def test_the_reserve_at_each_level_is_that_of_the_srds_table(psionic_class, points):
    sheets = (sheet_of(dummy(Manifester(psionic_class, level))) for level in range(1, 21))
    assert " ".join(str(sheet["power_points"]) for sheet in sheets) == points
