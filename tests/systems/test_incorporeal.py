from fractions import Fraction

import pytest
from arena import CLUB, arena, dummy, next_turn_of, of, only, rules_in, start
from readings import damage_in, has, refused_under

from stonegaze import Attack, Cast, Drop, Manifest, Move, OpenDoor, PickUp, Speak, Track
from stonegaze.components import (
    Abilities,
    Armor,
    Blindsight,
    Damage,
    Ethereal,
    Feat,
    Incorporeal,
    Inflict,
    Invisible,
    Item,
    Manifestation,
    Modifier,
    Power,
    Rider,
    Scent,
    SneakAttack,
    Spell,
    Tremorsense,
    Weapon,
)
from stonegaze.events import AttackRolled, Fell, HarmIgnored, NoticeRolled, PlatePressed, TrailSought

BODILESS, GHOST = Incorporeal(), (Ethereal(), Manifestation())
SWORD, MAGIC_SWORD = Weapon("sword", "8"), Weapon("sword", "7", enhancement=1)
TOUCH = Weapon("touch", "1", grip="natural", qualities=("touch",))
SICKEN = Rider(Inflict("sickened"), "contact")


def duel(first, second, *rows, x=1, **options):
    """Two foes, on the first one's turn."""
    fight = arena(*rows, **options)
    one, two = fight.spawn(first, at=(0, 0), side="first"), fight.spawn(second, at=(x, 0), side="second")
    start(fight)
    return fight, one, two


def blow(fight, attacker, target, *faces):
    fight.force_dice(*faces or (15,))
    return fight.do(Attack(attacker, target))


def listening(events, listener):
    return [check for check in of(events, NoticeRolled) if (check.creature, check.name) == (listener, "listen")]


@pytest.mark.rule("condition.incorporeal", "incorporeal.same-plane")
def test_it_is_seen_and_targeted_and_strikes_back():
    fight, man, spirit = duel(dummy(), dummy(attacks=(SWORD,)))
    assert "condition.incorporeal" in rules_in(fight.add(spirit, BODILESS))
    assert fight.awareness(man, spirit) == "seen"
    assert only(blow(fight, man, spirit), AttackRolled).hit
    next_turn_of(fight, spirit)
    assert damage_in(blow(fight, spirit, man)) == 8


@pytest.mark.rule("incorporeal.mundane-immunity", "incorporeal.force-and-ghost-touch", "incorporeal.half-ignore")
@pytest.mark.rule("incorporeal.harmed-only-by")
def test_a_plain_blade_never_hurts_it_a_magic_one_half_the_time_and_ghost_touch_always():
    special = [Weapon("sword", "8", qualities=(quality,)) for quality in ("ghost touch", "force")]
    masterwork = Weapon("sword", "8", masterwork=True, material="silver")
    for weapon, chance in zip((SWORD, masterwork, MAGIC_SWORD, *special), (0, 0, Fraction(1, 2), 1, 1), strict=True):
        fight, man, spirit = duel(dummy(attacks=(weapon,)), dummy(BODILESS, ac=1))
        assert fight.odds(Attack(man, spirit)).expected_damage(spirit) == Fraction(19, 20) * chance * 8
        assert len(of(blow(fight, man, spirit), HarmIgnored)) == (0 < chance < 1)


@pytest.mark.parametrize(
    ("kind", "damage_type", "descriptors", "expected"),
    [
        *(("ex", energy, (), 0) for energy in ("fire", "cold", "acid")),
        *((kind, "fire", (), 4) for kind in ("spell", "sp", "su")),
        ("spell", "positive", (), 4),
        ("spell", "force", (), 8),
        ("spell", "untyped", ("force",), 8),
    ],
)
def test_magic_lands_half_the_time_and_force_every_time(kind, damage_type, descriptors, expected):
    spell = Spell("bolt", 1, (Damage("8", damage_type),), descriptors=descriptors)
    fight, caster, spirit = duel(dummy(Power(spell, kind=kind)), dummy(BODILESS), x=3)
    bolt = Cast(caster, "bolt", spirit)
    assert fight.odds(bolt).expected_damage(spirit) == expected


def test_a_torch_does_nothing_to_it():
    fight, _, spirit = duel(dummy(), dummy(BODILESS))
    assert damage_in(fight.damage(spirit, 5, "fire", kind="ex")) == 0


