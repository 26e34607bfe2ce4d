"""Antimagic and the null psionics field: what stops, what stays, and what comes back."""

from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, rolled, rules_in
from duels import act, conditions, exact_odds, gorgon, sword
from fields import FIELD, cells_marked, damage_taken, effects, mage, power, put, scene, suppressed
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from stonegaze import (
    AimZone,
    Attack,
    Cast,
    Drop,
    Encounter,
    EndTurn,
    Environment,
    Manifest,
    Move,
    PutIn,
    TakeOut,
    UseItem,
    bestiary,
)
from stonegaze.components import (
    Aim,
    Ammunition,
    Antimagic,
    Area,
    Damage,
    DamageReduction,
    Disease,
    Envenom,
    Ethereal,
    Gaze,
    Infect,
    Inflict,
    Item,
    LightSource,
    Modifier,
    Poison,
    Rider,
    Summoned,
    Weapon,
    Zone,
)
from stonegaze.events import AttackRolled, Damaged, Fell, FieldTested, SaveRolled, Unaffected

WARDEN = dummy(FIELD, name="Warden")
EYE = dummy(Zone(Area("cone", 6), (Antimagic(),), aim=Aim(direction=(-1, 0)), source="hush", kind="su"), name="Eye")
SUPPRESSES = "antimagic.suppresses-magic"
FAR, NEAR, SPOT = (15, 5), (7, 5), (5, 5)


class Hush:
    """A creature at SPOT, a foe beside it, and a field that can be brought over the first and taken off again."""

    def __init__(self, shape, creature, foe=None, at=SPOT):
        self.shape = shape
        owner = (WARDEN, FAR) if shape == "aura" else (EYE, (9, 5))
        self.fight = fight = arena()
        self.owner = fight.spawn(owner[0], at=owner[1], side="a")
        fight.start()
        if shape == "cone":
            self.lift()
        self.it = fight.spawn(creature, at=at, side="b")
        self.foe = foe and fight.spawn(foe, at=(4, 5), side="a")

    def cover(self):
        if self.shape == "aura":
            return put(self.fight, self.owner, *NEAR)
        return act(self.fight, AimZone(self.owner, (-1, 0)))

    def lift(self):
        if self.shape == "aura":
            return put(self.fight, self.owner, *FAR)
        return act(self.fight, AimZone(self.owner, (1, 0)))


both_shapes = pytest.mark.parametrize("shape", ["aura", "cone"])


@both_shapes
@pytest.mark.rule("antimagic.suppresses-magic", "antimagic.magic-resumes")
def test_an_invisible_flier_appears_and_falls(shape):
    hush = Hush(shape, dummy())
    fight, flier = hush.fight, hush.it
    for spell in ("fly", "greater invisibility"):
        fight.apply(flier, spell, caster_level=10)
    put(fight, flier, 6, 5, 2)
    assert fight.awareness(hush.owner, flier) != "seen"
    events = hush.cover()
    assert of(events, Fell) and fight.position(flier) == (6, 5)
    assert fight.awareness(hush.owner, flier) == "seen"
    assert {(entry["name"], entry["by"], entry["suppressor"]) for entry in fight.sheet(flier)["suppressed"]} == {
        ("fly", SUPPRESSES, "hush"),
        ("greater invisibility", SUPPRESSES, "hush"),
    }
    hush.lift()
    assert "invisible" in conditions(fight, flier) and fight.sheet(flier)["speed_ft"]["fly"] == 60
    assert not suppressed(fight, flier)


@both_shapes
@pytest.mark.rule("antimagic.items-suppressed")
def test_a_flaming_sword_is_plain_steel(shape):
    hush = Hush(shape, dummy(attacks=()), dummy())
    fight, knight = hush.fight, hush.it
    fight.give(knight, "+1 flaming longsword", "wielded")

    def blow():
        next_turn_of(fight, knight)
        events = rolled(fight, Attack(knight, hush.foe), 15, 4, 3)
        fight.force_dice()
        return only(events, AttackRolled).bonus.value, sum(hurt.amount for hurt in of(events, Damaged))

    assert blow() == (1, 4 + 1 + 3)
    hush.cover()
    assert blow() == (1, 4)  # it is still a masterwork
    assert suppressed(fight, knight) == {"+1 flaming longsword": "antimagic.items-suppressed"}
    hush.lift()
    assert blow() == (1, 8)


