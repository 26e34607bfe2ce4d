from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in
from readings import refused_under

from stonegaze import AimGaze, Attack, EndTurn, Move, SwitchGaze, defer
from stonegaze.components import (
    Abilities,
    Concealed,
    Condition,
    Damage,
    Eyes,
    Gaze,
    Inflict,
    Invisible,
    Kill,
    Rider,
    Saves,
    SeeInvisible,
    SpellWard,
    Veil,
    Weapon,
)
from stonegaze.events import (
    AttackRolled,
    EyesChanged,
    GazeDodged,
    GazeHarmless,
    GazeMet,
    OpportunityTaken,
    SaveRolled,
    Unaffected,
)

HALF = Fraction(1, 2)
STONE = Gaze()
HARMLESS = Gaze(Damage("1"))


def gorgon(*traits, **fields):
    """Its gaze has DC 15."""
    return dummy(*traits, **{"name": "Gorgon", "racial_hit_dice": 6, "abilities": Abilities(cha=15), **fields})


def face_off(*rows, gazer=None, at=(1, 0), side="heroes", viewer=(), **options):
    """The gazer's turn, with next to act a viewer at Fortitude +4, which fails half its saves."""
    fight = arena(*rows, **options)
    first = fight.spawn(gazer or gorgon(STONE), at=(0, 0), side="monsters")
    second = fight.spawn(dummy(**{"saves": Saves(fort=4), **dict(viewer)}), at=at, side=side)
    fight.start(order=[first, second])
    return fight, first, second


def risk(fight, viewer):
    return fight.odds(EndTurn(fight.current)).chance(viewer, "petrified")


def excuse(fight, viewer):
    """The rule that spares the viewer any roll as its turn starts."""
    assert risk(fight, viewer) == 0
    events = next_turn_of(fight, viewer)
    assert not of(events, SaveRolled) + of(events, GazeDodged)
    return only(events, GazeHarmless).rule


@pytest.mark.rule("gaze.start-of-turn", "gaze.save-negates", "gaze.effects")
def test_a_save_holds_for_one_turn_only_and_costs_the_gazer_nothing():
    fight, gazer, hero = face_off()
    fight.force_dice(11)
    assert only(next_turn_of(fight, hero), SaveRolled).success
    assert not of(next_turn_of(fight, gazer), SaveRolled)
    assert "petrified" not in fight.sheet(hero)["conditions"]
    assert fight.refusal(AimGaze(gazer, hero)) is None
    fight.force_dice(10)
    fight.do(EndTurn(gazer))
    assert "petrified" in fight.sheet(hero)["conditions"]


@pytest.mark.rule("gaze.save-dc")
@pytest.mark.parametrize(
    ("gaze", "fields", "dc"),
    [
        (STONE, {}, 15),
        (STONE, {"racial_hit_dice": 7, "class_levels": 8}, 15),
        (STONE, {"racial_hit_dice": 8, "abilities": Abilities(cha=7)}, 12),
        (Gaze(dc=21), {}, 21),
    ],
)
def test_the_dc_is_ten_plus_half_the_racial_hit_dice_plus_charisma(gaze, fields, dc):
    fight, gazer, _ = face_off(gazer=gorgon(gaze, **fields))
    assert only(fight.do(EndTurn(gazer)), SaveRolled).dc.value == dc


@pytest.mark.rule("gaze.effects")
def test_a_gaze_has_its_own_save_and_payload():
    fight, gazer, hero = face_off(gazer=gorgon(Gaze(Kill(), "will")))
    assert fight.odds(EndTurn(gazer)).chance(hero, "dead") == Fraction(14, 20)
    fight.force_dice(14)
    assert only(fight.do(EndTurn(gazer)), SaveRolled).name == "will"
    assert "dead" in fight.sheet(hero)["conditions"]


