"""Every switch of `Ruleset`, at each of its values, in play.

A scenario bears the name of its switch, takes it as a keyword, and returns what its row of `EXPECTED` holds.
"""

from fractions import Fraction
from typing import get_args, get_type_hints

import pytest
from arena import CLUB, arena, dummy, next_turn_of, rolled, start
from duels import (
    BOW,
    OBLIVIOUS,
    PIKE,
    act,
    alone,
    duel,
    exact_odds,
    face_off,
    gorgon,
    hit_points,
    shot_at,
    swing,
    wounds,
)

from stonegaze import AimGaze, Attack, Cast, EndTurn, Environment, Move, Ruleset
from stonegaze.components import (
    Area,
    Condition,
    Damage,
    DrainEnergy,
    Eyes,
    Immunity,
    Invisible,
    Power,
    SapAbility,
    Saves,
    Spell,
    Tremorsense,
)
from stonegaze.events import SaveRolled

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)
VIEWER = dummy(saves=Saves(fort=4))  # it fails half its saves against a gorgon
SCENARIOS = {}


def scenario(function):
    SCENARIOS[function.__name__] = function
    return function


@scenario
def areas_round_corners(**switch):
    """R01: the shapes that hurt a foe behind a short wall."""
    aims = {"aura": {}, "emanation": {"at": (1, 2)}, "cone": {"direction": (1, 0)}, "line": {"direction": (1, 0)}}
    hurtful = set()
    for shape, aim in aims.items():
        reach = "close" if shape == "emanation" else "personal"
        blast = Spell("blast", 1, (Damage("1"),), range=reach, area=Area(shape, 9), affects="others")
        fight = arena(".....", *["..#.."] * 3, ".....", **switch)
        caster = fight.spawn(dummy(Power(blast, kind="su")), at=(0, 2), side="first")
        foe = fight.spawn(dummy(), at=(3, 2), side="second")
        start(fight)
        fight.do(Cast(caster, "blast", **aim))
        if wounds(fight, foe) == (1, 0):
            hurtful.add(shape)
    return hurtful


@scenario
def range_penalty(**switch):
    """R05: a shot with an increment of 12, from 72, 73, 120 and 121 squares."""
    return [shot_at(distance, **switch) for distance in (72, 73, 120, 121)]


@scenario
def reach_weapon_dead_zone(**switch):
    """R06: the distances at which a pike wounds."""
    distances = []
    for x in (1, 2, 3):
        fight, pikeman, foe = duel(dummy(attacks=(PIKE,)), dummy(), at=(x, 0), **switch)
        if not fight.refusal(Attack(pikeman, foe)):
            rolled(fight, Attack(pikeman, foe), 15, 4)
        if wounds(fight, foe) == (4, 0):
            distances.append(x)
    return distances


@scenario
def gaze_kin_immunity(**switch):
    """R09: the chance that a gaze petrifies one of the gazer's own species."""
    fight, gazer, cousin = face_off(gorgon(), dummy(saves=Saves(fort=4), species="gorgon"), **switch)
    return exact_odds(fight, EndTurn(gazer)).chance(cousin, "petrified")


@scenario
def gaze_avoid_roll(**switch):
    """R10: the chance that an aimed gaze petrifies, after the viewer's own averting roll went well, and badly."""
    chances = []
    for dice in ([50], [51, 20]):
        fight, gazer, hero = face_off(gorgon(), VIEWER, **switch)
        fight.add(hero, Eyes("averted"))
        fight.force_dice(*dice)
        next_turn_of(fight, gazer)
        chances.append(exact_odds(fight, AimGaze(gazer, hero)).chance(hero, "petrified"))
    return chances


@scenario
def gaze_total_concealment(**switch):
    """R11: the chance of having to save against a gazer that fog, darkness or a wall hides."""
    chances = {}
    for veil, row, light in (("fog", "..f..", "bright"), ("darkness", ".....", "dark"), ("wall", "..#..", "bright")):
        fight, gazer, _ = face_off(gorgon(), VIEWER, row, at=(4, 0), environment=Environment(light=light), **switch)
        chances[veil] = exact_odds(fight, EndTurn(gazer)).expected_events(SaveRolled)
    return chances


@scenario
def immunity_implies_vulnerability(**switch):
    """R16: 10 cold damage to a creature that is merely immune to fire, and to one of the fire subtype."""
    taken = []
    for victim in (dummy(Immunity("fire")), dummy(subtypes=("fire",))):
        fight, creature = alone(victim, **switch)
        fight.damage(creature, 10, "cold")
        taken.append(wounds(fight, creature)[0])
    return taken


@scenario
def negative_level_hp(**switch):
    """R19: current and maximum hit points, out of 100, under two negative levels and once they are lifted."""
    fight, hero = alone(dummy(racial_hit_dice=5), **switch)
    fight.apply(hero, DrainEnergy(2))
    drained = hit_points(fight, hero)
    fight.apply(hero, "restoration")
    return [drained, hit_points(fight, hero)]