@pytest.mark.rule("antimagic.items-suppressed")
def test_armor_rings_and_potions_lose_their_magic():
    hush = Hush("aura", dummy())
    fight, wearer = hush.fight, hush.it
    for item in ("+2 chain shirt", "ring of protection +1"):
        fight.give(wearer, item, "worn")
    fight.give(wearer, "potion of fly")
    assert fight.sheet(wearer)["ac"] == 17
    hush.cover()
    next_turn_of(fight, wearer)
    assert fight.sheet(wearer)["ac"] == 14
    assert fight.refusal(UseItem(wearer, "potion of fly")).rule == "antimagic.items-suppressed"
    hush.lift()
    assert fight.sheet(wearer)["ac"] == 17 and fight.refusal(UseItem(wearer, "potion of fly")) is None


@both_shapes
@pytest.mark.parametrize(("kind", "through"), [("su", 12), ("ex", 2)])
def test_only_supernatural_damage_reduction_stops(shape, kind, through):
    hush = Hush(shape, dummy(DamageReduction(10, "silver", kind=kind)), dummy(attacks=(sword(12),)))
    hush.cover()
    assert only(act(hush.fight, Attack(hush.foe, hush.it), 15), Damaged).amount == through


@both_shapes
def test_a_gaze_stops_when_its_owner_is_inside(shape):
    hush = Hush(shape, gorgon(gaze=Gaze(effect=Inflict("shaken"))))
    fight = hush.fight
    viewer = fight.spawn(dummy(), at=(1, 5), side="a")

    def saves():
        return [save for save in of(next_turn_of(fight, viewer), SaveRolled) if save.creature == viewer]

    hush.cover()
    assert not saves()
    hush.lift()
    assert len(saves()) == 1


@pytest.mark.rule("antimagic.suppresses-magic")
def test_magic_fails_if_its_user_or_its_target_is_inside_but_crosses_a_field():
    fight, caster, warden, beyond = scene((mage("magic missile", level=1), (0, 5)), (WARDEN, SPOT), (dummy(), (10, 5)))
    assert only(fight.do(Cast(caster, "magic missile", warden)), Unaffected).rule == SUPPRESSES
    next_turn_of(fight, caster)
    assert only(rolled(fight, Cast(caster, "magic missile", beyond), 3), Damaged).amount == 4
    next_turn_of(fight, caster)
    put(fight, caster, 3, 5)
    assert fight.refusal(Cast(caster, "magic missile", beyond)).rule == SUPPRESSES


@pytest.mark.rule("antimagic.durations-run")
def test_durations_run_inside():
    hush = Hush("aura", dummy())
    fight = hush.fight
    fight.apply(hush.it, "mage armor", rounds=5)
    fight.apply(hush.it, "shield of faith", rounds=2)
    hush.cover()
    assert fight.sheet(hush.it)["ac"] == 10
    fight.advance(rounds=3)
    hush.lift()
    assert fight.sheet(hush.it)["ac"] == 14 and effects(fight, hush.it)["mage armor"] == 2


def test_what_an_instant_has_left_stays():
    hush = Hush("aura", dummy())
    hush.fight.force_dice(1)
    hush.fight.apply(hush.it, "flesh to stone")
    hush.cover()
    assert "petrified" in conditions(hush.fight, hush.it)


@pytest.mark.rule("antimagic.creatures-unharmed")
@pytest.mark.parametrize("creature_type", ["construct", "elemental", "outsider", "undead"])
def test_creatures_made_with_magic_stay_and_fight(creature_type):
    gifts = Modifier("ac", 3, "deflection", kind="su"), Modifier("ac", 2, "natural armor")
    hush = Hush("aura", dummy(*gifts, creature_type=creature_type), dummy())
    hush.cover()
    assert of(act(hush.fight, Attack(hush.it, hush.foe)), AttackRolled)
    assert hush.fight.sheet(hush.it)["ac"] == 12