@pytest.mark.rule("gaze.range")
@pytest.mark.parametrize(
    ("gaze", "inside", "outside"), [(STONE, (6, 0), (7, 0)), (STONE, (4, 4), (5, 5)), (Gaze(range=2), (2, 0), (3, 0))]
)
def test_a_gaze_reaches_six_squares_unless_it_lists_another_range(gaze, inside, outside):
    fight, gazer, hero = face_off(gazer=gorgon(gaze), at=inside)
    assert risk(fight, hero) == fight.odds(AimGaze(gazer, hero)).chance(hero, "petrified") == HALF
    fight, gazer, hero = face_off(gazer=gorgon(gaze), at=outside)
    assert refused_under(fight, AimGaze(gazer, hero)) == excuse(fight, hero) == "gaze.range"


def test_walking_into_range_brings_no_save_until_the_next_turn():
    fight, _, hero = face_off(at=(8, 0))
    next_turn_of(fight, hero)
    assert not of(fight.do(Move(hero, to=(3, 0))), SaveRolled)
    assert len(of(next_turn_of(fight, hero), SaveRolled)) == 1


@pytest.mark.parametrize("between", "gFpo")
def test_sight_is_enough_whatever_stands_between(between):
    fight, gazer, hero = face_off(f"..{between}..", at=(4, 0))
    assert risk(fight, hero) == fight.odds(AimGaze(gazer, hero)).chance(hero, "petrified") == HALF


@pytest.mark.rule("gaze.must-see-gazer")
@pytest.mark.parametrize("between", "#f")
def test_a_wall_or_fog_between_stops_a_gaze(between):
    fight, _, hero = face_off(f"..{between}..", at=(4, 0))
    assert excuse(fight, hero) == "gaze.must-see-gazer"


@pytest.mark.rule("gaze.must-see-gazer")
@pytest.mark.parametrize("condition", ["blinded", "asleep", "unconscious"])
def test_the_blind_and_the_senseless_are_never_exposed(condition):
    fight, gazer, hero = face_off(gaze_total_concealment="fifty-percent")
    fight.apply(hero, condition)
    assert risk(fight, hero) == 0
    assert "gaze.must-see-gazer" in rules_in(fight.do(EndTurn(gazer)))


@pytest.mark.rule("gaze.averted-eyes")
@pytest.mark.parametrize(("roll", "saves"), [(50, 0), (51, 1)])
def test_averted_eyes_spare_half_the_saves(roll, saves):
    fight, gazer, hero = face_off(at=(3, 0))
    fight.add(hero, Eyes("averted"))
    assert risk(fight, hero) == Fraction(1, 4)
    fight.force_dice(roll, 20)
    assert len(of(fight.do(EndTurn(gazer)), SaveRolled)) == saves


@pytest.mark.rule("gaze.eyes-shut", "gaze.image-is-harmless")
def test_whoever_does_not_look_at_the_gazer_itself_never_saves():
    rules = {"shut": "gaze.eyes-shut", "back-turned": "gaze.eyes-shut", "image-only": "gaze.image-is-harmless"}
    for stance, rule in rules.items():
        fight, gazer, hero = face_off()
        fight.add(hero, Eyes(stance))
        assert not of(fight.do(AimGaze(gazer, hero)), SaveRolled)
        assert excuse(fight, hero) == rule


@pytest.mark.rule("gaze.averted-concealment", "gaze.eyes-shut-concealment")
def test_looking_away_conceals_the_gazer_and_only_shut_eyes_conceal_the_rest():
    chances = {"open": [0, 0], "averted": [20, 0], "back-turned": [50, 0], "image-only": [50, 0], "shut": [50, 50]}
    for stance, expected in chances.items():
        fight, gazer, hero = face_off(gazer=gorgon(HARMLESS))
        other = fight.spawn(dummy(), at=(2, 0), side="monsters")
        fight.add(hero, Eyes(stance))
        found = []
        for foe in (gazer, other):
            next_turn_of(fight, hero)
            found.append(only(fight.do(Attack(hero, foe)), AttackRolled).miss_chance)
        assert found == expected, stance


