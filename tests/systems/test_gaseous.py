import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start
from readings import damage_in, refused_under

from stonegaze import Attack, Cast, Charge, Drop, Hide, Move, OpenDoor, Run, TurnGaseous, UseItem
from stonegaze.components import (
    Abilities,
    Armor,
    Damage,
    DamageReduction,
    Duration,
    Environment,
    Ethereal,
    Gaseous,
    GaseousForm,
    Gaze,
    Invisible,
    Item,
    Modifier,
    Power,
    Spell,
    Weapon,
    Wind,
)
from stonegaze.events import (
    ActionBegun,
    AttackRolled,
    Damaged,
    Fell,
    NoticeRolled,
    OpportunityTaken,
    PlatePressed,
    SaveRolled,
    StealthRolled,
)

FORM = GaseousForm()
BOLT = Spell("bolt", 1, (Damage("12"),))


def misted(first, second, *rows, x=1, **options):
    """The first has turned to gas before the second's eyes, and a new turn of its own has begun."""
    fight = arena(*rows, **options)
    mist, foe = fight.spawn(first, at=(0, 0), side="first"), fight.spawn(second, at=(x, 0), side="second")
    start(fight)
    fight.add(mist, FORM)
    fight.do(TurnGaseous(mist))
    next_turn_of(fight, mist)
    return fight, mist, foe


@pytest.mark.rule("gaseous.kind")
@pytest.mark.parametrize(("kind", "provoked"), [("su", 0), ("sp", 1)])
def test_turning_to_gas_is_a_standard_action_that_provokes_only_if_spell_like(kind, provoked):
    fight = arena()
    vampire, man = (
        fight.spawn(dummy(GaseousForm(kind=kind)), at=(0, 0), side="a"),
        fight.spawn(dummy(), at=(1, 0), side="b"),
    )
    start(fight)
    events = fight.do(TurnGaseous(vampire))
    assert (only(events, ActionBegun).cost, len(of(events, OpportunityTaken))) == ("standard", provoked)
    assert fight.get(vampire, Gaseous)
    next_turn_of(fight, man)
    assert refused_under(fight, TurnGaseous(man)) == "gaseous.kind"
    next_turn_of(fight, vampire)
    fight.do(TurnGaseous(vampire, on=False))
    assert not fight.get(vampire, Gaseous)


@pytest.mark.rule("gaseous.flies-cannot-run", "d20.falling")
def test_it_flies_at_its_own_speed_cannot_run_and_falls_when_it_turns_solid():
    fight, mist, _ = misted(dummy(), dummy(), ".^c~......", x=9)
    assert fight.reachable(mist) == {(x, 0): x for x in (1, 2, 3, 4)}
    assert refused_under(fight, Run(mist, (6, 0))) == "gaseous.flies-cannot-run"
    assert not of(fight.do(Move(mist, (1, 0))), PlatePressed)
    fight.do(Move(mist, (1, 0, 2)))
    next_turn_of(fight, mist)
    assert only(fight.do(TurnGaseous(mist, on=False)), Fell).squares == 2


@pytest.mark.rule("gaseous.cracks-not-solids")
def test_it_seeps_past_doors_bars_and_holes_but_not_stone_glass_or_force():
    for symbol in "#gF+po":
        fight, mist, _ = misted(dummy(), dummy(), f".{symbol}....", x=5)
        assert ((2, 0) in fight.reachable(mist)) == (not fight.refusal(Move(mist, (2, 0)))) == (symbol in "+po")
        if symbol in "+po":
            fight.do(Move(mist, (1, 0)))
            assert refused_under(fight, TurnGaseous(mist, on=False)) == "d20.space-and-reach"
    assert fight.refusal(Move(mist, (1, 0, -1)))


def test_it_seeps_past_a_door_that_was_added_during_the_fight():
    fight, mist, _ = misted(dummy(), dummy(), ".#....", x=5)
    fight.edit_map(cells={(1, 0): "+"})
    assert not fight.grid.doors[0].open
    assert (2, 0) in fight.reachable(mist)


