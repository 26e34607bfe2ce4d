"""Walls, clouds and webs. The figures are the SRD's."""

from fractions import Fraction

import pytest
from arena import dummy, next_turn_of, of, only, rolled
from duels import BOW, act, conditions, exact_odds, swing
from fields import FIELD, casting, cells_marked, damage_taken, effects, mage, put, scene

from stonegaze import Attack, BreakFree, Cast, Dismiss, Encounter, Move, StonegazeError
from stonegaze.components import Aim, Anchored, Ethereal, Flight, Incorporeal, Invisible, SpellResistance
from stonegaze.events import CheckRolled, Damaged, SaveRolled

SPOT = (6, 5)
ACROSS = {"at": (6, 0), "to": (6, 11)}
OPEN = tuple(["." * 20] * 12)
COLUMN = {(6, y) for y in range(12)}
BURST = 44  # the squares in a radius of 20 feet


@pytest.mark.parametrize(
    ("name", "aim", "squares", "rounds", "symbol"),
    [
        ("grease", {"at": SPOT}, 4, 10, "~"),
        ("fog cloud", {"at": SPOT}, BURST, 1000, "f"),
        ("stinking cloud", {"at": SPOT}, BURST, 10, "f"),
        ("web", {"at": SPOT}, BURST, 1000, "~"),
        ("silence", {"at": SPOT}, BURST, 100, None),
        ("wall of fire", ACROSS, 12, 10, "f"),
        ("wall of force", ACROSS, 12, 10, "F"),
        ("blade barrier", ACROSS, 12, 100, None),
        ("prismatic wall", ACROSS, 10, 1000, None),  # its 4 feet a level round up to a square
    ],
)
@pytest.mark.parametrize("end", ["expiry", "dismissal"])
def test_each_lasts_its_time_and_leaves_the_map_as_it_was(name, aim, squares, rounds, symbol, end):
    fight, _, caster = casting(name, **aim)
    fight = Encounter.loads(fight.dumps())
    fight.advance(rounds=rounds - 2)
    next_turn_of(fight, caster)
    (zone,) = fight.view().zones
    assert len(zone.cells) == squares and (symbol is None or cells_marked(fight, symbol) == set(zone.cells))
    if end == "expiry":
        next_turn_of(fight, caster)
    else:
        fight.do(Dismiss(caster, name))
    assert not fight.view().zones and tuple(fight.grid.rows) == OPEN


@pytest.mark.parametrize(
    "name",
    [
        "grease",
        "web",
        "stinking cloud",
        "glitterdust",
        "wall of fire",
        "wall of force",
        "blade barrier",
        "wall of stone",
    ],
)
def test_the_odds_of_casting_and_of_walking_in_sum_to_one(name):
    fight, caster, caught, walker = scene((mage(name), (0, 5)), (dummy(), SPOT), (dummy(), (11, 6)))
    action = Cast(caster, name, caught)
    assert sum(exact_odds(fight, action).damage(caught).values()) == 1
    fight.do(action)
    next_turn_of(fight, walker)
    assert sum(exact_odds(fight, Move(walker, (7 if "wall of" in name else 6, 6))).damage(walker).values()) == 1


def test_grease_trips_as_it_appears_and_on_each_turn_of_its_caster():
    fight, events, caster, slider = casting("grease", (dummy(), SPOT), dice=[15], at=SPOT)
    assert only(events, SaveRolled).success
    fight.force_dice(14)
    assert not of(next_turn_of(fight, slider), SaveRolled)
    next_turn_of(fight, caster)
    assert "prone" in conditions(fight, slider)


def test_grease_is_nothing_to_a_flier():
    fight, caster, _ = scene((mage("grease"), (0, 5)), (dummy(Flight()), (6, 5, 1)))
    assert not of(fight.do(Cast(caster, "grease", at=SPOT)), SaveRolled)