@pytest.mark.rule("gaze.eyes-shut", "condition.blinded")
def test_a_turned_back_costs_dexterity_against_the_gazer_and_shut_eyes_blind():
    for stance, expected in {"averted": [13, 13], "back-turned": [10, 13], "shut": [8, 8]}.items():
        fight, gazer, hero = face_off(gazer=gorgon(HARMLESS), viewer={"abilities": Abilities(dex=16)})
        other = fight.spawn(dummy(), at=(2, 0), side="monsters")
        next_turn_of(fight, hero)
        fight.add(hero, Eyes(stance))
        found = []
        for foe in (gazer, other):
            next_turn_of(fight, foe)
            found.append(only(fight.do(Attack(foe, hero)), AttackRolled).ac.value)
        assert found == expected, stance


@pytest.mark.parametrize(
    ("stance", "first_only", "both"),
    [("averted", Fraction(5, 8), Fraction(7, 16)), ("back-turned", HALF, 0), ("shut", 0, 0)],
)
def test_stances_and_their_rolls_go_gazer_by_gazer_but_shut_eyes_hold_for_all(stance, first_only, both):
    fight = arena()
    first, second = (fight.spawn(gorgon(STONE), at=(0, y), side="monsters") for y in (0, 1))
    hero = fight.spawn(dummy(saves=Saves(fort=4)), at=(2, 0), side="heroes")
    fight.start(order=[first, hero, second])
    fight.add(hero, Eyes(stance, toward=(first,)))
    assert risk(fight, hero) == first_only
    fight.add(hero, Eyes(stance))
    assert risk(fight, hero) == both


@pytest.mark.rule("gaze.active-gaze", "gaze.two-saves-a-round")
@pytest.mark.parametrize(("stance", "either"), [("open", Fraction(3, 4)), ("averted", Fraction(7, 16)), ("shut", 0)])
def test_an_aimed_gaze_is_a_second_exposure_in_the_round(stance, either):
    fight, gazer, hero = face_off()
    fight.add(hero, Eyes(stance))
    aimed = fight.odds(AimGaze(gazer, hero)).chance(hero, "petrified")
    fight.force_dice(*{"open": [20], "averted": [1], "shut": [1]}[stance])
    fight.do(AimGaze(gazer, hero))
    assert 1 - (1 - aimed) * (1 - risk(fight, hero)) == either


@pytest.mark.rule("gaze.active-gaze", "gaze.supernatural")
def test_aiming_takes_the_standard_action_and_provokes_nothing():
    fight, gazer, hero = face_off(gazer=gorgon(HARMLESS))
    next_turn_of(fight, gazer)
    events = fight.do(AimGaze(gazer, hero))
    assert only(events, SaveRolled).creature == hero
    assert not of(events, OpportunityTaken)
    assert (
        refused_under(fight, AimGaze(gazer, hero)) == refused_under(fight, Attack(gazer, hero)) == "d20.action-economy"
    )
    assert fight.refusal(Move(gazer, to=(0, 1))) is None


@pytest.mark.parametrize(("die", "saves"), [(1, 1), (19, 0)])
def test_aiming_a_spells_gaze_provokes_and_a_stunning_blow_spoils_it(die, saves):
    sap = Weapon("sap", "1", riders=(Rider(Inflict("stunned")),))
    fight, gazer, hero = face_off(gazer=gorgon(Gaze(Damage("1"), kind="spell")), viewer={"attacks": (sap,)})
    next_turn_of(fight, gazer)
    fight.force_dice(die)
    events = fight.do(AimGaze(gazer, hero))
    assert only(events, OpportunityTaken).attacker == hero
    assert len(of(events, SaveRolled)) == saves
    assert "gaze.supernatural" not in rules_in(events)