@pytest.mark.rule("incorporeal.half-ignore")
@pytest.mark.parametrize(("roll", "damage"), [(50, 0), (51, 8)])
def test_an_ignored_blow_takes_its_riders_with_it(roll, damage):
    weapon = Weapon("sword", "7", enhancement=1, riders=(SICKEN,))
    fight, man, spirit = duel(dummy(attacks=(weapon,)), dummy(BODILESS))
    assert damage_in(blow(fight, man, spirit, 15, roll)) == damage
    assert ("sickened" in fight.sheet(spirit)["conditions"]) == bool(damage)


@pytest.mark.parametrize(("rider", "rolls"), [(SICKEN, 0), (Rider(Damage("3", "fire"), "energy"), 1)])
def test_the_roll_to_ignore_is_for_damage_only(rider, rolls):
    fight, man, spirit = duel(dummy(attacks=(Weapon("rod", "0", enhancement=1, riders=(rider,)),)), dummy(BODILESS))
    assert len(of(blow(fight, man, spirit), HarmIgnored)) == rolls


@pytest.mark.rule("incorporeal.harmed-only-by")
def test_its_own_kind_hurts_it_with_no_magic_and_no_roll():
    fight, one, two = duel(dummy(BODILESS, attacks=(SWORD,)), dummy(BODILESS))
    events = blow(fight, one, two)
    assert (damage_in(events), of(events, HarmIgnored)) == (8, [])


@pytest.mark.rule("incorporeal.no-precision-damage")
def test_it_takes_no_critical_hit_and_no_sneak_attack():
    rogue = dummy(SneakAttack(9), Invisible(), attacks=(Weapon("sword", "8", qualities=("ghost touch",)),))
    fight, one, spirit = duel(rogue, dummy(BODILESS))
    events = blow(fight, one, spirit, 20, 20)
    assert (only(events, AttackRolled).result, damage_in(events)) == ("hit", 8)


@pytest.mark.rule("incorporeal.ignores-armor")
@pytest.mark.parametrize("weapon", [TOUCH, CLUB])
def test_only_force_and_ghost_touch_armor_stop_its_blows(weapon):
    def armor_class(*traits, ghost_touch=False, spell=None):
        plate = Item("plate", armor=Armor("heavy", 8, ghost_touch=ghost_touch))
        worn = plate, Item("shield", armor=Armor("shield", 2))
        knight = dummy(Modifier("ac", 1, "deflection"), *traits, abilities=Abilities(dex=12), worn=worn)
        fight, spirit, man = duel(dummy(BODILESS, attacks=(weapon,)), knight)
        if spell:
            fight.apply(man, spell)
        return only(blow(fight, spirit, man), AttackRolled).ac.value

    assert armor_class() == armor_class(Modifier("ac", 3, "natural armor")) == 12
    assert armor_class(spell="mage armor") == armor_class(Modifier("ac", 4, "armor", force=True)) == 16
    assert armor_class(ghost_touch=True) == 20


@pytest.mark.rule("incorporeal.no-physical-force")
def test_it_opens_no_door_and_lifts_nothing():
    fight, man, spirit = duel(dummy(carried=(Item("coin"),)), dummy(BODILESS), "..+.")
    fight.do(Drop(man, "coin"))
    next_turn_of(fight, spirit)
    for action in (OpenDoor(spirit, 0), PickUp(spirit, "coin")):
        assert refused_under(fight, action) == "incorporeal.no-physical-force"


@pytest.mark.rule("incorporeal.no-trip-or-grapple", "incorporeal.no-physical-force")
def test_a_hold_works_only_between_two_of_a_kind():
    trip = Power(Spell("trip", 0, (Inflict("prone"),), descriptors=("hold",)), kind="su")
    cases = [((), (BODILESS,), "incorporeal.no-trip-or-grapple"), ((BODILESS,), (), "incorporeal.no-physical-force")]
    for first, second, rule in cases:
        fight, one, two = duel(dummy(trip, *first), dummy(*second))
        assert refused_under(fight, Cast(one, "trip", two)) == rule
    fight, one, two = duel(dummy(trip, BODILESS), dummy(BODILESS))
    fight.do(Cast(one, "trip", two))
    assert "prone" in fight.sheet(two)["conditions"]


@pytest.mark.rule("incorporeal.through-solids", "incorporeal.water", "incorporeal.free-movement")
@pytest.mark.rule("incorporeal.weightless")
def test_walls_water_rubble_chasms_and_plates_cost_it_a_square_each():
    fight, spirit, _ = duel(dummy(BODILESS), dummy(), ".#w~c^....", x=9)
    assert fight.reachable(spirit)[6, 0] == 6
    events = fight.do(Move(spirit, (6, 0)))
    assert (fight.position(spirit), of(events, PlatePressed), of(events, Fell)) == ((6, 0), [], [])


