from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, start
from readings import refused_for, why

from stonegaze import Attack, Drop, Encounter, PickUp
from stonegaze.components import DamageReduction, Gaseous, Incorporeal, Item, Speed, Weapon
from stonegaze.components.poisons import Incubating, Poisoned
from stonegaze.events import ActionBegun, AttackRolled, OpportunityTaken, SaveRolled
from stonegaze.formats.content import diseases, poisons
from stonegaze.systems.poison_clouds import ContainerAimed, SmashPoison, ThrowPoison
from stonegaze.systems.poison_handling import ApplyPoison, Swallow, WipeOff

POISONS, DISEASES = poisons(), diseases()
INJURY, CONTACT, MIST = "bloodroot", "nitharit", "dose of insanity mist"


def pair(*traits, gap=1, side="monsters", **fields):
    fight = arena()
    user = fight.spawn(dummy(attacks=(), **fields), at=(3, 3), side="heroes")
    other = fight.spawn(dummy(*traits), at=(3 + gap, 3), side=side)
    start(fight, user, other)
    return fight, user, other


def blade(poison=None, damage="1", **fields):
    return Item("blade", Weapon("blade", damage), coating=POISONS.get(poison), **fields)


def done(fight, action, *faces):
    """On a fresh turn, and told in both languages with no slot left empty."""
    next_turn_of(fight, action.actor)
    fight.force_dice(*faces)
    events = fight.do(action)
    assert not any("{" in fight.explain(events, lang=lang) for lang in ("en", "fr"))
    return events


def exposed(events):
    return [save.creature for save in of(events, SaveRolled) if save.name == "fort"]


@pytest.mark.rule("poison.handling-risk")
@pytest.mark.parametrize(("roll", "slips"), [(5, True), (6, False)])
def test_coating_a_weapon_exposes_the_handler_one_time_in_twenty(roll, slips):
    fight, user, other = pair(side="heroes")
    fight.give(user, blade(), "wielded")
    fight.give(user, "dose of bloodroot")
    coat = ApplyPoison(user, "dose of bloodroot", "blade")
    assert fight.odds(coat).chance(user, Poisoned) == Fraction(1, 20)
    assert len([action for action in fight.legal() if isinstance(action, ApplyPoison)]) == 1
    assert exposed(done(fight, coat, roll)) == [user] * slips
    assert refused_for(fight, Attack(user, other)) == "no-standard-left"
    assert refused_for(fight, coat) == "no-such-item"
    assert exposed(done(fight, Attack(user, other), 15)) == [other] * (not slips)


def test_coating_provokes():
    fight, user, _ = pair()
    fight.give(user, blade())
    fight.give(user, "dose of bloodroot")
    assert of(fight.do(ApplyPoison(user, "dose of bloodroot", "blade")), OpportunityTaken)


@pytest.mark.parametrize(
    ("dose", "item", "reason"),
    [
        ("dose of arsenic", blade(), "wrong-poison"),
        (MIST, blade(), "wrong-poison"),
        ("dose of bloodroot", Item("blade"), "wrong-poison"),
        ("dose of bloodroot", blade(INJURY), "already-poisoned"),
        ("meal", blade(), "not-a-dose"),
    ],
)
def test_a_dose_goes_only_where_it_can_work(dose, item, reason):
    fight, user, _ = pair()
    fight.give(user, item)
    fight.give(user, dose)
    assert refused_for(fight, ApplyPoison(user, dose, "blade")) == reason


@pytest.mark.rule("poison.one-dose-one-victim", "poison.stays-potent")
def test_a_coating_outlasts_years_misses_and_saving_but_not_its_first_wound():
    fight, user, other = pair()
    fight.give(user, blade(INJURY), "wielded")
    fight.advance(days=1000)
    fight = Encounter.loads(fight.dumps())
    assert [exposed(done(fight, Attack(user, other), face)) for face in (2, 15, 15)] == [[], [other], []]