def test_a_gaze_is_aimed_only_by_a_gazer_at_another_creature_that_it_knows_of():
    fight, gazer, hero = face_off(gazer=gorgon(HARMLESS))
    lurker = fight.spawn(dummy(Invisible()), at=(0, 1), side="heroes")
    assert [action for action in fight.legal() if isinstance(action, AimGaze)] == [AimGaze(gazer, hero)]
    assert {refused_under(fight, AimGaze(gazer, target)) for target in (gazer, lurker, 99)} == {"gaze.active-gaze"}
    next_turn_of(fight, hero)
    assert refused_under(fight, AimGaze(hero, gazer)) == "gaze.active-gaze"
    assert refused_under(fight, SwitchGaze(hero, False)) == "gaze.suppress-at-will"


def test_of_two_gazes_both_are_met_and_the_newest_that_reaches_is_aimed():
    fight, _, hero = face_off(gazer=gorgon(STONE, Gaze(range=2)))
    assert risk(fight, hero) == Fraction(3, 4)
    fight, gazer, hero = face_off(gazer=gorgon(STONE, Gaze(Kill(), range=2)))
    assert fight.odds(AimGaze(gazer, hero)).chance(hero, "dead") == HALF
    fight, gazer, hero = face_off(gazer=gorgon(STONE, Gaze(Kill(), range=2)), at=(4, 0))
    assert fight.odds(AimGaze(gazer, hero)).chance(hero, "petrified") == HALF


@pytest.mark.rule("gaze.averted-eyes")
@pytest.mark.parametrize(
    ("switch", "roll", "aimed"),
    [("per-exposure", 50, Fraction(1, 4)), ("per-round", 50, 0), ("per-round", 51, HALF)],
)
def test_a_switch_keeps_the_averting_roll_until_the_viewers_next_turn(switch, roll, aimed):
    fight, gazer, hero = face_off(gaze_avoid_roll=switch)
    fight.add(hero, Eyes("averted"))
    fight.force_dice(roll, 20)
    next_turn_of(fight, gazer)
    assert fight.odds(AimGaze(gazer, hero)).chance(hero, "petrified") == aimed
    assert risk(fight, hero) == Fraction(1, 4)


@pytest.mark.rule("gaze.own-immunity")
def test_a_gazer_never_meets_its_own_gaze():
    fight, gazer, hero = face_off(gazer=gorgon(Gaze(Damage("1"), spares_kin=False)))
    next_turn_of(fight, hero)
    assert excuse(fight, gazer) == "gaze.own-immunity"


@pytest.mark.rule("gaze.kin-immunity")
def test_kin_are_immune_unless_the_gaze_or_the_ruleset_says_otherwise():
    kin = {"species": "gorgon"}
    fight, _, cousin = face_off(viewer=kin)
    assert excuse(fight, cousin) == "gaze.kin-immunity"
    for options in ({"gazer": gorgon(Gaze(spares_kin=False))}, {"gaze_kin_immunity": False}):
        fight, _, cousin = face_off(viewer=kin, **options)
        assert risk(fight, cousin) == HALF


def test_the_undead_ignore_a_fortitude_gaze():
    fight, _, skeleton = face_off(viewer={"creature_type": "undead"})
    assert excuse(fight, skeleton) == "d20.nonliving"


@pytest.mark.rule("gaze.allies-avert")
def test_allies_count_as_averting_and_gain_nothing_more_by_doing_so():
    fight, gazer, ally = face_off(side="monsters")
    for stance, chance in (("averted", Fraction(1, 4)), ("shut", 0), ("open", Fraction(1, 4))):
        fight.add(ally, Eyes(stance))
        assert risk(fight, ally) == chance
    assert only(fight.do(EndTurn(gazer)), GazeDodged).chance == 50


