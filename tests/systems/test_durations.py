import pytest
from arena import arena, dummy, next_turn_of, of, only, start

from stonegaze import Attack, Cast, Encounter, EndTurn, InvalidValueError, Move, Ready
from stonegaze.components import (
    Aim,
    Area,
    Body,
    Condition,
    Duration,
    Ethereal,
    Grant,
    Inflict,
    Invisible,
    Modifier,
    Position,
    Power,
    Rider,
    Spell,
    Text,
    Weapon,
    Zone,
)
from stonegaze.events import TraitEnded, TraitGained, TraitRestored, TraitSuppressed
from stonegaze.rules import Plugin, Suppression

WARD = Modifier("ac", 4, "morale")


def trio(*traits, **options):
    """Three foes, in their order. The second has the traits, and it is its turn."""
    fight = arena(**options)
    a, b, c = (fight.spawn(dummy(*traits * (n == 1)), at=(n, 0), side=str(n)) for n in range(3))
    start(fight)
    fight.do(EndTurn(a))
    return fight, a, b, c


def hexing(level=1, **duration):
    return Power(Spell("hex", 1, (Inflict("shaken"),), duration=Duration(**duration)), level, kind="su")


def turns_while_shaken(fight, creature):
    """Whose turns it lasts into, from the one under way."""
    turns = []
    while "shaken" in fight.sheet(creature)["conditions"] and len(turns) < 30:
        turns.append(fight.current)
        fight.do(EndTurn(fight.current))
    return turns


@pytest.mark.rule("duration.rounds", "duration.expiry")
@pytest.mark.parametrize(("rounds", "per_level", "lasts"), [(1, False, 1), (2, False, 2), (2, True, 6)])
def test_rounds_are_counted_as_the_creators_turn_starts(rounds, per_level, lasts):
    fight, a, b, c = trio(hexing(3, rounds=rounds, per_level=per_level))
    fight.do(Cast(b, "hex", c))
    assert turns_while_shaken(fight, c) == [b, c, a] * lasts


@pytest.mark.rule("duration.end-of-next-turn")
def test_until_the_end_of_its_next_turn_leaves_out_a_turn_under_way():
    fight, a, b, c = trio(hexing(turns=1))
    fight.do(Cast(b, "hex", b))
    assert turns_while_shaken(fight, b) == [b, c, a, b]
    fight.apply(a, Inflict("shaken", Duration(turns=1)))
    assert turns_while_shaken(fight, a) == [c, a]


def test_the_first_of_several_limits_ends_it():
    fight, a, b, c = trio(hexing(rounds=1, turns=5))
    fight.do(Cast(b, "hex", c))
    assert turns_while_shaken(fight, c) == [b, c, a]


@pytest.mark.rule("duration.rounds")
@pytest.mark.parametrize("fate", ["dies", "leaves"])
@pytest.mark.parametrize("last", [False, True])
def test_the_clock_of_a_creator_that_is_gone_ticks_on_its_count(fate, last):
    fight, a, b, c = trio(hexing(rounds=2))
    if last:
        fight.despawn(c)
    fight.do(Cast(b, "hex", a))
    fight.do(EndTurn(b))
    fight.damage(b, 200) if fate == "dies" else fight.despawn(b)
    assert turns_while_shaken(fight, a) == ([a] if last else [c, a]) * 2


@pytest.mark.rule("duration.rounds")
def test_with_no_creator_the_clock_is_the_count_on_which_it_began():
    fight, a, b, c = trio()
    fight.apply(a, "shaken", rounds=1)
    assert turns_while_shaken(fight, a) == [b, c, a]


def test_what_began_before_the_fight_lasts_whole_rounds():
    fight = arena()
    a, b = (fight.spawn(dummy(), at=(n, 0), side=str(n)) for n in range(2))
    fight.apply(b, "shaken", rounds=2)
    fight.start(order=[a, b])
    assert turns_while_shaken(fight, b) == [a, b, a, b]