@both_shapes
@pytest.mark.rule("antimagic.incorporeal-undead-wink-out", "antimagic.reappear")
@pytest.mark.parametrize("name", ["shadow", "wraith", "spectre", "ghost"])
def test_incorporeal_undead_wink_out(shape, name):
    hush = Hush(shape, name, dummy())
    fight, spirit = hush.fight, hush.it
    if name == "ghost":
        act(fight, Manifest(spirit))
        fight.do(EndTurn(spirit))
    hush.cover()
    assert "winked out" in conditions(fight, spirit)
    assert spirit not in [figure.id for figure in fight.view("a").creatures]
    for _ in range(4):
        fight.do(EndTurn(fight.current))
        assert fight.current != spirit
    hush.lift()
    assert fight.position(spirit) == SPOT
    assert "incorporeal" in conditions(fight, spirit) and "winked out" not in conditions(fight, spirit)


def test_the_fight_is_on_again_when_the_last_foe_comes_back():
    hush = Hush("aura", "shadow")
    hush.cover()
    hush.lift()
    assert not hush.fight.over


@both_shapes
@pytest.mark.rule("antimagic.summoned-wink-out", "antimagic.reappear")
def test_a_summons_whose_square_is_taken_comes_back_beside_it(shape):
    hush = Hush(shape, dummy(Summoned(kind="spell")), dummy())
    hush.cover()
    put(hush.fight, hush.foe, *SPOT)
    hush.lift()
    x, y = hush.fight.position(hush.it)
    assert hush.fight.position(hush.foe) == SPOT and abs(x - 5) + abs(y - 5) == 1


def test_a_summons_that_walks_in_stops_at_the_edge():
    fight, wolf, _ = scene((dummy(Summoned(kind="spell")), (0, 5)), (WARDEN, (5, 5)))
    fight.do(Move(wolf, path=((1, 5), (2, 5), (3, 5), (3, 6), (2, 6))))
    assert fight.position(wolf) == (3, 5) and "winked out" in conditions(fight, wolf)
    fight.do(EndTurn(fight.current))


def test_a_summons_with_a_field_of_its_own_stays_until_it_is_slain():
    called = dummy(FIELD, Summoned(kind="spell"))
    fight, one, two = scene((called, SPOT), (called, NEAR))
    assert not conditions(fight, one) and not conditions(fight, two)
    fight.damage(two, 100)
    assert fight.creatures == [one]


@pytest.mark.rule("antimagic.overlap")
def test_two_fields_are_as_one():
    fight, one, two, between = scene((WARDEN, (3, 5)), (WARDEN, (5, 5)), (dummy(), (4, 9)))
    fight.apply(between, "mage armor")
    put(fight, between, 4, 5)
    assert {zone.name for zone in fight.view().zones} == {"hush"} and len(fight.view().zones) == 2
    for warden, ac in ((one, 10), (two, 14)):
        fight.despawn(warden)
        assert fight.sheet(between)["ac"] == ac


@pytest.mark.parametrize(("x", "ac"), [(2, 13), (3, 13), (4, 9)])
def test_a_large_creature_is_inside_if_any_square_is(x, ac):
    fight, _, ogre = scene((WARDEN, NEAR), (dummy(size="large"), (0, 0)))
    fight.apply(ogre, "mage armor")
    put(fight, ogre, x, 5)
    assert fight.sheet(ogre)["ac"] == ac


def test_a_creature_that_is_inside_only_when_enlarged_stays_small():
    fight, warden, giant = scene((WARDEN, FAR), (dummy(), (4, 5)))
    fight.force_dice(1)
    fight.apply(giant, "enlarge person")
    put(fight, warden, *NEAR)
    assert fight.sheet(giant)["size"] == "Medium"
    put(fight, warden, 8, 5)
    assert fight.sheet(giant)["size"] == "Large"


@pytest.mark.parametrize("owner", [WARDEN, dummy(FIELD, Ethereal())], ids=["material", "ethereal"])
def test_the_field_ends_a_jaunt_for_as_long_as_it_covers_the_traveller(owner):
    fight, warden, traveller = scene((owner, FAR), (dummy(), SPOT))
    fight.apply(traveller, "ethereal jaunt")
    put(fight, warden, *NEAR)
    assert "ethereal" not in conditions(fight, traveller)
    put(fight, warden, *FAR)
    assert "ethereal" in conditions(fight, traveller)