@pytest.mark.rule("poison.stays-potent")
def test_a_coating_can_be_wiped_off():
    fight, user, other = pair(side="heroes")
    fight.give(user, blade(CONTACT), "wielded")
    assert not exposed(done(fight, WipeOff(user, "blade")) + done(fight, Attack(user, other), 15))


@pytest.mark.rule("poison.injury")
@pytest.mark.parametrize(("damage", "works"), [("10", False), ("11", True)])
def test_injury_poison_needs_a_wound_and_keeps_until_it_gets_one(damage, works):
    fight, user, other = pair(DamageReduction(10, "silver"))
    fight.give(user, blade(INJURY, damage), "wielded")
    assert exposed(done(fight, Attack(user, other), 15)) == [other] * works
    fight.remove(other, DamageReduction)
    assert exposed(done(fight, Attack(user, other, nonlethal=True), 18)) == [other] * (not works)


@pytest.mark.rule("poison.fumble")
@pytest.mark.parametrize(("faces", "saves"), [((1, 14), ["ref", "fort"]), ((1, 15), ["ref"]), ((2,), [])])
def test_a_natural_one_calls_for_a_reflex_save_against_ones_own_blade(faces, saves):
    fight, user, other = pair()
    fight.give(user, blade(INJURY), "wielded")
    assert fight.odds(Attack(user, other)).chance(user, Poisoned) == Fraction(1, 20) * Fraction(14, 20)
    rolled = of(done(fight, Attack(user, other), *faces), SaveRolled)
    assert [(save.creature, save.name) for save in rolled] == [(user, name) for name in saves]
    assert exposed(done(fight, Attack(user, other), 15)) == [other] * ("fort" not in saves)
    fight.give(user, blade(INJURY))
    assert not of(done(fight, Attack(user, other), 1), SaveRolled)  # the coated one is in its sheath
    fight.do(Drop(user, "blade"))
    fight.give(user, blade(INJURY), "wielded")
    assert only(done(fight, Attack(user, other), 1, 20), SaveRolled).dc.value == 15


@pytest.mark.parametrize(("first", "victims"), [(15, 1), (2, 0)])
def test_on_a_bow_the_dose_goes_with_the_next_shot(first, victims):
    fight, user, other = pair(gap=4)
    fight.give(user, "shortbow", "wielded")
    fight.give(user, "dose of bloodroot")
    done(fight, ApplyPoison(user, "dose of bloodroot", "shortbow"), 50)
    assert [len(exposed(done(fight, Attack(user, other), face))) for face in (first, 15)] == [victims, 0]


def test_one_arrow_of_a_bundle_carries_the_dose():
    fight, user, other = pair(gap=4)
    fight.give(user, "shortbow", "wielded")
    fight.give(user, "arrows")
    fight.give(user, "dose of bloodroot")
    done(fight, ApplyPoison(user, "dose of bloodroot", "arrows"), 50)
    shots = (Attack(user, other, ammunition=shot) for shot in (None, "arrows", "arrows"))
    assert [len(exposed(done(fight, shot, 15))) for shot in shots] == [0, 1, 0]


@pytest.mark.rule("poison.contact", "poison.one-dose-one-victim")
def test_a_coated_object_poisons_the_first_to_pick_it_up():
    fight, user, other = pair(side="heroes")
    fight.give(user, Item("idol", coating=POISONS[CONTACT]))
    fight.give(user, blade(CONTACT))
    for name in ("idol", "blade"):
        fight.do(Drop(user, name))
    assert [exposed(done(fight, PickUp(other, name))) for name in ("blade", "idol")] == [[], [other]]
    fight.do(Drop(other, "idol"))
    assert not exposed(done(fight, PickUp(user, "idol")))