def test_a_readied_spell_lasts_its_full_rounds_from_the_casters_new_count():
    fight, a, b, c = trio(hexing(rounds=2))
    fight.do(Ready(b, Cast(b, "hex"), "attacks", watched=a))
    next_turn_of(fight, a)
    fight.do(Attack(a, b))
    assert turns_while_shaken(fight, a) == [a, c, b, a, c]


@pytest.mark.rule("duration.expiry")
def test_a_second_longer_cause_outlasts_the_first_and_survives_a_save():
    fight, a, b, c = trio()
    fight.apply(a, "dazzled", rounds=1)
    fight.apply(a, "dazzled", rounds=4)
    fight, turns = Encounter.loads(fight.dumps()), []
    while "dazzled" in fight.sheet(a)["conditions"]:
        turns.append(fight.current)
        fight.do(EndTurn(fight.current))
    assert turns == [b, c, a] * 4


def test_what_an_instant_leaves_behind_stays_and_is_not_magic():
    fight, a, b, _ = trio()
    fight.apply(a, "shaken")
    next_turn_of(fight, b)
    assert [(cause.kind, cause.duration) for cause in fight.get_all(a, Condition)] == [("ex", None)]


@pytest.mark.rule("duration.conditional")
def test_a_trait_can_last_until_a_condition_comes_or_while_one_stays():
    fight, a, _, _ = trio()
    fight.add(a, Invisible(duration=Duration(until="prone")))
    fight.apply(a, "shaken")
    fight.add(a, Text("jitters", duration=Duration(during="shaken")))
    assert fight.get(a, Invisible)
    fight.apply(a, "prone")
    assert (fight.get(a, Invisible), fight.get(a, Text).name) == (None, "jitters")
    fight.remove(a, Condition)
    assert fight.get(a, Text) is None
    fight.add(a, Text("jitters", duration=Duration(during="shaken")))
    assert fight.get(a, Text) is None


@pytest.mark.parametrize("limit", ["rounds", "turns"])
def test_a_trait_that_two_limits_end_at_once_ends_once(limit):
    fight, a, b, _ = trio()
    fight.apply(a, Inflict("shaken", Duration(**{limit: 1})))
    fight.add(a, Text("jitters", duration=Duration(during="shaken", **{limit: 1})))
    assert [event.name for event in of(next_turn_of(fight, b), TraitEnded)] == ["shaken", "jitters"]


def test_a_suppressed_trait_comes_back_but_its_clock_runs_on():
    plugin = Plugin("dead magic")

    @plugin.answers(Suppression)
    def in_the_first_row(play, question):
        if question.trait.kind == "su" and play.need(question.bearer, Position).y == 0:
            question.rule = "antimagic.suppresses-magic"

    fight, a, b, _ = trio(plugins=[plugin])
    only(fight.add(a, Invisible(duration=Duration(rounds=1))), TraitSuppressed)
    assert (fight.get(a, Invisible), len(fight.get_all(a, Invisible))) == (None, 1)
    only(fight.add(a, Position(0, 1)), TraitRestored)
    assert fight.get(a, Invisible)
    fight.add(a, Position(0, 0))
    next_turn_of(fight, b)
    assert fight.get_all(a, Invisible) == []


def lasting(shape, **fields):
    reach = "close" if shape == "emanation" else "personal"
    usual = {"range": reach, "area": Area(shape, 4), "lingers": True, "duration": Duration(rounds=2)}
    return Spell("ward", 1, (Grant(WARD),), **{**usual, **fields})


def corridor(spell):
    """A caster, an open door, and a friend 3 squares along."""
    fight = arena("." * 12, walls=[((2, 0), (2, 1), "door")])
    fight.edit_map(doors={0: True})
    caster = fight.spawn(dummy(Power(spell)), at=(0, 0), side="a")
    friend = fight.spawn(dummy(), at=(3, 0), side="a")
    start(fight)
    return fight, caster, friend


def ac(fight, creature):
    return fight.sheet(creature)["ac"]


AIMS = {"aura": {}, "cone": {"direction": (1, 0)}, "emanation": {"at": (1, 0)}, "line": {"direction": (1, 0)}}