def test_a_mist_stays_where_it_was_cast_until_a_gust_clears_it():
    fight, caster, other = scene((mage("obscuring mist", "gust of wind"), SPOT), (dummy(), (8, 5)))
    fight.do(Cast(caster, "obscuring mist"))
    mist = cells_marked(fight, "f")
    assert (10, 5) in mist and (11, 5) not in mist and fight.awareness(caster, other) != "seen"
    put(fight, caster, 0, 5)
    assert cells_marked(fight, "f") == mist
    next_turn_of(fight, caster)
    fight.do(Cast(caster, "gust of wind", direction=(1, 0)))
    assert not cells_marked(fight, "f")


@pytest.mark.parametrize(("size", "prone"), [("small", True), ("medium", False), ("large", False)])
def test_a_gust_knocks_down_the_small(size, prone):
    fight, _, _, other = casting("gust of wind", (dummy(size=size), (12, 5)), dice=[1], direction=(1, 0))
    assert ("prone" in conditions(fight, other)) == prone


@pytest.mark.parametrize(("die", "blinded"), [(14, True), (15, False)])
def test_glitterdust_outlines_whatever_the_save(die, blinded):
    lurker = dummy(Invisible(), skills={"hide": 5})
    fight, _, caster, other = casting("glitterdust", (lurker, SPOT), dice=[die], at=SPOT)
    assert fight.awareness(caster, other) == "seen" and ("blinded" in conditions(fight, other)) == blinded
    assert fight.sheet(other)["skills"]["hide"] <= 5 - 40 and effects(fight, other)["glitterdust"] == 10


@pytest.mark.parametrize(("x", "seen"), [(10, True), (11, False)])
def test_a_purge_reaches_a_square_a_level(x, seen):
    fight, _, caster, other = casting("invisibility purge", (dummy(Invisible()), (x, 5)))
    assert (fight.awareness(caster, other) == "seen") == seen


def test_silence_stops_words_until_one_walks_out():
    fight, _, _, other = casting("silence", (mage("shield"), SPOT), at=SPOT)
    next_turn_of(fight, other)
    assert fight.refusal(Cast(other, "shield"))
    fight.do(Move(other, (11, 5)))
    assert fight.refusal(Cast(other, "shield")) is None


def test_a_stinking_cloud_is_saved_against_on_entering_and_each_round():
    fight, _, caster, walker = casting("stinking cloud", (dummy(), (11, 5)), at=SPOT)
    assert only(act(fight, Move(walker, (8, 5)), 15), SaveRolled).success
    fight.force_dice(14, 2)
    next_turn_of(fight, caster)
    assert "nauseated" in conditions(fight, walker) and effects(fight, walker)["stinking cloud"] == 3


@pytest.mark.parametrize("creature_type", ["undead", "construct"])
def test_a_stinking_cloud_spares_the_unliving(creature_type):
    fight, _, _, other = casting("stinking cloud", (dummy(creature_type=creature_type), SPOT), dice=[1], at=SPOT)
    assert "nauseated" not in conditions(fight, other)


def webbed(die=14, **fields):
    fight, _, caster, victim = casting("web", (dummy(**fields), SPOT), dice=[die], at=SPOT)
    next_turn_of(fight, victim)
    return fight, caster, victim


def test_a_web_entangles_one_who_saves_until_it_is_out():
    fight, _, victim = webbed(15)
    assert "entangled" in conditions(fight, victim) and fight.refusal(BreakFree(victim))
    assert fight.refusal(Move(victim, (7, 5))) is None
    put(fight, victim, 12, 5)
    assert not conditions(fight, victim)


@pytest.mark.parametrize(("skills", "dc", "needed"), [({}, 20, 20), ({"escape artist": 12}, 25, 15)])
def test_breaking_out_of_a_web_takes_a_round_and_a_check(skills, dc, needed):
    fight, _, victim = webbed(skills=skills)  # entangled, it has 2 less for Escape Artist
    assert fight.refusal(Move(victim, (7, 5)))
    assert exact_odds(fight, BreakFree(victim)).chance(victim, Anchored) == Fraction(needed - 1, 20)
    assert only(rolled(fight, BreakFree(victim), needed), CheckRolled).dc.value == dc
    assert "move" not in fight.view().actions_left
    next_turn_of(fight, victim)
    assert "entangled" in conditions(fight, victim) and fight.refusal(Move(victim, (7, 5))) is None