def test_a_ghost_that_has_not_manifested_winks_out_too():
    fight, warden, ghost = scene((WARDEN, FAR), ("ghost", SPOT))
    put(fight, warden, *NEAR)
    assert "winked out" in conditions(fight, ghost)
    put(fight, warden, *FAR)
    assert conditions(fight, ghost) == {"ethereal"}


def test_an_inborn_field_dies_with_its_owner_and_a_spell_outlasts_its_caster():
    fight, caster, warden, one, two = scene(
        (mage("antimagic field"), (0, 5)), (WARDEN, FAR), (dummy(), (2, 5)), (dummy(), (13, 5))
    )
    fight.do(Cast(caster, "antimagic field"))
    assert effects(fight, caster)["antimagic field"] == 1000
    for owner in (caster, warden):
        fight.damage(owner, 200)
    assert fight.get(one, Antimagic) and not fight.get(two, Antimagic)


def test_a_wall_keeps_the_field_out():
    fight, _, neighbour = scene((WARDEN, (0, 0)), (dummy(), (2, 0)), rows=[".#."])
    assert not fight.get(neighbour, Antimagic)
    fight.edit_map(cells={(1, 0): "."})
    assert fight.get(neighbour, Antimagic)


def dark_room(*placed):
    fight, *ids = scene((WARDEN, FAR), *placed)
    fight.set_environment(Environment(light="dark"))
    return fight, *ids


def test_a_torch_still_burns_and_a_light_spell_does_not():
    fight, warden, bearer = dark_room((dummy(), SPOT, "a"))
    fight.apply(bearer, "light")
    assert fight.lighting("a")[1, 5] == "bright"
    put(fight, warden, *NEAR)
    assert (1, 5) not in fight.lighting("a")
    fight.give(bearer, "torch", "worn")
    assert fight.lighting("a")[1, 5] == fight.lighting("a")[6, 5] == "bright"


def test_magical_light_from_outside_stops_at_the_field():
    fight, warden, bearer = dark_room((dummy(), (3, 5), "a"))
    fight.apply(bearer, "daylight")
    put(fight, warden, *NEAR)
    lit = fight.lighting("a")
    assert lit[4, 5] == lit[10, 5] == "bright" and (6, 5) not in lit


def test_a_magic_lamp_on_the_floor_goes_out():
    fight, warden, bearer = dark_room((dummy(), SPOT, "a"))
    fight.give(bearer, Item("glowing stone", grants=(LightSource(),)), "worn")
    act(fight, Drop(bearer, "glowing stone"))
    assert fight.lighting("a")[1, 5] == "bright"
    put(fight, warden, *NEAR)
    assert (1, 5) not in fight.lighting("a")


def test_those_whom_a_lamp_on_the_floor_showed_are_lost_as_it_goes_out_and_seen_as_it_returns():
    fight, warden, bearer, watcher, shown = dark_room((dummy(), SPOT), (dummy(), (0, 0), "c"), (dummy(), (1, 5)))
    fight.give(bearer, Item("glowing stone", grants=(LightSource(),)), "worn")
    act(fight, Drop(bearer, "glowing stone"))
    seen = [fight.awareness(watcher, shown) == "seen"]
    for place in (NEAR, FAR):
        put(fight, warden, *place)
        seen.append(fight.awareness(watcher, shown) == "seen")
    assert seen == [True, False, True]


@pytest.mark.parametrize(
    ("warden_at", "outside", "inside"), [((9, 5), "shadowy", "bright"), (NEAR, "bright", "bright")]
)
def test_darkness_gives_way(warden_at, outside, inside):
    fight, warden, _ = scene((WARDEN, FAR), (dummy(), (0, 0)))
    fight.apply(None, "darkness", aim=Aim(at=SPOT))
    put(fight, warden, *warden_at)
    assert (fight.lighting("a")[3, 5], fight.lighting("a")[8, 5]) == (outside, inside)