@pytest.mark.rule("line-of-effect.ongoing-areas", "duration.expiry")
@pytest.mark.parametrize("shape", AIMS)
def test_a_lasting_area_holds_only_while_it_reaches_and_until_it_ends(shape):
    fight, caster, friend = corridor(lasting(shape))
    fight.do(Cast(caster, "ward", **AIMS[shape]))
    assert ac(fight, friend) == 14
    for is_open, armor in [(False, 10), (True, 14)]:
        fight.edit_map(doors={0: is_open})
        assert ac(fight, friend) == armor
    for x, armor in [(5, 10), (4, 14)]:
        fight.add(friend, Position(x, 0))
        assert ac(fight, friend) == armor
    fight = Encounter.loads(fight.dumps())
    for armor, zones in [(14, 1), (10, 0)]:
        next_turn_of(fight, caster)
        assert (ac(fight, friend), len(fight.view().zones)) == (armor, zones)


@pytest.mark.rule("aura.follows-owner")
def test_a_lasting_aura_moves_with_its_owner_and_leaves_with_it():
    fight, caster, friend = corridor(lasting("aura"))
    fight.add(friend, Position(8, 0))
    fight.do(Cast(caster, "ward"))
    fight.do(Move(caster, (3, 0)))
    assert (ac(fight, caster), ac(fight, friend)) == (14, 10)
    next_turn_of(fight, caster)
    fight.do(Move(caster, (4, 0)))
    assert ac(fight, friend) == 14
    fight.despawn(caster)
    assert ac(fight, friend) == 10


@pytest.mark.parametrize("shape", ["cone", "emanation", "line"])
def test_other_lasting_areas_stay_where_they_were_put(shape):
    fight, caster, friend = corridor(lasting(shape))
    fight.do(Cast(caster, "ward", **AIMS[shape]))
    fight.add(caster, Position(9, 0))
    assert (ac(fight, caster), ac(fight, friend)) == (10, 14)
    fight.despawn(caster)
    assert ac(fight, friend) == 14


def test_a_lasting_cone_starts_at_the_square_that_a_big_caster_chose():
    fight = arena()
    caster = fight.spawn(dummy(Power(lasting("cone")), size="large"), at=(4, 4), side="a")
    start(fight)
    fight.do(Cast(caster, "ward", direction=(1, 0), origin=(5, 5)))
    assert fight.view().zones[0].cells[0] == (6, 5)


def test_a_lasting_area_stays_on_its_creators_plane():
    fight, caster, friend = corridor(lasting("line"))
    fight.do(Cast(caster, "ward", direction=(1, 0)))
    fight.add(friend, Ethereal())
    assert ac(fight, friend) == 10


def test_an_area_from_nobody_takes_no_side():
    fight, caster, friend = corridor(lasting("aura"))
    fight.apply(None, lasting("aura", affects="allies"), aim=Aim(at=(6, 0)))
    assert (ac(fight, caster), ac(fight, friend)) == (10, 14)


def test_an_aura_grows_with_its_owner():
    fight = arena()
    owner = fight.spawn(dummy(Zone(Area("aura", 2), (WARD,))), at=(0, 0), side="a")
    friend = fight.spawn(dummy(), at=(3, 0), side="a")
    fight.add(owner, Body("large"))
    assert ac(fight, friend) == 14


def test_a_spent_area_leaves_no_entity_behind():
    fight, caster, _ = corridor(lasting("line", duration=Duration(rounds=1)))
    zone = of(fight.do(Cast(caster, "ward", direction=(1, 0))), TraitGained)[0].creature
    assert fight.entity(zone)
    next_turn_of(fight, caster)
    with pytest.raises(InvalidValueError):
        fight.entity(zone)


def test_a_creator_whose_turn_is_still_to_come_counts_that_turn():
    fight = arena()
    sting = Weapon("sting", "1", riders=(Rider(Inflict("shaken", Duration(rounds=2))),))
    a, b = fight.spawn(dummy(), at=(1, 0), side="a"), fight.spawn(dummy(attacks=(sting,)), at=(0, 0), side="b")
    start(fight)
    fight.force_dice(15)
    fight.do(Move(a, (3, 0)))
    assert turns_while_shaken(fight, a) == [a, b, a]