@pytest.mark.rule("gaze.veil", "gaze.invisible-gazer")
def test_a_veiled_or_invisible_gazer_has_no_gaze_even_for_one_who_sees_it():
    for trait, rule in ((Veil(), "gaze.veil"), (Invisible(), "gaze.invisible-gazer")):
        fight, gazer, hero = face_off(gazer=gorgon(STONE, trait))
        fight.add(hero, SeeInvisible())
        assert refused_under(fight, AimGaze(gazer, hero)) == excuse(fight, hero) == rule
        next_turn_of(fight, gazer)
        fight.remove(gazer, trait)
        assert risk(fight, hero) == HALF


@pytest.mark.parametrize(
    ("state", "chance"),
    [
        *((Condition(name), HALF) for name in ("paralyzed", "stunned", "dazed", "blinded")),
        *((Condition(name), 0) for name in ("asleep", "unconscious", "petrified")),
        (Eyes("shut"), 0),
        (Eyes("averted"), HALF),
        (Concealed(), HALF),
    ],
    ids=repr,
)
def test_a_gaze_works_for_as_long_as_the_gazer_is_awake_with_open_eyes(state, chance):
    fight = arena()
    gazer = fight.spawn(gorgon(STONE), at=(0, 0), side="monsters")
    hero, friend = (fight.spawn(dummy(saves=Saves(fort=4)), at=(x, 0), side="heroes") for x in (1, 19))
    fight.start(order=[friend, hero, gazer])
    fight.add(gazer, state)
    assert risk(fight, hero) == chance
    fight.damage(gazer, 200)
    assert risk(fight, hero) == 0


@pytest.mark.rule("gaze.suppress-at-will")
def test_an_intelligent_gazer_switches_its_gaze_as_a_free_action():
    fight, gazer, hero = face_off(gazer=gorgon(STONE, abilities=Abilities(int=3, cha=15)))
    fight.do(Attack(gazer, hero))
    fight.do(Move(gazer, to=(0, 1)))
    assert SwitchGaze(gazer, False) in fight.legal()
    fight.do(SwitchGaze(gazer, False))
    assert excuse(fight, hero) == "gaze.suppress-at-will"
    next_turn_of(fight, gazer)
    assert refused_under(fight, AimGaze(gazer, hero)) == "gaze.suppress-at-will"
    fight.do(SwitchGaze(gazer, True))
    assert risk(fight, hero) == HALF


@pytest.mark.rule("gaze.suppress-at-will")
@pytest.mark.parametrize(("gaze", "wits"), [(STONE, 2), (STONE, None), (Gaze(controllable=False), 18)])
def test_a_beast_or_an_uncontrollable_gaze_cannot_be_switched_off(gaze, wits):
    fight, gazer, _ = face_off(gazer=gorgon(gaze, abilities=Abilities(int=wits)))
    assert refused_under(fight, SwitchGaze(gazer, False)) == "gaze.suppress-at-will"


@pytest.mark.parametrize(
    ("row", "x", "stance", "switch", "saves"),
    [
        ("fffff", 1, "open", "blocks", Fraction(4, 5)),
        ("fffff", 1, "averted", "blocks", Fraction(2, 5)),
        ("fffff", 2, "open", "blocks", 0),
        ("f....", 4, "open", "blocks", Fraction(4, 5)),
        ("....f", 4, "open", "blocks", 1),
        ("fffff", 2, "open", "fifty-percent", HALF),
        ("fffff", 2, "averted", "fifty-percent", Fraction(1, 4)),
        ("f.#..", 4, "open", "fifty-percent", 0),
    ],
)
def test_fog_spares_a_save_as_often_as_it_would_spoil_a_blow(row, x, stance, switch, saves):
    fight, gazer, hero = face_off(row, at=(x, 0), gaze_total_concealment=switch)
    fight.add(hero, Eyes(stance))
    assert fight.odds(EndTurn(gazer)).expected_events(SaveRolled) == saves