@pytest.mark.parametrize(("row", "walls"), [(".F..", ()), ("....", [((1, 0), (1, 1), "force")])])
def test_a_wall_of_force_stops_it_at_any_depth(row, walls):
    fight, spirit, _ = duel(dummy(BODILESS), dummy(), row, x=3, walls=walls)
    assert not fight.reachable(spirit)
    assert all(fight.refusal(Move(spirit, (2, 0, z))) for z in (-1, 0, 1))


@pytest.mark.rule("incorporeal.no-falling", "incorporeal.free-movement", "incorporeal.through-solids")
def test_it_rises_never_falls_and_sinks_into_the_floor():
    fight, spirit, man = duel(dummy(BODILESS), dummy(), x=5)
    fight.do(Move(spirit, (0, 0, 4)))
    fight.apply(spirit, "paralyzed", rounds=1)
    assert fight.position(spirit) == (0, 0, 4)
    next_turn_of(fight, spirit)
    fight.do(Move(spirit, (0, 0, -1)))
    assert fight.position(spirit) == (0, 0, -1)
    assert "seen" not in (fight.awareness(man, spirit), fight.awareness(spirit, man))


@pytest.mark.rule("incorporeal.blind-inside-solids", "incorporeal.located-like-invisible")
def test_within_a_wall_it_neither_sees_nor_is_seen_and_spot_finds_it_at_dc_20():
    fight, spirit, man = duel(dummy(BODILESS), dummy(skills={"spot": 39}), ".#..", x=2)
    fight.do(Move(spirit, (1, 0)))
    assert "seen" not in (fight.awareness(man, spirit), fight.awareness(spirit, man))
    fight.force_dice(15, 90)
    assert only(fight.do(Attack(spirit, at=(2, 0))), AttackRolled).miss_chance == 50
    next_turn_of(fight, man)
    next_turn_of(fight, spirit)
    fight.do(Move(spirit, (1, 0, 1)))
    check = only(next_turn_of(fight, man), NoticeRolled)
    assert (check.name, check.dc.value, fight.awareness(man, spirit)) == ("spot", 20, "located")


@pytest.mark.rule("incorporeal.listen-inside-solids")
def test_it_listens_better_from_within_a_wall():
    for row, bonus in [(".#..", 2), ("....", 0)]:
        fight, man, spirit = duel(dummy(Invisible()), dummy(BODILESS), row)
        fight.do(Speak(man))
        assert [check.bonus.value for check in listening(next_turn_of(fight, spirit), spirit)] == [bonus]


@pytest.mark.rule("incorporeal.silent")
def test_it_is_heard_only_when_it_speaks():
    fight, spirit, man = duel(dummy(BODILESS, Invisible()), dummy(skills={"listen": 30}), x=10)
    fight.do(Move(spirit, (0, 3)))
    assert (listening(next_turn_of(fight, man), man), fight.awareness(man, spirit)) == ([], "unaware")
    next_turn_of(fight, spirit)
    fight.do(Speak(spirit))
    next_turn_of(fight, man)
    assert fight.awareness(man, spirit) == "located"


def sensed(sense, *traits):
    """What a deaf and unobservant hunter, its eyes of no use, makes of a quarry that steps close."""
    fight = arena()
    quarry = fight.spawn(dummy(*traits), at=(0, 0), side="first")
    hunter = fight.spawn(dummy(sense, skills={"spot": -30, "listen": -30}), at=(3, 0), side="second")
    if Invisible() not in traits:
        fight.apply(hunter, "blinded")
    fight.start(order=[quarry, hunter])
    fight.do(Move(quarry, (2, 0)))
    next_turn_of(fight, hunter)
    return fight.awareness(hunter, quarry)


@pytest.mark.rule("incorporeal.no-scent-or-tracks", "incorporeal.weightless")
def test_no_nose_or_tremor_finds_it():
    for sense in (Scent(), Tremorsense(12)):
        assert sensed(sense) == "located"
        assert sensed(sense, BODILESS) in ("unaware", "remembered")


def test_it_leaves_no_trail():
    for traits, end in [((), (0, 5)), ((BODILESS,), None)]:
        fight, quarry, ranger = duel(
            dummy(Invisible(), *traits), dummy(Feat("track"), skills={"survival": 40, "listen": -30, "spot": -30})
        )
        fight.do(Move(quarry, (0, 5)))
        next_turn_of(fight, ranger)
        assert only(fight.do(Track(ranger)), TrailSought).leads_to == end


