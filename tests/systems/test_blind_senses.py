import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start

from stonegaze import Attack, Cast, DropProne, IllegalActionError, Move, UseItem
from stonegaze.components import (
    Abilities,
    Blindsense,
    Blindsight,
    Concealed,
    Damage,
    Darkness,
    Detection,
    Environment,
    Ethereal,
    Gaze,
    Incorporeal,
    Invisible,
    Item,
    Position,
    Power,
    Speed,
    Spell,
    Tremorsense,
    Weapon,
)
from stonegaze.events import AttackRolled, AwarenessChanged, NoticeRolled, SaveRolled

UNSEEN = dummy(Invisible())
FIELD = ("." * 20,) * 3
HUM = Spell("hum", 0, (), range="personal", harmless=True, components=("verbal",))


def meet(sense, at, other=UNSEEN, *, rows=FIELD, **switches):
    """It is the turn of a creature at (0, 0), with AC 12 from Dex 14, that neither Listen nor Spot will help."""
    fight = arena(*rows, **switches)
    skills = {"listen": -50, "spot": -50}
    senser = fight.spawn(dummy(sense, skills=skills, abilities=Abilities(dex=14)), at=(0, 0), side="us")
    other = fight.spawn(other, at=at, side="them")
    start(fight)
    return fight, senser, other


def act(fight, action):
    """Do it on its actor's next turn, if that is not now."""
    if fight.current != action.actor:
        next_turn_of(fight, action.actor)
    return fight.do(action)


def blow(fight, attacker, target):
    return only(act(fight, Attack(attacker, target)), AttackRolled)


@pytest.mark.rule("tremorsense.locates")
def test_tremorsense_follows_a_walker_step_by_step_within_12_squares_and_through_walls():
    fight, worm, walker = meet(Tremorsense(), (14, 0), rows=(".#" + "." * 18,))
    act(fight, Move(walker, to=(13, 0)))
    assert fight.awareness(worm, walker) == "unaware"
    events = fight.do(Move(walker, to=(12, 0)))
    known = fight.awareness(worm, walker)
    assert (known, known.rule, known.at) == ("located", "tremorsense.locates", (12, 0, 0))
    assert not of(events, NoticeRolled)
    next_turn_of(fight, walker)
    fight.do(Move(walker, to=(10, 0)))
    assert fight.awareness(worm, walker).at == (10, 0, 0)
    fight.do(Move(walker, to=(15, 0)))
    assert (fight.awareness(worm, walker), fight.view("us").last_seen) == ("unaware", ((12, 0),))


@pytest.mark.rule("tremorsense.movers-only", "tremorsense.what-counts-as-moving")
@pytest.mark.parametrize(("kind", "level"), [("spell", "located"), ("su", "unaware")])
def test_a_still_creature_is_not_felt_until_it_acts_with_its_body(kind, level):
    fight, worm, other = meet(Tremorsense(), (1, 0), dummy(Invisible(), Power(HUM, kind=kind)))
    assert fight.awareness(worm, other) == "unaware"
    act(fight, Cast(other, "hum"))
    assert fight.awareness(worm, other) == level
    fight.do(DropProne(other))
    assert fight.awareness(worm, other) == "located"
    assert blow(fight, worm, other).miss_chance == 50


def test_a_move_is_felt_until_the_movers_next_turn_begins():
    for rounds, level in ((0, "located"), (1, "unaware")):
        fight, worm, other = meet(Tremorsense(), (14, 0))
        act(fight, Move(other, to=(13, 0)))
        for _ in range(rounds + 1):
            next_turn_of(fight, worm)
        fight.do(Move(worm, to=(1, 0)))
        assert fight.awareness(worm, other) == level


def test_a_corpse_does_not_go_on_moving():
    fight, worm, other = meet(Tremorsense(), (14, 0))
    act(fight, Move(other, to=(13, 0)))
    fight.damage(other, 200)
    act(fight, Move(worm, to=(1, 0)))
    assert fight.awareness(worm, other) == "unaware"


def test_the_senser_must_touch_the_ground_too():
    fight, walker, bird = meet(Invisible(), (4, 0, 1), dummy(Tremorsense(), speed=Speed(fly=4)))
    fight.do(Move(walker, to=(1, 0)))
    assert fight.awareness(bird, walker) == "unaware"
    fight.add(bird, Position(4, 0))
    assert fight.awareness(bird, walker) == "located"