@pytest.mark.rule("antimagic.area-origin-inside")
def test_a_lasting_area_yields_the_squares_inside_and_all_of_them_with_its_origin():
    fight, warden, stuck = scene((WARDEN, FAR), (dummy(), (2, 5)))
    fight.force_dice(20)
    fight.apply(None, "web", aim=Aim(at=SPOT))
    whole = cells_marked(fight, "~")
    put(fight, warden, 9, 5)
    assert cells_marked(fight, "~") == whole - set(fight.view().zones[0].cells) != whole
    put(fight, warden, 5, 5)
    assert not cells_marked(fight, "~") and "entangled" not in conditions(fight, stuck)
    put(fight, warden, *FAR)
    assert cells_marked(fight, "~") == whole and "entangled" in conditions(fight, stuck)


@pytest.mark.rule("antimagic.exempt-spells")
def test_a_wall_of_force_stands_and_holds_the_field_back():
    fight, _, behind = scene((WARDEN, NEAR), (dummy(), SPOT))
    fight.apply(None, "wall of force", aim=Aim(at=(6, 0), to=(6, 11)))
    assert len(cells_marked(fight, "F")) == 12 and not fight.get(behind, Antimagic)


@pytest.mark.rule("antimagic.exempt-spells")
@pytest.mark.parametrize(
    ("name", "aim"), [("prismatic wall", Aim(at=(6, 0), to=(6, 11))), ("prismatic sphere", Aim(origin=(4, 5)))]
)
def test_prismatic_spells_still_burn_one_who_brings_a_field(name, aim):
    fight, warden, _ = scene((WARDEN, NEAR), (dummy(), (0, 0)))
    fight.apply(None, name, aim=aim)
    fight.force_dice(20, 20, 20, 20, 1, 20, 20, 20)
    fight.do(Move(warden, (6, 5)))
    assert damage_taken(fight, warden) == 10 + 20 + 40


def test_a_wall_of_fire_has_a_hole_where_the_field_lies():
    fight, warden, _ = scene((WARDEN, NEAR), (dummy(), (0, 0)))
    fight.apply(None, "wall of fire", aim=Aim(at=(6, 0), to=(6, 11)))
    fight.do(Move(warden, (6, 5)))
    assert cells_marked(fight, "f") == {(6, y) for y in (0, 1, 2, 8, 9, 10, 11)}
    assert damage_taken(fight, warden) == 0


@pytest.mark.rule("antimagic.not-dispellable")
@pytest.mark.parametrize("name", ["dispel magic", "greater dispel magic", "break enchantment"])
def test_no_dispelling_ends_a_field(name):
    fight, caster, owner = scene((mage(name, level=20), (0, 5)), (dummy(), SPOT))
    fight.apply(owner, "antimagic field")
    assert "antimagic.not-dispellable" in rules_in(rolled(fight, Cast(caster, name, owner), 20))
    assert fight.get(owner, Antimagic)


@pytest.mark.rule("antimagic.disjunction")
@pytest.mark.parametrize(("roll", "ended"), [(17, True), (18, False)])
def test_a_disjunction_ends_a_field_one_time_in_a_hundred_for_each_level(roll, ended):
    fight, caster, owner = scene((mage("mage's disjunction", level=17), (0, 5)), (dummy(attacks=()), (12, 5)))
    fight.give(owner, "+1 longsword", "wielded")
    fight.apply(owner, "mage armor")
    fight.apply(owner, "antimagic field")
    action = Cast(caster, "mage's disjunction", at=(12, 5))
    assert exact_odds(fight, action).expected_events(FieldTested, "ended") == Fraction(17, 100)
    rolled(fight, action, roll, 1)
    assert (fight.get(owner, Antimagic) is None) == ended
    if not ended:
        fight.remove(owner, Zone)
    sheet = fight.sheet(owner)
    assert (sheet["ac"], sheet["attacks"][0]["damage"]) == ((10, "1d8") if ended else (14, "1d8+1"))


