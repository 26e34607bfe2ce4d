"""Cases on light, invisibility and the senses."""

from fractions import Fraction
from itertools import permutations

import pytest
from arena import arena, dummy, next_turn_of, only, rolled, start
from duels import BOW, OBLIVIOUS, act, chance_to_hit, duel, face_off, spell_of, swing

from stonegaze import Attack, Cast, EndTurn, Environment, Move
from stonegaze.components import (
    Abilities,
    Blindsense,
    Blindsight,
    Condition,
    Darkvision,
    Feat,
    Invisible,
    LightSource,
    LowLightVision,
    Odor,
    Power,
    Scent,
    Speed,
    Tremorsense,
    Wind,
)
from stonegaze.events import AttackRolled

ELF, OWL = LowLightVision(), LowLightVision(superior=True)


@pytest.mark.rule("invisibility.blind-fight")
def test_w14_blind_fight_misses_one_time_in_four():
    fight, hero, _ = duel(dummy(Feat("blind-fight")), dummy(Invisible()))
    blow = Attack(hero, at=(1, 0))
    assert 1 - chance_to_hit(fight, blow) / Fraction(11, 20) == Fraction(1, 4)  # +0 against AC 10
    assert only(rolled(fight, blow, 15, 50, 51), AttackRolled).hit  # on the second try


@pytest.mark.rule("scent.wind")
@pytest.mark.parametrize(
    ("odors", "ranges"),
    [
        ((), (3, 6, 12)),
        pytest.param((Odor("strong"),), (6, 12, 24), marks=pytest.mark.rule("scent.odor-strength")),
        ((Odor("overpowering"),), (9, 18, 36)),
        ((Odor("strong"), Odor("overpowering")), (9, 18, 36)),
    ],
    ids=["normal", "strong", "overpowering", "both"],
)
def test_w17_wind_and_odor_set_the_range_of_scent(odors, ranges):
    downwind, upwind = Wind((1, 0)), Wind((-1, 0))  # the source is east of the hound
    for wind, reach in zip((downwind, None, upwind), ranges, strict=True):
        pair = dummy(Scent(), skills=OBLIVIOUS), dummy(Invisible(), *odors)
        fight, hound, prey = duel(*pair, *["." * 40] * 3, at=(reach + 1, 0), environment=Environment(wind=wind))
        assert fight.awareness(hound, prey) == "unaware"
        fight.do(Move(hound, to=(1, 0)))
        assert fight.awareness(hound, prey) == "presence"


@pytest.mark.parametrize(
    ("x", "awareness"), [pytest.param(12, "located", marks=pytest.mark.rule("tremorsense.locates")), (13, "unaware")]
)
def test_w18_a_thoqqua_feels_a_walker_at_12_and_not_at_13(x, awareness):
    fight, thoqqua, walker = duel("thoqqua", dummy(), ".#" + "." * 18, at=(15, 0))
    fight.apply(thoqqua, "deafened")
    act(fight, Move(walker, to=(x, 0)))
    assert fight.awareness(thoqqua, walker) == awareness


def in_the_dark(*traits, x):
    """An archer's turn, in a corridor, with a foe at this distance."""
    archer = dummy(*traits, attacks=(BOW,), skills=OBLIVIOUS)
    return duel(archer, dummy(), "." * 40, at=(x, 0), environment=Environment(light="dark"))


def looks(*traits):
    """How each square of the corridor looks, by its distance."""
    fight, _, _ = in_the_dark(*traits, x=39)
    return {x: look for (x, _), look in fight.lighting("first").items()}


def miss_chance(*traits, x):
    fight, archer, _ = in_the_dark(*traits, x=x)
    return swing(fight, Attack(archer, at=(x, 0))).miss_chance


@pytest.mark.rule("darkvision.light-does-not-hinder")
def test_w35_darkvision_takes_over_where_the_light_ends():
    traits = Darkvision(12), LightSource(4, 4)
    assert looks(*traits) == {x: "bright" if x <= 4 else "grey" for x in range(13)}
    assert [miss_chance(*traits, x=x) for x in (4, 5, 12, 13)] == [0, 0, 0, 50]


@pytest.mark.parametrize(
    ("eyes", "bright", "shadowy"),
    [
        ((), 4, 8),
        pytest.param((ELF,), 8, 16, marks=pytest.mark.rule("low-light.doubles-range", "low-light.color-and-reading")),
        pytest.param((OWL,), 16, 32, marks=pytest.mark.rule("low-light.superior")),
        ((ELF, OWL), 16, 32),
    ],
    ids=["normal", "low-light", "superior", "both"],
)
def test_w36_low_light_vision_multiplies_both_radii_of_a_torch(eyes, bright, shadowy):
    traits = LightSource(4, 8), *eyes
    assert looks(*traits) == {x: "bright" if x <= bright else "shadowy" for x in range(shadowy + 1)}
    assert [miss_chance(*traits, x=x) for x in (bright, bright + 1, shadowy, shadowy + 1)] == [0, 20, 20, 50]