@pytest.mark.rule("gaze.poor-visibility", "gaze.separate-rolls")
@pytest.mark.parametrize(
    ("dice", "rolls", "saves"), [((20,), [20], 0), ((21, 50), [20, 50], 0), ((21, 51), [20, 50], 1)]
)
def test_fog_and_averted_eyes_are_two_rolls_and_either_spares_the_save(dice, rolls, saves):
    fight, gazer, hero = face_off("ff")
    fight.add(hero, Eyes("averted"))
    fight.force_dice(*dice)
    events = fight.do(EndTurn(gazer))
    assert [event.chance for event in of(events, GazeDodged)] == rolls
    assert len(of(events, SaveRolled)) == saves


@pytest.mark.rule("gaze.eyes-shut")
def test_the_stance_is_chosen_before_the_gaze_and_holds_until_the_next_turn():
    fight, gazer, hero = face_off()
    fight.policies["heroes"] = defer
    assert not of(fight.do(EndTurn(gazer)), SaveRolled)
    assert (fight.pending.kind, fight.pending.default, fight.pending.other) == ("eyes", "open", gazer)
    odds = {option: fight.odds(option).chance(hero, "petrified") for option in fight.pending.options}
    assert odds == {"open": HALF, "averted": Fraction(1, 4), "shut": 0}
    assert only(fight.answer("shut"), EyesChanged).stance == "shut"
    fight.do(EndTurn(hero))
    assert not of(fight.do(AimGaze(gazer, hero)), SaveRolled)
    fight.despawn(gazer)
    fight.answer("open")
    assert "blinded" not in fight.sheet(hero)["conditions"]


@pytest.mark.parametrize(
    ("options", "asked"),
    [
        ({"at": (12, 0)}, True),
        ({"gazer": gorgon(STONE, Invisible())}, False),
        ({"gazer": gorgon(STONE, Veil())}, False),
        ({"side": "monsters", "at": (6, 0)}, True),
        ({"side": "monsters", "at": (7, 0)}, False),
        ({"side": "monsters", "viewer": {"species": "gorgon"}}, False),
    ],
)
def test_a_stance_is_asked_for_in_sight_of_a_foes_gaze_or_within_reach_of_an_allys(options, asked):
    fight, gazer, hero = face_off(**options)
    fight.policies[fight.side(hero)] = defer
    fight.do(EndTurn(gazer))
    assert (fight.pending is not None) == asked


def test_one_that_cannot_act_keeps_its_stance():
    fight, gazer, hero = face_off(gazer=gorgon(HARMLESS))
    fight.policies["heroes"] = lambda choice: "shut"
    fight.apply(hero, "paralyzed")
    assert only(fight.do(EndTurn(gazer)), SaveRolled).creature == hero


@pytest.mark.parametrize(("x", "asked"), [(2, True), (6, True), (7, False)])
def test_an_ally_with_two_gazes_is_cause_for_care_as_far_as_the_longer_reaches(x, asked):
    fight, gazer, _ = face_off(gazer=gorgon(STONE, Gaze(Damage("1"), range=2)), side="monsters", at=(x, 0))
    fight.policies["monsters"] = defer
    fight.do(EndTurn(gazer))
    assert (fight.pending is not None) == asked


def test_the_log_tells_of_the_save_and_leaves_the_meeting_of_eyes_to_the_explanation():
    fight, gazer, _ = face_off()
    fight.force_dice(20)
    events = fight.do(EndTurn(gazer))
    met, save = (fight.describe(only(events, kind)) for kind in (GazeMet, SaveRolled))
    assert (save in fight.log(events), met in fight.log(events), met in fight.explain(events)) == (True, False, True)


def test_one_who_is_warded_against_a_gaze_is_not_said_to_have_saved():
    fight, gazer, viewer = face_off()
    fight.add(viewer, SpellWard("gaze"))
    events = fight.do(EndTurn(gazer))
    assert only(events, Unaffected).creature == viewer
    assert not of(events, SaveRolled)
    assert "gaze.save-negates" not in rules_in(events)