@pytest.mark.parametrize("how", ["expiry", "dispelling", "carried out", "exported"])
def test_one_who_is_stuck_is_free_without_the_web(how):
    fight, _, victim = webbed()
    if how == "expiry":
        fight.advance(minutes=100)
    elif how == "dispelling":
        fight.force_dice(20)
        fight.apply(None, "dispel magic", aim=Aim(at=(4, 5)), caster_level=10)
    elif how == "carried out":
        put(fight, victim, 15, 5)
    else:
        victim = fight.spawn(fight.export(victim), at=(15, 5), side="b")
    assert "entangled" not in conditions(fight, victim)


def test_a_web_holds_again_once_antimagic_has_passed():
    fight, _, _, victim = casting("web", (dummy(), (9, 5)), dice=[1], at=SPOT)
    warden = fight.spawn(dummy(FIELD), at=(11, 5), side="b")
    assert not conditions(fight, victim)
    fight.despawn(warden)
    assert fight.get(victim, Anchored)


def test_spell_resistance_is_tested_once_against_a_web():
    fight, _, caster, other = casting("web", (dummy(SpellResistance(25)), SPOT), dice=[14], at=SPOT)
    next_turn_of(fight, caster)
    assert not conditions(fight, other)


@pytest.mark.rule("line-of-effect.ongoing-areas")
def test_a_wall_cuts_off_part_of_an_area_for_as_long_as_it_stands():
    fight, _, _, victim = casting("web", (dummy(), (9, 5)), dice=[20], at=SPOT)
    whole = cells_marked(fight, "~")
    fight.apply(None, "wall of force", aim=Aim(at=(8, 0), to=(8, 11)), rounds=2)
    assert cells_marked(fight, "~") == {(x, y) for x, y in whole if x < 8} and not conditions(fight, victim)
    fight.advance(rounds=2)
    assert cells_marked(fight, "~") == whole and "entangled" in conditions(fight, victim)


def test_overlapping_areas_give_back_the_ground_in_any_order():
    rows = ["." * 12] * 4 + ["...~sfwc^..."] + ["." * 12] * 4
    for first, second in ((1, 2), (2, 1)):
        fight, _ = scene((dummy(), (0, 0)), rows=rows)
        fight.apply(None, "web", aim=Aim(at=(5, 4)), rounds=first)
        assert fight.grid.rows[4][5] == "f"  # a web does not clear the air
        fight.apply(None, "fog cloud", aim=Aim(at=(6, 4)), rounds=second)
        fight.advance(rounds=1)
        assert fight.grid.rows[3][5] == ("f" if first == 1 else "~")
        fight.advance(rounds=1)
        assert list(fight.grid.rows) == rows


def test_what_the_host_builds_under_a_cloud_stays():
    fight, *_ = casting("fog cloud", at=SPOT)
    fight.edit_map(cells={(8, 5): "#"})
    fight.advance(minutes=100)
    assert cells_marked(fight, "#") == {(8, 5)} and not cells_marked(fight, "f")


@pytest.mark.parametrize(
    ("aim", "level", "cells"),
    [
        ({"at": (5, 2), "to": (5, 4)}, 10, {(5, 2), (5, 3), (5, 4)}),
        ({"at": (5, 2), "direction": (0, 1)}, 2, {(5, 2), (5, 3), (5, 4), (5, 5)}),
        ({"at": (5, 9), "direction": (0, 1)}, 10, {(5, 9), (5, 10), (5, 11)}),
        ({"at": (5, 0), "direction": (0, -1)}, 10, {(5, 0)}),
        ({"at": (5, 2), "to": (5, 2)}, 10, {(5, 2)}),
    ],
)
def test_a_wall_runs_to_a_square_or_as_far_as_it_can(aim, level, cells):
    fight, *_ = casting("wall of force", level=level, **aim)
    assert cells_marked(fight, "F") == cells