@pytest.mark.rule("antimagic.containers-keep-contents")
def test_only_a_magic_bag_is_shut():
    fight, porter, _ = scene((dummy(), SPOT), (WARDEN, NEAR))
    for item in ("bag of holding", "backpack", "torch"):
        fight.give(porter, item)
    assert fight.refusal(PutIn(porter, "torch", "bag of holding")).rule == "antimagic.containers-keep-contents"
    assert fight.refusal(PutIn(porter, "bag of holding", "backpack"))
    assert fight.refusal(TakeOut(porter, "torch", "torch"))
    assert fight.refusal(TakeOut(porter, "torch", "backpack"))
    fight.do(PutIn(porter, "torch", "backpack"))
    assert "torch" not in [item["name"] for item in fight.sheet(porter)["items"]]
    fight.do(TakeOut(porter, "torch", "backpack"))
    assert "torch" in [item["name"] for item in fight.sheet(porter)["items"]]


def test_magic_arrows_are_plain_inside():
    bow = Weapon("bow", "4", ranged="projectile", increment=12)
    arrows = Item("arrows", ammunition=Ammunition(enhancement=2), charges=5)
    fight, archer, warden, mark = scene((dummy(attacks=(bow,)), SPOT), (WARDEN, NEAR, "a"), (dummy(), (0, 5)))
    fight.give(archer, arrows)
    shot = Attack(archer, mark, ammunition="arrows")
    assert only(rolled(fight, shot, 15), Damaged).amount == 4
    put(fight, warden, *FAR)
    next_turn_of(fight, archer)
    assert only(rolled(fight, shot, 15), Damaged).amount == 6


@pytest.mark.rule("paralysis.magical-source")
def test_magical_paralysis_lets_go_and_a_toxin_does_not():
    fight, warden, held, stung = scene((WARDEN, FAR), (dummy(), SPOT), (dummy(), (6, 5)))
    fight.force_dice(1, 1)
    fight.apply(held, "hold person")
    fight.apply(stung, Envenom(Poison(name="venom", dc=15, initial=(Inflict("paralyzed"),))))
    put(fight, warden, *NEAR)
    assert ["paralyzed" in conditions(fight, victim) for victim in (held, stung)] == [False, True]
    put(fight, warden, *FAR)
    assert "paralyzed" in conditions(fight, held)


def pox(kind):
    return Infect(Disease(name="pox", dc=40, kind=kind, damage=(Damage("3"),)))


@pytest.mark.rule("disease.kind")
@pytest.mark.parametrize("who", ["carrier", "victim"])
@pytest.mark.parametrize(("kind", "saves"), [("ex", 1), ("su", 0)])
def test_a_supernatural_disease_is_not_passed_on_inside(kind, saves, who):
    biter = dummy(attacks=(sword(1, riders=(Rider(pox(kind)),)),))
    warden_at = {"carrier": (2, 5), "victim": NEAR}[who]
    fight, carrier, victim, _ = scene((biter, (4, 5)), (dummy(), SPOT), (WARDEN, warden_at))
    assert len(of(rolled(fight, Attack(carrier, victim), 15), SaveRolled)) == saves


@pytest.mark.rule("disease.kind")
@pytest.mark.parametrize(("kind", "bouts"), [("ex", 3), ("su", 0)])
def test_a_supernatural_disease_stands_still_inside(kind, bouts):
    fight, warden, patient = scene((WARDEN, FAR), (dummy(), SPOT))
    fight.force_dice(2, 2, 2, 2)
    fight.apply(patient, pox(kind))
    put(fight, warden, *NEAR)
    events = fight.advance(days=3)
    assert len(of(events, Damaged)) == bouts and bool(of(events, SaveRolled)) == bool(bouts)
    put(fight, warden, *FAR)
    assert len(of(fight.advance(days=1), Damaged)) == 1


@pytest.mark.rule("psionics.null-field")
@pytest.mark.parametrize("one_and_the_same", [True, False])
def test_a_null_field_shuts_off_psi_like_abilities(one_and_the_same):
    psychic = dummy(power("invisibility", kind="sp", psionic=True))
    fight, user, owner = scene((psychic, SPOT), (dummy(), NEAR), psionics_is_magic=one_and_the_same)
    fight.apply(owner, "null psionics field")
    assert fight.refusal(Cast(user, "invisibility")).rule == "psionics.null-field"
    put(fight, owner, 8, 5)
    assert fight.refusal(Cast(user, "invisibility")) is None