@pytest.mark.rule("poison.ingested")
def test_doctored_food_poisons_whoever_eats_it():
    fight, user, _ = pair(side="heroes")
    for name in ("meal", "cup of wine", "dose of arsenic"):
        fight.give(user, name)
    assert not exposed(done(fight, ApplyPoison(user, "dose of arsenic", "meal"), 50))
    assert not exposed(done(fight, Swallow(user, "cup of wine")))
    assert exposed(done(fight, Swallow(user, "meal"))) == [user]
    assert refused_for(fight, Swallow(user, "meal")) == "no-such-item"


@pytest.mark.rule("poison.ingested")
@pytest.mark.parametrize("gap", [1, 2])
def test_only_an_unconscious_neighbour_can_be_fed_a_dose(gap):
    fight, user, other = pair(gap=gap)
    fight.give(user, "dose of arsenic")
    fight.give(user, "dose of bloodroot")
    assert refused_for(fight, Swallow(user, "dose of bloodroot")) == "not-edible"
    feed = Swallow(user, "dose of arsenic", other)
    assert refused_for(fight, feed) == ("not-unconscious" if gap == 1 else "out-of-reach")
    fight.apply(other, "unconscious")
    assert exposed(fight.do(feed)) == [other] if gap == 1 else refused_for(fight, feed) == "out-of-reach"


def crowd(*places, rows=()):
    fight = arena(*rows)
    user = fight.spawn(dummy(), at=(1, 5), side="heroes")
    others = [fight.spawn(dummy(), at=place, side="heroes") for place in places]
    fight.give(user, MIST)
    start(fight)
    return fight, user, others


@pytest.mark.rule("poison.inhaled-cloud", "poison.inhaled-thrown")
def test_a_dose_fills_two_squares_by_two():
    fight, user, others = crowd((4, 4), (5, 4), (4, 5), (5, 5), (6, 5), (5, 6), (3, 4), (4, 3))
    assert sorted(exposed(done(fight, ThrowPoison(user, MIST, at=(5, 5)), 7))) == others[:4]
    assert refused_for(fight, ThrowPoison(user, MIST, at=(5, 5))) == "no-such-item"


@pytest.mark.rule("poison.inhaled-cloud")
def test_the_cloud_is_two_levels_high():
    fight, user, _ = crowd()
    fliers = [
        fight.spawn(dummy(speed=Speed(fly=6, maneuverability="perfect")), at=(4, 4, z), side="heroes") for z in (1, 2)
    ]
    assert exposed(done(fight, ThrowPoison(user, MIST, at=(5, 5)), 19)) == fliers[:1]


@pytest.mark.rule("poison.inhaled-thrown")
@pytest.mark.parametrize(("gap", "penalty"), [(2, 0), (3, -2), (10, -8)])
@pytest.mark.parametrize("at_square", [True, False])
def test_a_container_has_an_increment_of_two_squares(gap, penalty, at_square):
    fight, user, other = pair(gap=gap)
    fight.give(user, MIST)
    assert refused_for(fight, ThrowPoison(user, MIST, at=(14, 3))) == "beyond-shot"
    events = done(fight, ThrowPoison(user, MIST, at=(3 + gap, 3)) if at_square else ThrowPoison(user, MIST, other), 19)
    assert only(events, ContainerAimed if at_square else AttackRolled).bonus.value == penalty
    assert exposed(events) == [other]


@pytest.mark.rule("poison.inhaled-thrown")
def test_a_miss_bursts_a_square_away_for_each_increment():
    fight, user, others = crowd((5, 5), (6, 4), (7, 5), (8, 5))
    assert sorted(exposed(done(fight, ThrowPoison(user, MIST, at=(5, 5)), 6, 1))) == others[1:3]


def test_a_stray_container_bursts_against_a_wall_and_the_cloud_stays_on_its_side():
    fight, user, others = crowd((5, 5), (7, 5), rows=["......#..."] * 9)
    assert exposed(done(fight, ThrowPoison(user, MIST, at=(5, 5)), 2, 1)) == others[:1]