@pytest.mark.parametrize(
    "aim",
    [{}, {"at": SPOT}, {"at": (19, 5), "to": (19, 6)}, {"at": SPOT, "to": (6, 40)}, {"at": SPOT, "direction": (0, 0)}],
)
def test_a_wall_that_is_badly_aimed_is_refused(aim):
    fight, caster = scene((mage("wall of force"), (0, 5)))
    with pytest.raises(StonegazeError):
        fight.do(Cast(caster, "wall of force", **aim))


def test_a_slanting_wall_lets_nobody_through_at_a_corner():
    fight, _, caster = casting("wall of force", caster_at=(0, 3), rows=["." * 5] * 5, at=(0, 0), direction=(1, 1))
    assert fight.refusal(Move(caster, (4, 0)))


def test_a_wall_stops_at_a_barrier():
    fight, *_ = casting("wall of force", caster_at=(0, 0), rows=["....#..."], at=(2, 0), to=(7, 0))
    assert fight.grid.rows[0] == "..FF#..."


def test_a_wall_of_force_spans_water_and_chasms():
    rows = ["...", ".w.", ".c.", "..."]
    fight, *_ = casting("wall of force", caster_at=(0, 0), rows=rows, at=(1, 0), to=(1, 3))
    assert len(cells_marked(fight, "F")) == 4
    fight.advance(rounds=10)
    assert list(fight.grid.rows) == rows


@pytest.mark.parametrize("height", [0, 2])
@pytest.mark.parametrize(("name", "symbol", "closes"), [("wall of force", "F", True), ("wall of stone", "#", False)])
def test_a_barrier_leaves_a_gap_for_a_creature(name, symbol, closes, height):
    fight, _, _, other = casting(name, (dummy(Flight()), (*SPOT, height)), level=12, **ACROSS)
    assert cells_marked(fight, symbol) == COLUMN - {SPOT}
    act(fight, Move(other, (7, 5, height)))
    assert (SPOT in cells_marked(fight, symbol)) == closes


@pytest.mark.parametrize("form", [Ethereal(), Incorporeal()])
@pytest.mark.parametrize(("name", "stopped"), [("wall of force", True), ("wall of stone", False)])
def test_only_force_stops_the_bodiless(form, name, stopped):
    fight, _, _, spirit = casting(name, (dummy(form), (7, 5)), level=12, **ACROSS)
    next_turn_of(fight, spirit)
    assert bool(fight.refusal(Move(spirit, (5, 5)))) == stopped


def test_a_wall_of_force_stops_spells_and_not_sight():
    fight, caster, other = scene((mage("magic missile"), (0, 5)), (dummy(), (9, 5)))
    fight.apply(None, "wall of force", aim=Aim(**ACROSS))
    assert fight.awareness(caster, other) == "seen" and fight.refusal(Cast(caster, "magic missile", other))


@pytest.mark.parametrize("left_hand", [False, True])
@pytest.mark.parametrize("ends", [((6, 0), (6, 11)), ((6, 11), (6, 0))])
def test_a_wall_of_fire_is_hot_on_one_side(left_hand, ends):
    others = [(dummy(), (x, 7)) for x in range(1, 12)]
    aim = {"at": ends[0], "to": ends[1], "left_hand": left_hand}
    fight, _, _, *ids = casting("wall of fire", *others, dice=[1] * 20, **aim)
    burns = [0, 0, 0, 0, 0, 2 + 10, 2, 2, 1, 1, 0]
    assert [damage_taken(fight, other) for other in ids] == (burns[::-1] if left_hand else burns)


def test_the_heat_comes_on_drawing_near_and_on_the_casters_turn_and_the_flames_on_crossing():
    fight, _, caster, walker = casting("wall of fire", (dummy(creature_type="undead"), (11, 5)), level=25, **ACROSS)
    assert only(act(fight, Move(walker, (7, 5)), 1, 4), Damaged).amount == 2 * 5
    fight.force_dice(3, 4)
    assert only(next_turn_of(fight, caster), Damaged).amount == 2 * 7
    assert only(act(fight, Move(walker, (5, 5)), 1, 2), Damaged).amount == 2 * (3 + 20)