@pytest.mark.parametrize("form", [Ethereal(), Incorporeal()])
def test_what_has_no_weight_is_not_felt(form):
    fight, worm, other = meet(Tremorsense(), (3, 0), dummy(Invisible(), form), tremorsense_needs_motion=False)
    assert fight.awareness(worm, other) == "unaware"


@pytest.mark.rule("tremorsense.shortest-ground-path")
@pytest.mark.parametrize(("reach", "level"), [(8, "located"), (7, "unaware")])
def test_tremors_go_the_8_squares_round_a_chasm(reach, level):
    fight, worm, other = meet(Tremorsense(reach), (2, 0), rows=(".c.", ".c.", ".c.", "..."))
    act(fight, DropProne(other))
    next_turn_of(fight, worm)
    assert fight.awareness(worm, other) == level


def test_the_floor_of_a_chasm_is_ground():
    fight, worm, other = meet(Tremorsense(), (3, 0, -4), rows=("..ccc",))
    act(fight, DropProne(other))
    assert fight.awareness(worm, other) == "located"


@pytest.mark.rule("blindsense.locates")
def test_blindsense_pinpoints_within_its_range_with_no_check():
    fight, bat, other = meet(Blindsense(), (7, 0))
    assert fight.awareness(bat, other) == "unaware"
    events = fight.do(Move(bat, to=(1, 0)))
    known = fight.awareness(bat, other)
    assert (known, known.at, of(events, NoticeRolled)) == ("located", (7, 0, 0), [])
    events = act(fight, Move(other, path=((8, 0), (7, 0), (8, 0))))
    assert [event.level for event in of(events, AwarenessChanged)] == ["unaware", "located", "unaware"]


@pytest.mark.parametrize(("sense", "level"), [(Blindsense(), "located"), (Blindsight(), "seen")])
def test_blind_senses_need_line_of_effect_and_a_waking_mind(sense, level):
    for row, expected in ((".p.", level), (".f.", level), (".g.", "unaware"), (".+.", "unaware")):
        fight, bat, other = meet(sense, (2, 0), rows=(row,))
        assert fight.awareness(bat, other) == expected
    fight, bat, other = meet(sense, (2, 0))
    fight.apply(bat, "asleep")
    assert fight.awareness(bat, other) == "unaware"


@pytest.mark.rule("blindsense.concealment-remains")
@pytest.mark.parametrize(("veil", "miss_chance"), [(Invisible(), 50), (Concealed(), 20)])
def test_blindsense_leaves_the_miss_chance(veil, miss_chance):
    fight, bat, other = meet(Blindsense(), (1, 0), dummy(veil))
    assert blow(fight, bat, other).miss_chance == miss_chance


@pytest.mark.rule("blindsense.movement-hampered")
def test_darkness_halves_the_pace_of_blindsense_but_not_of_blindsight():
    for sense, cost in ((Blindsense(), 6), (Blindsight(), 3)):
        fight, bat, _ = meet(sense, (19, 0))
        fight.set_environment(Environment(light="dark"))
        assert fight.route(Move(bat, to=(3, 0))).cost == cost
        fight.do(Move(bat, to=(3, 0)))


def test_an_invisible_archer_keeps_its_edge_beyond_blindsight():
    archer = dummy(Invisible(), attacks=(Weapon("bow", "1d6", ranged="projectile", increment=20),))
    fight, bat, other = meet(Blindsight(), (13, 0), archer)
    attack = blow(fight, other, bat)
    assert (attack.bonus.value, attack.ac.value) == (2, 10)


@pytest.mark.rule("blindsight.ignores-concealment", "blindsight.underlying-sense")
@pytest.mark.parametrize("veil", [Invisible(), Darkness(total=True)])
def test_blindsight_sees_through_any_veil_within_its_range(veil):
    fight, bat, other = meet(Blindsight(), (13, 0), dummy(veil, Concealed()))
    assert fight.awareness(bat, other) == "unaware"
    fight.do(Move(bat, to=(1, 0)))
    assert fight.awareness(bat, other) == "seen"
    fight.add(other, Position(2, 0))
    assert blow(fight, bat, other).miss_chance == 0


@pytest.mark.rule("blindsight.no-ethereal")
def test_blind_senses_miss_the_ethereal():
    for sense in (Blindsight(), Blindsense(), Detection("humanoid")):
        fight, bat, other = meet(sense, (2, 0), dummy(Ethereal()))
        assert fight.awareness(bat, other) == "unaware"