@pytest.mark.parametrize(
    ("field", "ward"), [("antimagic field", "inertial armor"), ("null psionics field", "mage armor")]
)
class TestEachFieldAgainstTheOtherArt:
    def armor_class(self, field, ward, one_and_the_same):
        fight, warded, owner = scene((dummy(), SPOT), (dummy(), NEAR), psionics_is_magic=one_and_the_same)
        fight.apply(warded, ward)
        fight.apply(owner, field)
        return fight.sheet(warded)["ac"]

    @pytest.mark.rule("psionics.transparency")
    def test_it_suppresses_where_psionics_is_magic(self, field, ward):
        assert self.armor_class(field, ward, True) == 10

    def test_it_does_nothing_where_they_are_kept_apart(self, field, ward):
        assert self.armor_class(field, ward, False) == 14


def test_a_creature_spawned_inside_has_its_true_figures_outside():
    fight, warden, _ = scene((WARDEN, NEAR), (dummy(), (0, 0)))
    inside, outside = (fight.spawn("wizard", at=at, side="b") for at in (SPOT, (0, 9)))
    shadow = fight.spawn("shadow", at=(6, 5), side="b")
    assert not fight.sheet(inside)["spells"] and "winked out" in conditions(fight, shadow)
    put(fight, warden, *FAR)
    assert {**fight.sheet(inside), "items": ()} == {**fight.sheet(outside), "items": ()}


@pytest.mark.parametrize("name", ["fighter", "shadow", "pixie"])
def test_a_creature_exported_from_inside_arrives_whole(name):
    fight, warden, creature = scene((WARDEN, FAR), (name, SPOT))
    before = fight.sheet(creature)
    put(fight, warden, *NEAR)
    elsewhere = arena()
    arrival = elsewhere.spawn(fight.export(creature), at=SPOT, side="b")
    assert {**elsewhere.sheet(arrival), "items": ()} == {**before, "items": ()}


def test_a_field_travels_with_its_exported_caster():
    fight, caster, _ = scene((mage("antimagic field"), SPOT), (dummy(), FAR))
    fight.do(Cast(caster, "antimagic field"))
    elsewhere, host = scene((dummy(), SPOT))
    elsewhere.spawn(fight.export(caster), at=NEAR, side="b")
    assert elsewhere.get(host, Antimagic)
    elsewhere.advance(minutes=100)
    assert not elsewhere.get(host, Antimagic)


def test_a_save_made_inside_carries_on():
    fight, warden, *others = scene((WARDEN, (15, 9)), ("fighter", SPOT), ("shadow", (6, 5)))
    fight.apply(None, "fog cloud", aim=Aim(at=(7, 5)))
    before = [fight.sheet(creature) for creature in others], fight.grid.rows
    put(fight, warden, *NEAR)
    loaded = Encounter.loads(fight.dumps())
    assert [loaded.sheet(creature) for creature in others] == [fight.sheet(creature) for creature in others]
    put(loaded, warden, 15, 9)
    assert ([loaded.sheet(creature) for creature in others], loaded.grid.rows) == before


BOONS = ["mage armor", "bear's endurance", "enlarge person", "haste", "fly", "gaseous form", "ethereal jaunt", "vigor"]


@settings(max_examples=80, deadline=None)
@given(st.sampled_from(sorted(bestiary())), st.sets(st.sampled_from(BOONS), max_size=3), st.integers(0, 3))
def test_entering_and_leaving_leaves_the_sheet_as_it_began(name, boons, gap):
    with arena() as fight:
        creature = fight.spawn(name, at=(2, 2), side="a")
        warden = fight.spawn(replace(WARDEN, size="tiny"), at=(19, 11), side="a")
        for boon in sorted(boons):
            fight.apply(creature, boon, caster_level=10)
        before = fight.sheet(creature)
        put(fight, warden, 4 + gap, 2)
        put(fight, warden, 19, 11)
        assert fight.sheet(creature) == before


def test_fields_are_said_to_overlap_only_on_one_who_stands_in_two():
    fight, _, _, walker = scene((WARDEN, (3, 5)), (WARDEN, (7, 5)), (dummy(), FAR))
    assert "antimagic.overlap" not in rules_in(put(fight, walker, 1, 5))
    put(fight, walker, *FAR)
    assert "antimagic.overlap" in rules_in(put(fight, walker, 5, 5))