@scenario
def con_loss_floor(**switch):
    """R21: current and maximum hit points at Con 1, for 7 Hit Dice that were down to 10 of 22."""
    fight, hero = alone(dummy(racial_hit_dice=7, hp=22), **switch)
    fight.damage(hero, 12)
    fight.apply(hero, SapAbility("con", "9"))
    return hit_points(fight, hero)


@scenario
def tremorsense_needs_motion(**switch):
    """R27: what is known of an invisible creature that keeps still, and then walks."""
    fight, worm, other = duel(dummy(Tremorsense(), skills=OBLIVIOUS), dummy(Invisible()), at=(12, 0), **switch)
    still = fight.awareness(worm, other)
    act(fight, Move(other, to=(11, 0)))
    return [still, fight.awareness(worm, other)]


@scenario
def psionics_is_magic(**switch):
    """R37: the wards against magic that a power goes through."""
    power = Power(Spell("jab", 1, (Damage("1"),), spell_resistance=True, psionic=True), kind="sp")
    passed = set()
    for ward in ("spell resistance", "antimagic field"):
        fight, mind, foe = duel(dummy(power), dummy(), at=(5, 0), **switch)
        fight.apply(foe, ward, caster_level=20)
        if fight.refusal(jab := Cast(mind, "jab", foe)) is None and exact_odds(fight, jab).expected_damage(foe):
            passed.add(ward)
    return passed


@scenario
def helpless_stacks_with_prone(**switch):
    """R43: by how much a blow and a shot are easier when a helpless target is also prone."""

    def face_needed(weapon, *states):
        fight, attacker, target = duel(dummy(attacks=(weapon,)), dummy(*map(Condition, states)), **switch)
        roll = swing(fight, Attack(attacker, target))
        return roll.ac.value - roll.bonus.value

    return {w.name: face_needed(w, "helpless") - face_needed(w, "helpless", "prone") for w in (CLUB, BOW)}


@scenario
def dying_check(**switch):
    """R44: hit points from -5, as its own turn begins, as the next creature's does, and as the next round does."""
    fight = arena(**switch)
    _, victim, _ = (fight.spawn(dummy(hp=10), at=(x, 0), side=str(x)) for x in range(3))
    start(fight)
    fight.damage(victim, 15)
    fight.force_dice(11)
    course = []
    for _ in range(3):
        fight.do(EndTurn(fight.current))
        course.append(fight.sheet(victim)["hp"])
    return course


TOO_FAR = "range.maximum"
EXPECTED = {
    "areas_round_corners": {"auras": {"aura"}, "none": set(), "auras-and-emanations": {"aura", "emanation"}},
    "range_penalty": {
        "capped": [-10, -10, -10, TOO_FAR],
        "six-increments": [-10, TOO_FAR, TOO_FAR, TOO_FAR],
        "uncapped": [-10, -12, -18, TOO_FAR],
    },
    "reach_weapon_dead_zone": {False: [1, 2], True: [2]},
    "gaze_kin_immunity": {True: 0, False: HALF},
    "gaze_avoid_roll": {"per-exposure": [QUARTER, QUARTER], "per-round": [0, HALF]},
    "gaze_total_concealment": {
        "blocks": {"fog": 0, "darkness": 0, "wall": 0},
        "fifty-percent": {"fog": HALF, "darkness": HALF, "wall": 0},
    },
    "immunity_implies_vulnerability": {False: [10, 15], True: [15, 15]},
    "negative_level_hp": {5: [(90, 90), (100, 100)], 0: [(100, 100), (100, 100)]},
    "con_loss_floor": {"maximum": (-5, 7), "current": (7, 7)},
    "tremorsense_needs_motion": {True: ["unaware", "located"], False: ["located", "located"]},
    "psionics_is_magic": {True: set(), False: {"spell resistance", "antimagic field"}},
    "helpless_stacks_with_prone": {False: {"club": 0, "bow": -4}, True: {"club": 4, "bow": -4}},
    "dying_check": {"round-end": [-5, -5, -6], "own-turn": [-6, -6, -6]},
}
"""The default of each switch comes first."""


@pytest.mark.parametrize(("switch", "value"), [(switch, value) for switch, row in EXPECTED.items() for value in row])
def test_a_switch_plays_as_its_ruling_says(switch, value):
    assert SCENARIOS[switch](**{switch: value}) == EXPECTED[switch][value]


def test_the_table_covers_every_value_of_every_switch():
    kinds = get_type_hints(Ruleset)
    values = {name: {True, False} if kind is bool else set(get_args(kind)) for name, kind in kinds.items()}
    assert {switch: set(row) for switch, row in EXPECTED.items()} == values
    assert SCENARIOS.keys() == EXPECTED.keys()


@pytest.mark.parametrize("switch", EXPECTED)
def test_each_value_has_an_outcome_of_its_own_and_the_first_is_the_default(switch):
    outcomes = list(EXPECTED[switch].values())
    assert all(outcomes.count(outcome) == 1 for outcome in outcomes)
    assert getattr(Ruleset(), switch) == next(iter(EXPECTED[switch]))