@pytest.mark.rule("blindsight.no-color-or-reading")
def test_blindsight_cannot_read_a_scroll():
    fight, bat, _ = meet(Blindsight(), (9, 0), dummy())
    fight.give(bat, Item(name="scroll", use="scroll", spell=HUM))
    assert fight.refusal(UseItem(bat, "scroll")) is None
    fight.set_environment(Environment(light="dark"))
    with pytest.raises(IllegalActionError) as caught:
        fight.do(UseItem(bat, "scroll"))
    assert caught.value.rule == "blindsight.no-color-or-reading"


@pytest.mark.rule("blindsight.blinding-is-harmless")
def test_blinding_does_not_hamper_blindsight():
    fight, bat, other = meet(Blindsight(), (1, 0), dummy())
    fight.apply(bat, "blinded")
    assert fight.view("us").pace == 6
    assert (blow(fight, bat, other).miss_chance, blow(fight, other, bat).ac.value) == (0, 12)


@pytest.mark.rule("blindsight.deafening-blinds")
def test_deafness_shuts_off_only_a_blindsight_that_depends_on_sound():
    for senses, works in ((("sonar",), False), (("smell", "hearing"), False), (("vibration", "smell"), True)):
        fight, bat, other = meet(Blindsight(senses=senses), (1, 0), dummy())
        fight.apply(bat, "blinded")
        fight.apply(bat, "deafened")
        assert (fight.awareness(bat, other) == "seen", fight.view("us").pace) == (works, 6 if works else 3)
        assert blow(fight, other, bat).ac.value == (12 if works else 8)


@pytest.mark.rule("blindsight.water-not-vacuum")
def test_blindsight_works_in_water_and_fails_in_a_vacuum():
    fight, bat, other = meet(Blindsight(), (1, 0), rows=("w.",))
    assert fight.awareness(bat, other) == "seen"
    assert "blindsight.water-not-vacuum" in rules_in(fight.set_environment(Environment(vacuum=True)))
    assert blow(fight, bat, other).miss_chance == 50


@pytest.mark.rule("invisibility.detect-spells")
def test_detect_undead_keeps_pointing_at_the_invisible_undead_within_12_squares():
    fight, priest, ghoul = meet(Concealed(), (12, 0), dummy(Invisible(), creature_type="undead"))
    living = fight.spawn(UNSEEN, at=(0, 2), side="them")
    fight.apply(priest, "detect undead")
    assert fight.awareness(priest, living) == "unaware"
    assert [(hint.level, hint.heading, hint.name) for hint in fight.view("us").hints] == [("direction", (1, 0), None)]
    fight.add(ghoul, Position(2, 2))
    assert [hint.heading for hint in fight.view("us").hints] == [(1, 1)]
    fight.add(ghoul, Position(13, 0))
    assert fight.view("us").hints == ()


def test_a_second_blindsight_still_works_when_deafness_stops_the_first():
    fight, bat, other = meet(Blindsight(senses=("sonar",)), (3, 0))
    fight.add(bat, Blindsight(range=3))
    fight.apply(bat, "deafened")
    assert fight.awareness(bat, other) == "seen"
    fight.add(other, Position(4, 0))
    assert fight.awareness(bat, other) == "unaware"


def test_open_eyes_meet_no_gaze_that_only_blindsight_shows():
    fight, bat, gazer = meet(Blindsight(), (1, 0), dummy(Gaze(Damage("1")), name="Gazer"))
    fight.set_environment(Environment(light="dark"))
    assert not of(next_turn_of(fight, bat), SaveRolled)
    assert fight.awareness(bat, gazer) == "seen"


def test_only_tremorsense_works_from_under_the_ground():
    for sense, level in ((Tremorsense(), "located"), (Blindsense(), "unaware"), (Blindsight(), "unaware")):
        fight, walker, mole = meet(Invisible(), (4, 0, -1), dummy(sense, speed=Speed(burrow=2)))
        fight.do(Move(walker, to=(1, 0)))
        assert fight.awareness(mole, walker) == level


def test_a_creature_with_tremorsense_finds_what_it_comes_near_to_behind_a_wall():
    fight, worm, walker = meet(Tremorsense(), (17, 0), rows=("." * 6 + "#" + "." * 13,))
    act(fight, Move(walker, to=(16, 0)))
    assert fight.awareness(worm, walker) == "unaware"
    act(fight, Move(worm, to=(4, 0)))
    assert fight.awareness(worm, walker) == "located"