def test_a_wall_aimed_at_a_creature_runs_across_the_line_to_it():
    fight, caster, other = scene((mage("wall of fire"), (0, 5)), (dummy(), SPOT))
    rolled(fight, Cast(caster, "wall of fire", other), 1, 1)
    assert cells_marked(fight, "f") == {(6, y) for y in range(2, 9)} and damage_taken(fight, other) == 12


@pytest.mark.parametrize("by", ["turns", "advance"])
def test_one_who_stays_by_the_fire_burns_once_a_round(by):
    fight, _, caster, other = casting("wall of fire", (dummy(), (9, 5)), dice=[1] * 30, **ACROSS)
    if by == "advance":
        fight.advance(hours=1)
    for _ in range(12):
        next_turn_of(fight, caster)
    assert damage_taken(fight, other) == 10


@pytest.mark.parametrize("fate", ["dead", "gone", "ethereal", "shielded"])
def test_a_wall_burns_the_same_whatever_becomes_of_its_caster(fate):
    fight, _, caster, walker, ghost = casting("wall of fire", (dummy(), (5, 1)), (dummy(Ethereal()), (5, 9)), **ACROSS)
    {
        "dead": lambda: fight.damage(caster, 200),
        "gone": lambda: fight.despawn(caster),
        "ethereal": lambda: fight.apply(caster, "ethereal jaunt"),
        "shielded": lambda: fight.apply(caster, "prismatic sphere"),
    }[fate]()
    assert only(act(fight, Move(walker, (6, 1)), 1, 1), Damaged).amount == 12
    assert not of(act(fight, Move(ghost, (6, 9))), Damaged)
    fight.force_dice(1, 1)
    assert only(next_turn_of(fight, walker), Damaged).amount == 12


def test_an_area_cast_on_the_ethereal_plane_leaves_the_material_alone():
    fight, caster, solid, ghost = scene(
        (mage("web", traits=[Ethereal()]), (0, 5)), (dummy(), SPOT), (dummy(Ethereal()), (5, 5))
    )
    fight.do(Cast(caster, "web", at=SPOT))
    assert not cells_marked(fight, "~") and not conditions(fight, solid) and "entangled" in conditions(fight, ghost)


@pytest.mark.parametrize(("level", "die", "damage"), [(11, 14, 22), (11, 15, 11), (20, 14, 30)])
@pytest.mark.parametrize("traits", [(), (Ethereal(),)])
def test_blades_cut_whoever_crosses(level, die, damage, traits):
    fight, _, _, walker = casting("blade barrier", (dummy(*traits), (7, 5)), level=level, **ACROSS)
    act(fight, Move(walker, (5, 5)), die, *[2] * 15)
    assert damage_taken(fight, walker) == damage


@pytest.mark.parametrize(("die", "damage"), [(14, 20), (15, 0)])
def test_a_save_avoids_blades_that_appear_on_one(die, damage):
    fight, _, _, other = casting("blade barrier", (dummy(), SPOT), dice=[die, *[2] * 10], **ACROSS)
    assert damage_taken(fight, other) == damage


@pytest.mark.parametrize(
    ("dice", "damage", "fate"),
    [
        ([1, 1, 1, 20, 1, 20, 20, 20], 140, None),
        ([20, 20, 20, 1], 70, "dead"),
        ([20, 20, 20, 20, 1, 1, 20, 20], 70, "petrified"),
        ([20, 20, 20, 20, 1, 20, 1, 20], 70, "confused"),
        ([20, 20, 20, 20, 1, 20, 20, 1], 70, "gone"),
    ],
)
def test_the_seven_colors(dice, damage, fate):
    fight, _, _, walker = casting("prismatic wall", (dummy(hp=200), (7, 5)), level=15, **ACROSS)
    events = act(fight, Move(walker, SPOT), *dice)
    assert sum(hurt.amount for hurt in of(events, Damaged)) == damage
    assert walker not in fight.creatures if fate == "gone" else fate is None or fate in conditions(fight, walker)