def test_the_odds_of_a_throw_are_exact():
    fight, user, other = pair(gap=2)
    fight.give(user, MIST)
    odds = fight.odds(ThrowPoison(user, MIST, other))
    assert odds.chance(other, Poisoned) == Fraction(11, 20) + Fraction(9, 20) * Fraction(3, 8)


@pytest.mark.rule("poison.inhaled-thrown")
def test_a_blow_bursts_a_container():
    fight, user, _ = crowd()
    assert refused_for(fight, SmashPoison(user, MIST)) == "nothing-to-smash"
    fight.do(Drop(user, MIST))
    assert [exposed(done(fight, SmashPoison(user, MIST), face)) for face in (4, 5)] == [[], [user]]
    assert refused_for(fight, SmashPoison(user, MIST)) == "nothing-to-smash"


@pytest.mark.rule("gaseous.no-breathing")
def test_a_gaseous_creature_breathes_no_poison_and_no_disease():
    fight, user, other = pair(Gaseous(), gap=2)
    fight.give(user, MIST)
    assert not exposed(done(fight, ThrowPoison(user, MIST, at=(5, 3)), 19))
    assert not exposed(fight.apply(other, "insanity mist") + fight.apply(other, "mindfire"))


@pytest.mark.rule("disease.vectors", "disease.exposure-save")
@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("red ache", {"wound"}),
        ("the shakes", {"wound", "glance", "touch", "swallow"}),
        ("blinding sickness", {"swallow"}),
        ("mindfire", {"swallow"}),
    ],
)
def test_a_tainted_thing_infects_as_its_disease_spreads(name, ways):
    def infects(way):
        fight, user, other = pair(*[DamageReduction(5)] * (way == "glance"), side="heroes")
        fight.give(user, blade(taint=DISEASES[name], use="food"), "wielded")
        if way == "touch":
            fight.do(Drop(user, "blade"))
        action = {"touch": PickUp(user, "blade"), "swallow": Swallow(user, "blade")}.get(way, Attack(user, other))
        done(fight, action, *[15] * isinstance(action, Attack), 2)
        return fight.get(other if isinstance(action, Attack) else user, Incubating) is not None

    assert set(filter(infects, ("wound", "glance", "touch", "swallow"))) == ways


def test_a_shot_that_glances_off_takes_its_dose_with_it():
    fight, user, other = pair(DamageReduction(20), gap=4)
    fight.give(
        user, Item("bow", Weapon("bow", "1", ranged="projectile", increment=9), coating=POISONS[INJURY]), "wielded"
    )
    done(fight, Attack(user, other), 15)
    fight.remove(other, DamageReduction)
    assert not exposed(done(fight, Attack(user, other), 15))


def test_a_blade_that_passes_through_leaves_no_contact_poison():
    fight, user, other = pair(Incorporeal())
    fight.give(user, blade(CONTACT), "wielded")
    assert not exposed(done(fight, Attack(user, other), 19))


def test_feeding_a_dose_takes_the_whole_round():
    fight, user, other = pair()
    fight.give(user, "dose of arsenic")
    fight.apply(other, "unconscious")
    assert only(fight.do(Swallow(user, "dose of arsenic", other)), ActionBegun).cost == "full-round"


def test_a_flask_is_thrown_at_a_foe_or_at_a_square_but_not_at_both_or_neither():
    fight, user, other = pair(gap=2)
    fight.give(user, MIST)
    aims = [{"target": other}, {"at": (5, 5)}, {"target": other, "at": (5, 5)}, {}, {"target": user}]
    assert [why(fight, ThrowPoison(user, MIST, **aim)) for aim in aims] == [None, None, *["target-or-square"] * 3]


@pytest.mark.parametrize(("poison", "offered"), [(INJURY, 1), (None, 0)])
def test_only_a_coated_blade_can_be_thought_of_as_one_to_wipe(poison, offered):
    fight, user, _ = pair(wielded=(blade(poison),))
    assert len(of(fight.conceivable(user), WipeOff)) == offered