@pytest.mark.rule("invisibility.listen-opposed", "invisibility.listen-table", "invisibility.listen-pinpoint")
def test_x22_stealth_14_at_six_squares_is_heard_on_17_and_pinpointed_on_37():
    for total, level in ((16, "unaware"), (17, "direction"), (36, "direction"), (37, "located")):
        listener = dummy(Condition("blinded"), skills={"listen": total - 10})
        fight, stalker, hero = face_off(dummy(Invisible()), listener, at=(9, 0))
        fight.do(Move(stalker, (3, 0), silently=True))
        rolled(fight, EndTurn(stalker), 14, 10)
        assert fight.awareness(hero, stalker) == level
        assert level != "direction" or [hint.heading for hint in fight.view("second").hints] == [(-1, 0)]


@pytest.mark.parametrize(
    ("sense", "miss", "attackers_bonus", "ac"),
    [
        pytest.param(Blindsense(), 50, 2, 10, marks=pytest.mark.rule("blindsense.loses-dex"), id="blindsense"),
        pytest.param(
            Blindsight(),
            0,
            0,
            12,
            marks=pytest.mark.rule("invisibility.blindsight-works", "condition.invisible-other-senses"),
            id="blindsight",
        ),
    ],
)
def test_x23_only_blindsight_takes_an_invisible_attackers_edge(sense, miss, attackers_bonus, ac):
    fight, bat, stalker = duel(dummy(sense, skills=OBLIVIOUS, abilities=Abilities(dex=14)), dummy(Invisible()))
    # Both senses give its square. The API's word for that is "seen" when no concealment is left.
    assert fight.awareness(bat, stalker) == ("located" if miss else "seen")
    ours, theirs = swing(fight, Attack(bat, stalker)), swing(fight, Attack(stalker, bat))
    assert (ours.miss_chance, ours.bonus.value) == (miss, 0)
    assert (theirs.bonus.value, theirs.ac.value) == (attackers_bonus, ac)


@pytest.mark.parametrize("depth", [1, 2], ids=["alcove", "deep alcove"])
def test_f06_line_of_sight_is_the_same_both_ways(depth):
    rows = [".......", *["####.##"] * depth]
    floor = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."]
    sees = {}
    for here, there in permutations(floor, 2):
        with arena(*rows) as fight:
            one, two = fight.spawn(dummy(), at=here, side="first"), fight.spawn(dummy(), at=there, side="second")
            sees[here, there] = fight.awareness(one, two)
            assert sees[here, there] == fight.awareness(two, one)
    assert all(sees[here, there] == sees[there, here] for here, there in sees)
    if depth == 2:
        assert set(sees.values()) == {"seen", "unaware"}


def test_f08_tremorsense_misses_a_flier_until_it_lands():
    worm = dummy(Tremorsense(12), Condition("blinded"), skills=OBLIVIOUS)
    fight, worm, bird = duel(worm, dummy(speed=Speed(fly=6)), at=(5, 0, 1))
    act(fight, Move(bird, to=(4, 0, 1)))
    assert fight.awareness(worm, bird) == "unaware"
    fight.do(Move(bird, to=(5, 0, 0)))
    assert fight.awareness(worm, bird) == "located"
    next_turn_of(fight, bird)
    fight.do(Move(bird, to=(4, 0)))
    known = fight.awareness(worm, bird)
    assert (known, known.rule, known.at) == ("located", "tremorsense.locates", (4, 0, 0))


def test_f09_an_undetected_creature_changes_nothing_that_a_player_sees():
    def screens(*lurkers):
        fight = arena(*["." * 10] * 3)
        fireball = Power(spell_of("wizard", "fireball"), kind="spell")
        hero = fight.spawn(dummy(fireball, attacks=(BOW,), skills=OBLIVIOUS), at=(0, 0), side="heroes")
        foe = fight.spawn(dummy(), at=(6, 0), side="monsters")
        hidden = [fight.spawn(lurker, at=(3, 0), side="monsters") for lurker in lurkers]
        start(fight, hero, *hidden, foe)
        shot = fight.odds(Attack(hero, foe), side="heroes")
        shown = {
            "board and markers": fight.view("heroes"),
            "lighting": fight.lighting("heroes"),
            "move overlay": fight.reachable(hero),
            "paths": [fight.route(Move(hero, to=to)) for to in ((3, 0), (5, 0))],
            "area preview": fight.footprint(Cast(hero, "fireball", at=(5, 1)), side="heroes"),
            "cover preview": (shot.expected_events(AttackRolled, "hit", "critical"), shot.damage(foe)),
            "actions": fight.legal(side="heroes"),
        }
        fight.do(EndTurn(hero))
        for lurker in hidden:
            assert fight.awareness(hero, lurker) == "unaware"
            assert (fight.current, fight.view("heroes").current) == (lurker, None)
            fight.do(EndTurn(lurker))
        return shown | {"next turn": fight.view("heroes"), "log": fight.log(fight.events, side="heroes")}

    assert screens(dummy(Invisible())) == screens()