def test_the_odds_of_the_seven_colors_sum_to_one():
    fight, _, _, walker = casting("prismatic wall", (dummy(hp=200), (7, 5)), level=15, **ACROSS)
    next_turn_of(fight, walker)
    odds = exact_odds(fight, Move(walker, (5, 5)))
    fails = Fraction(14, 20)
    outlives_the_lightning = 1 - fails * fails  # unhalved, it is massive damage
    assert sum(odds.damage(walker).values()) == 1
    assert odds.chance(walker, "dead") == 1 - outlives_the_lightning * (1 - fails)


def test_a_prismatic_sphere_shields_both_ways_and_lets_its_caster_through():
    fight, caster, foe = scene((mage("prismatic sphere", "fireball"), SPOT), (mage("fireball"), (15, 5)))
    fight.do(Cast(caster, "prismatic sphere"))
    assert fight.awareness(foe, caster) != "seen"
    act(fight, Cast(foe, "fireball", at=(10, 5)))
    act(fight, Cast(caster, "fireball", at=(15, 5)))
    assert damage_taken(fight, caster) == damage_taken(fight, foe) == 0
    fight.do(Move(caster, (9, 5)))
    assert fight.awareness(foe, caster) == "seen"
    next_turn_of(fight, caster)
    assert not of(fight.do(Move(caster, (8, 5))), SaveRolled)
    put(fight, foe, 9, 5)
    next_turn_of(fight, foe)
    assert fight.refusal(Attack(foe, caster))


def test_a_prismatic_wall_hides_what_is_behind_it_while_it_stands():
    fight, _, caster, other = casting("prismatic wall", (dummy(), (9, 5)), **ACROSS)
    fight = Encounter.loads(fight.dumps())
    assert fight.awareness(caster, other) != "seen"
    fight.advance(minutes=100)
    assert fight.awareness(caster, other) == "seen"


def test_a_view_shows_no_area_that_would_give_a_stranger_away():
    rows = ["......#" + "." * 13] * 12
    fight, _, lurker = scene((dummy(), (0, 5)), (mage("silence", traits=[Invisible()]), (15, 5)), rows=rows)
    act(fight, Cast(lurker, "silence", at=(15, 5)))
    fight.add(lurker, FIELD)
    put(fight, lurker, 19, 0)
    assert not fight.view("a").zones and len(fight.view("b").zones) == len(fight.view().zones) == 2


def test_a_view_shows_a_strangers_wall_in_plain_sight_and_not_its_aura():
    fight, _, lurker = scene((dummy(), (0, 5)), (mage("wall of fire", traits=[Invisible()]), (15, 5)))
    act(fight, Cast(lurker, "wall of fire", left_hand=True, **ACROSS))
    fight.add(lurker, FIELD)
    assert [zone.name for zone in fight.view("a").zones] == ["wall of fire"]


@pytest.mark.parametrize(
    ("name", "aim", "target_at", "ac"),
    [
        ("web", {"at": SPOT}, (12, 5), 14),
        ("web", {"at": SPOT}, (2, 5), 10),  # in its first square, with none of it between
        ("web", {"at": SPOT}, (0, 11), 10),
        ("blade barrier", ACROSS, (7, 5), 14),
        ("blade barrier", ACROSS, (5, 5), 10),
        ("grease", {"at": SPOT}, (12, 5), 10),
    ],
)
def test_webs_and_blades_between_give_cover(name, aim, target_at, ac):
    fight, _, _, archer, target = casting(
        name, (dummy(attacks=(BOW,)), (0, 5), "a"), (dummy(), target_at), caster_at=(0, 0), **aim
    )
    assert swing(fight, Attack(archer, target)).ac.value == ac - 2 * ("entangled" in conditions(fight, target))