@pytest.mark.rule("gaseous.no-physical-attacks")
def test_it_strikes_nothing_handles_nothing_and_takes_no_opportunity():
    potion = Item("potion", use="potion", spell=BOLT)
    fight, mist, foe = misted(dummy(carried=(potion,)), dummy(), "......", "+.....")
    for action in (
        Attack(mist, foe),
        Charge(mist, foe),
        OpenDoor(mist, 0),
        UseItem(mist, "potion"),
        Drop(mist, "potion"),
    ):
        assert refused_under(fight, action) == "gaseous.no-physical-attacks"
    next_turn_of(fight, foe)
    assert not of(fight.do(Move(foe, (5, 0))), OpportunityTaken)


@pytest.mark.rule("gaseous.casting-limit")
def test_it_casts_only_what_has_no_component():
    def caster(kind, *components):
        fight, mist, foe = misted(
            dummy(Power(Spell("bolt", 1, (Damage("12"),), components=components), kind=kind)), dummy(), x=3
        )
        return fight, Cast(mist, "bolt", foe)

    for component in ("verbal", "somatic", "material", "focus"):
        assert refused_under(*caster("spell", component)) == "gaseous.casting-limit"
    for fight, cast in (caster("spell"), caster("sp", "verbal")):
        assert damage_in(fight.do(cast)) == 12


@pytest.mark.rule("gaseous.loses-supernatural")
def test_its_supernatural_abilities_are_gone_until_it_turns_solid():
    fight, mist, foe = misted(dummy(Gaze(Damage("1")), Power(BOLT, kind="su")), dummy(name="Man"), x=3)
    assert fight.refusal(Cast(mist, "bolt", foe))
    assert not of(next_turn_of(fight, mist), SaveRolled)
    fight.do(TurnGaseous(mist, on=False))
    assert len(of(next_turn_of(fight, mist), SaveRolled)) == 1
    assert damage_in(fight.do(Cast(mist, "bolt", foe))) == 12


def test_a_supernatural_effect_that_another_put_on_it_stays():
    fight, mist, foe = misted(dummy(), dummy())
    fight.add(mist, Modifier("ac", -2, kind="su", duration=Duration(rounds=5)))
    next_turn_of(fight, foe)
    assert only(fight.do(Attack(foe, mist)), AttackRolled).ac.value == 8


@pytest.mark.rule("gaseous.damage-reduction", "gaseous.not-incorporeal")
@pytest.mark.parametrize(
    ("weapon", "faces", "damage"),
    [
        (Weapon("sword", "12"), [15], 2),
        (Weapon("sword", "11", enhancement=1), [15], 12),
        (Weapon("sword", "12"), [20, 20], 14),
    ],
)
def test_it_has_dr_10_against_all_but_magic_and_takes_critical_hits(weapon, faces, damage):
    fight, mist, foe = misted(dummy(DamageReduction(20, "silver", kind="su")), dummy(attacks=(weapon,)))
    next_turn_of(fight, foe)
    fight.force_dice(*faces)
    assert damage_in(fight.do(Attack(foe, mist))) == damage


@pytest.mark.rule("gaseous.magic-affects-it")
@pytest.mark.parametrize("kind", ["spell", "sp", "su"])
def test_magic_hurts_it_in_full(kind):
    fight, mist, foe = misted(dummy(), dummy(Power(BOLT, kind=kind)))
    next_turn_of(fight, foe)
    assert damage_in(fight.do(Cast(foe, "bolt", mist))) == 12


@pytest.mark.rule("gaseous.no-breathing")
def test_what_is_breathed_does_nothing_to_it_and_calls_for_no_save():
    fumes = Spell("fumes", 1, (Damage("12"),), save="fort", descriptors=("inhaled",))
    fight, mist, foe = misted(dummy(), dummy())
    assert [len(of(fight.apply(creature, fumes), SaveRolled)) for creature in (mist, foe)] == [0, 1]


@pytest.mark.rule("gaseous.armor-class")
@pytest.mark.parametrize(("extra", "expected"), [((), 15), ((Modifier("ac", 4, "armor", force=True),), 19)])
def test_it_keeps_size_dexterity_deflection_and_force_armor(extra, expected):
    worn = Item("plate", armor=Armor("heavy", 8, max_dex=1)), Item("shield", armor=Armor("shield", 2))
    traits = Modifier("ac", 3, "natural armor"), Modifier("ac", 1, "deflection"), *extra
    fight, mist, foe = misted(dummy(*traits, size="small", abilities=Abilities(dex=16), worn=worn), dummy())
    next_turn_of(fight, foe)
    assert only(fight.do(Attack(foe, mist)), AttackRolled).ac.value == expected