@pytest.mark.rule("invisibility.incorporeal-invisible")
@pytest.mark.parametrize("sense", [Scent(), Blindsight(12)])
def test_scent_and_blindsight_fail_against_one_that_is_also_invisible(sense):
    assert sensed(sense, Invisible()) in ("located", "seen")
    assert sensed(sense, Invisible(), BODILESS) == "unaware"


@pytest.mark.rule("invisibility.ethereal-unfindable")
def test_no_sense_finds_an_ethereal_creature():
    for sense in (Scent(), Blindsight(12), Tremorsense(12)):
        assert sensed(sense, Invisible(), Ethereal()) == "unaware"
    fight, ghost, man = duel(dummy(Ethereal()), dummy(Feat("blind-fight"), skills={"spot": 60, "listen": 60}))
    fight.do(Speak(ghost))
    assert (of(next_turn_of(fight, man), NoticeRolled), fight.awareness(man, ghost)) == ([], "unaware")
    fight.force_dice(19, 90, 90)
    assert not only(fight.do(Attack(man, at=(0, 0))), AttackRolled).hit


@pytest.mark.rule("invisibility.incorporeal-invisible")
def test_blind_fight_gives_no_second_chance_against_one_that_is_also_invisible():
    for traits, result in [((), "hit"), ((BODILESS,), "concealed")]:
        fight, monk, _ = duel(dummy(Feat("blind-fight")), dummy(Invisible(), *traits))
        fight.force_dice(15, 10, 90)
        assert only(fight.do(Attack(monk, at=(1, 0))), AttackRolled).result == result


@pytest.mark.rule("ethereal.manifestation")
def test_a_manifested_ghost_is_incorporeal_to_the_living_and_solid_to_the_ethereal():
    fight = arena()
    ghost = fight.spawn(dummy(*GHOST, attacks=(SWORD,)), at=(1, 1), side="ghost")
    knight = dummy(Modifier("ac", 5, "armor"), attacks=(SWORD,))
    man, traveller = (fight.spawn(knight, at=at, side="living") for at in [(0, 1), (2, 1)])
    fight.add(traveller, Ethereal())
    start(fight)
    assert fight.awareness(man, ghost) != "seen"
    fight.do(Manifest(ghost))
    assert fight.awareness(man, ghost) == "seen"
    assert fight.refusal(Attack(ghost, traveller))
    for foe, damage, armor_class in [(man, 0, 10), (traveller, 8, 15)]:
        next_turn_of(fight, foe)
        assert damage_in(blow(fight, foe, ghost)) == damage
        next_turn_of(fight, ghost)
        assert only(blow(fight, ghost, foe), AttackRolled).ac.value == armor_class
    next_turn_of(fight, ghost)
    fight.do(Manifest(ghost, on=False))
    assert fight.awareness(man, ghost) != "seen"


@pytest.mark.rule("ethereal.manifestation")
def test_manifesting_needs_the_gift_the_ethereal_plane_and_a_free_square():
    for traits in [GHOST[:1], GHOST[1:]]:
        fight, one, _ = duel(dummy(*traits), dummy())
        assert refused_under(fight, Manifest(one)) == "ethereal.manifestation"
    fight, ghost, _ = duel(dummy(*GHOST), dummy())
    fight.do(Move(ghost, (1, 0)))
    assert refused_under(fight, Manifest(ghost)) == "d20.occupied-squares"


def test_ghost_touch_can_be_asked_for_by_name():
    fight = arena()
    hero = fight.spawn(dummy(), at=(0, 0), side="a")
    fight.give(hero, "+1 ghost touch rapier")
    fight.give(hero, "ghost touch chain shirt")
    blade, mail = (fight.get(item["id"], Item) for item in fight.sheet(hero)["items"])
    assert (blade.weapon.qualities, mail.armor.ghost_touch) == (("finesse", "ghost touch"), True)


@pytest.mark.parametrize(
    ("traits", "kind", "sickens"), [((), "ex", False), ((), "su", True), ((BODILESS,), "ex", True)]
)
def test_a_nonmagical_effect_reaches_it_only_from_another_incorporeal_creature(traits, kind, sickens):
    spit = Power(Spell("spit", 1, (Inflict("sickened"),)), kind=kind)
    fight, source, spirit = duel(dummy(spit, *traits), dummy(BODILESS, attacks=()), x=3)
    if not fight.refusal(Cast(source, "spit", spirit)):
        fight.do(Cast(source, "spit", spirit))
    assert has(fight, spirit, "sickened") == sickens