@pytest.mark.rule("gaseous.no-liquids")
def test_it_keeps_out_of_water_and_floats_over_it():
    fight, mist, _ = misted(dummy(), dummy(), ".ww.....", x=7)
    assert (refused_under(fight, Move(mist, (1, 0))), fight.reachable(mist)) == ("gaseous.no-liquids", {})
    fight.do(Move(mist, (1, 0, 1)))
    assert refused_under(fight, Move(mist, (1, 0, 0))) == "gaseous.no-liquids"
    next_turn_of(fight, mist)
    fight.do(Move(mist, (3, 0)))
    assert fight.position(mist) == (3, 0)
    swimmer = fight.spawn(dummy(FORM), at=(1, 0), side="first")
    next_turn_of(fight, swimmer)
    assert refused_under(fight, TurnGaseous(swimmer)) == "gaseous.no-liquids"


def blown(wind, *rows, traits=()):
    fight, mist, _ = misted(dummy(), dummy(), *rows, x=9)
    for trait in traits:
        fight.add(mist, trait)
    fight.set_environment(Environment(wind=wind))
    assert mist not in [event.creature for event in of(next_turn_of(fight, mist), Damaged)]
    return fight.position(mist)


@pytest.mark.rule("gaseous.wind")
def test_wind_pushes_it_as_far_as_there_is_room_and_does_no_harm():
    assert [blown(Wind((0, 1), force)) for force in ("light", "strong", "tornado")] == [(0, 1), (0, 4), (0, 11)]
    assert blown(Wind((1, 1), "severe")) == (4, 4)
    assert [blown(Wind((1, 0), "tornado"), f"...{symbol}......")[0] for symbol in "#w+"] == [2, 2, 8]
    assert blown(Wind((0, 0), "tornado")) == blown(Wind((1, 0)), traits=[Ethereal(kind="spell")]) == (0, 0)


def test_wind_does_not_push_it_onto_someone_unnoticed():
    fight, mist, _ = misted(dummy(), dummy(Invisible()), x=4)
    fight.set_environment(Environment(wind=Wind((1, 0), "strong")))
    next_turn_of(fight, mist)
    assert fight.position(mist) == (3, 0)


@pytest.mark.rule("gaseous.spot-dc")
@pytest.mark.parametrize(("die", "known"), [(14, False), (15, True)])
def test_telling_it_from_mist_takes_a_spot_check_of_15(die, known):
    fight = arena()
    man = fight.spawn(dummy(), at=(0, 0), side="a")
    mist = fight.spawn(dummy(Gaseous()), at=(1, 0), side="b")
    assert fight.awareness(man, mist) != "seen"
    fight.force_dice(die)
    assert only(fight.start(order=[man, mist]), NoticeRolled).dc.value == 15
    assert (fight.awareness(man, mist) == "seen") == known


def test_whoever_saw_it_change_needs_no_check():
    fight, mist, foe = misted(dummy(), dummy(skills={"spot": -20}))
    assert fight.awareness(foe, mist) == "seen"


@pytest.mark.rule("gaseous.hide-bonus")
def test_it_hides_at_plus_20_in_fog():
    for row, bonus in [("f...", 20), ("....", 0)]:
        fight, mist, _ = misted(dummy(), dummy(), row)
        events = fight.do(Hide(mist))
        assert only(events, StealthRolled).bonus.value == bonus
        assert ("gaseous.hide-bonus" in rules_in(events)) == bool(bonus)


def test_it_is_offered_the_form_that_it_is_not_in():
    fight, mist, _ = misted(dummy(), dummy(), x=9)
    assert of(fight.legal(), TurnGaseous) == [TurnGaseous(mist, False)]
    fight.do(TurnGaseous(mist, False))
    next_turn_of(fight, mist)
    assert of(fight.legal(), TurnGaseous) == [TurnGaseous(mist, True)]
