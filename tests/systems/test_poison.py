from fractions import Fraction

import pytest
from arena import arena, dummy, next_turn_of, of, only, rules_in, start, waited
from readings import has

from stonegaze import Attack, Encounter, FileError, IllegalActionError, Stow, read_creatures
from stonegaze.components import Abilities, DamageReduction, Envenom, Immunity, Poison, Rider, Weapon
from stonegaze.components.drain import SapAbility
from stonegaze.components.poisons import Brewing, BuyPoison, CraftPoison, Poisoned
from stonegaze.events import CheckRolled, SaveRolled, Unaffected
from stonegaze.formats.content import poisons
from stonegaze.systems.ability_loss import AbilityLost
from stonegaze.systems.poison_craft import MaterialsBought, PoisonMade

POISONS = poisons()
WEAKNESS = (SapAbility("str", "2"),)
VENOM = Poison(name="venom", initial=WEAKNESS, secondary=WEAKNESS)
FANGS = Weapon("bite", "1", grip="natural", riders=(Rider(Envenom(VENOM)),))

# Delivery, DC, price, Craft DC, and what each effect takes when every die shows 2. A capital is drain.
TABLE = {
    "small centipede poison": ("injury", 11, 90, 15, "dex2", "dex2"),
    "black adder venom": ("injury", 11, 120, 15, "con2", "con2"),
    "bloodroot": ("injury", 12, 100, 15, "", "con2 wis2"),
    "greenblood oil": ("injury", 13, 100, 15, "con1", "con2"),
    "drow poison": ("injury", 13, 100, 15, "", ""),
    "medium spider venom": ("injury", 14, 150, 15, "str2", "str2"),
    "blue whinnis": ("injury", 14, 120, 15, "con1", ""),
    "wyvern poison": ("injury", 17, 3000, 25, "con4", "con4"),
    "shadow essence": ("injury", 17, 250, 20, "STR1", "str4"),
    "large scorpion venom": ("injury", 18, 200, 20, "str2", "str2"),
    "giant wasp poison": ("injury", 18, 210, 20, "dex2", "dex2"),
    "deathblade": ("injury", 20, 1800, 25, "con2", "con4"),
    "purple worm poison": ("injury", 24, 700, 20, "str2", "str2"),
    "paralytic ichor": ("contact", 13, 200, 15, "", ""),
    "nitharit": ("contact", 13, 650, 20, "", "con6"),
    "malyss root paste": ("contact", 16, 500, 20, "dex1", "dex4"),
    "sassone leaf residue": ("contact", 16, 300, 20, "", "con2"),
    "terinav root": ("contact", 16, 750, 25, "dex2", "dex4"),
    "black lotus extract": ("contact", 20, 4500, 35, "con6", "con6"),
    "dragon bile": ("contact", 26, 1500, 30, "str6", ""),
    "striped toadstool": ("ingested", 11, 180, 15, "wis1", "wis4 int2"),
    "arsenic": ("ingested", 13, 120, 15, "con1", "con2"),
    "id moss": ("ingested", 14, 125, 15, "int2", "int4"),
    "oil of taggit": ("ingested", 15, 90, 15, "", ""),
    "lich dust": ("ingested", 17, 250, 20, "str4", "str2"),
    "dark reaver powder": ("ingested", 18, 300, 25, "con4", "con2 str2"),
    "ungol dust": ("inhaled", 15, 1000, 20, "cha1", "cha2 CHA1"),
    "insanity mist": ("inhaled", 15, 1500, 20, "wis2", "wis4"),
    "burnt othur fumes": ("inhaled", 18, 2100, 25, "CON1", "con6"),
}


def alone(*traits, **fields):
    fight = arena()
    return fight, fight.spawn(dummy(*traits, **fields), at=(1, 1), side="heroes")


def dosed(fight, victim, poison, *faces):
    fight.force_dice(*faces)
    return fight.apply(victim, poison)


def losses(events):
    return " ".join(f"{e.ability.upper() if e.drain else e.ability}{e.amount}" for e in of(events, AbilityLost))


def bitten(*traits, **biter):
    fight = arena()
    snake = fight.spawn(dummy(attacks=(FANGS,), **biter), at=(1, 1), side="monsters")
    victim = fight.spawn(dummy(*traits), at=(2, 1), side="heroes")
    start(fight, snake, victim)
    return fight, snake, victim


@pytest.mark.rule("poison.table", "poison.initial-save", "poison.secondary-save", "poison.extraordinary")
@pytest.mark.parametrize("name", TABLE)
def test_each_poison_has_the_figures_of_its_row(name):
    delivery, dc, price, craft_dc, initial, secondary = TABLE[name]
    poison = POISONS[name]
    assert (poison.delivery, poison.price_gp, poison.craft_dc, poison.kind) == (delivery, price, craft_dc, "ex")
    fight, victim = alone(abilities=Abilities(con=18))
    first, second = dosed(fight, victim, name, *[2] * 9), fight.advance(minutes=1)
    assert [(save.name, save.dc.value) for save in of(first + second, SaveRolled)] == [("fort", dc)] * 2
    assert (losses(first), losses(second)) == (initial, secondary)
    assert POISONS.keys() == TABLE.keys()


@pytest.mark.rule("poison.initial-save", "poison.secondary-save")
@pytest.mark.parametrize(("first", "initial"), [(13, "str3"), (14, "")])
@pytest.mark.parametrize(("second", "secondary"), [(13, "str6"), (14, "")])
def test_the_second_save_comes_ten_rounds_after_the_first_whatever_it_gave(first, initial, second, secondary):
    fight, victim = alone()
    assert losses(dosed(fight, victim, "medium spider venom", first, 3)) == initial
    assert not of(fight.advance(rounds=9), SaveRolled)
    assert losses(waited(fight, second, 6, rounds=1)) == secondary
    assert not of(fight.advance(days=1), SaveRolled)


@pytest.mark.rule("poison.damage-by-default")
def test_what_a_poison_takes_heals_unless_it_is_drain():
    fight, victim = alone()
    dosed(fight, victim, "shadow essence", 2, 2, 1, 1)
    fight.advance(minutes=1)
    assert fight.sheet(victim)["abilities"]["str"] == 7
    fight.advance(days=9)
    assert fight.sheet(victim)["abilities"]["str"] == 9


@pytest.mark.parametrize(
    ("name", "faces", "condition", "rounds"),
    [
        ("drow poison", (2, 20), "unconscious", 10),
        ("drow poison", (2, 2, 1, 2), "unconscious", 10 + 1800),
        ("paralytic ichor", (2, 3, 4), "paralyzed", 70),
        ("oil of taggit", (2, 2, 3), "unconscious", 10 + 1800),
        ("blue whinnis", (20, 2, 2), "unconscious", 10 + 1200),
    ],
)
def test_a_condition_from_poison_lasts_as_rolled(name, faces, condition, rounds):
    fight, victim = alone()
    dosed(fight, victim, name, *faces)
    fight.advance(rounds=rounds - 1)
    assert has(fight, victim, condition)
    fight.advance(rounds=1)
    assert not has(fight, victim, condition)


def test_sassone_takes_hit_points_first():
    fight, victim = alone()
    dosed(fight, victim, "sassone leaf residue", 2, 12, 5)
    assert fight.sheet(victim)["hp"] == 83


@pytest.mark.rule("poison.injury", "poison.secondary-save")
def test_venom_has_its_owners_dc_and_its_second_save_falls_on_its_owners_turn():
    fight, snake, victim = bitten(racial_hit_dice=5, abilities=Abilities(con=16))
    fight.force_dice(15, 14)
    events = fight.do(Attack(snake, victim))
    assert (only(events, SaveRolled).dc.value, losses(events)) == (15, "str2")
    assert not any(of(next_turn_of(fight, snake), SaveRolled) for _ in range(9))
    assert not of(next_turn_of(fight, victim), SaveRolled)
    assert only(next_turn_of(fight, snake), SaveRolled).dc.value == 15


def test_the_odds_of_a_bite_are_exact():
    fight, snake, victim = bitten()
    odds = fight.odds(Attack(snake, victim))
    assert odds.chance(victim, Poisoned) == Fraction(11, 20)
    assert odds.chance(victim, "ability damaged") == Fraction(11, 20) * Fraction(9, 20)


def test_a_bite_that_damage_reduction_stops_brings_no_venom():
    fight, snake, victim = bitten(DamageReduction(5))
    fight.force_dice(15)
    assert not of(fight.do(Attack(snake, victim)), SaveRolled)


def test_the_second_save_outlives_the_biter_and_the_encounter():
    fight, snake, victim = bitten(racial_hit_dice=8)
    fight.force_dice(15, 20)
    fight.do(Attack(snake, victim))
    later = arena()
    later.spawn(Encounter.loads(fight.dumps()).export(victim), at=(1, 1), side="heroes")
    fight.despawn(snake)
    for each in (fight, later):
        events = waited(each, 13, minutes=2)
        assert (only(events, SaveRolled).dc.value, losses(events)) == (14, "str2")


def test_each_exposure_runs_its_own_pair_of_saves():
    fight, victim = alone()
    dosed(fight, victim, "arsenic", 20)
    fight.advance(rounds=4)
    dosed(fight, victim, "arsenic", 20, 20, 20)
    assert [len(of(fight.advance(rounds=n), SaveRolled)) for n in (5, 1, 3, 1)] == [0, 1, 0, 1]


def test_the_dead_are_done_with_poison():
    fight, victim = alone()
    dosed(fight, victim, "black lotus extract", 2, 4, 3, 3)
    assert has(fight, victim, "dead")
    assert fight.get(victim, Poisoned) is None
    assert not of(fight.apply(victim, "arsenic"), SaveRolled)


@pytest.mark.rule("poison.immune-types")
@pytest.mark.parametrize(
    "fields",
    [*({"creature_type": kind} for kind in ("undead", "construct", "elemental")), {"abilities": Abilities(con=None)}],
)
def test_no_poison_works_without_a_metabolism_however_it_is_designed(fields):
    fight, victim = alone(**fields)
    events = fight.apply(victim, Envenom(Poison(name="bane", dc=30, tailored_to=("dummy",))))
    assert only(events, Unaffected).rule == "poison.immune-types"
    assert not of(events + fight.advance(minutes=1), SaveRolled)


@pytest.mark.rule("poison.tailored-poison")
@pytest.mark.parametrize("kind", ["ooze", "plant"])
def test_oozes_and_plants_suffer_only_a_poison_designed_for_them(kind):
    fight, victim = alone(creature_type=kind)
    assert not of(fight.apply(victim, Envenom(Poison(name="bane", dc=30, tailored_to=("vermin",)))), SaveRolled)
    events = fight.apply(victim, Envenom(Poison(name="bane", dc=30, tailored_to=(kind,))))
    assert len(of(events + fight.advance(minutes=1), SaveRolled)) == 2


@pytest.mark.rule("poison.venom-is-poison")
def test_immunity_to_poison_covers_venom():
    fight, snake, victim = bitten(Immunity("poison"))
    fight.force_dice(15)
    assert not of(fight.do(Attack(snake, victim)) + fight.apply(victim, "arsenic"), SaveRolled)


@pytest.mark.rule("poison.own-venom")
@pytest.mark.parametrize(
    ("fields", "own"), [({"attacks": (FANGS,)}, Envenom(VENOM)), ({"species": "wyvern"}, "wyvern poison")]
)
def test_a_creature_is_immune_to_its_own_venom_alone(fields, own):
    fight, snake = alone(**fields)
    assert not of(fight.apply(snake, own), SaveRolled)
    assert of(fight.apply(snake, "arsenic"), SaveRolled)


def test_delay_poison_holds_a_second_save_for_an_hour_a_level():
    fight, victim = alone()
    dosed(fight, victim, "arsenic", 20)
    fight.advance(rounds=4)
    fight.apply(victim, "delay poison", caster_level=3)
    assert not of(fight.advance(hours=3, rounds=5), SaveRolled)
    assert of(fight.advance(rounds=1), SaveRolled)


def test_neutralize_poison_ends_its_conditions_and_saves_and_gives_nothing_back():
    fight, victim = alone()
    dosed(fight, victim, "arsenic", 2)
    dosed(fight, victim, "paralytic ichor", 2)
    fight.apply(victim, "blinded")
    fight.apply(victim, "neutralize poison", caster_level=7)
    assert fight.sheet(victim)["conditions"] == ["ability damaged", "blinded"]
    assert fight.get(victim, Poisoned) is None
    designed = Envenom(Poison(name="bane", dc=30, tailored_to=("humanoid",)))
    assert not of(fight.advance(minutes=69) + fight.apply(victim, designed), SaveRolled)
    assert of(fight.advance(minutes=1) + fight.apply(victim, "arsenic"), SaveRolled)


@pytest.mark.rule("poison.crafting", "poison.illegal")
def test_a_dose_is_made_when_the_weeks_of_check_times_dc_reach_its_price_in_silver():
    fight, maker = alone(skill_ranks={"craft": 10})
    assert only(fight.apply(maker, CraftPoison(POISONS["oil of taggit"])), MaterialsBought).cost_gp == "30"
    assert not of(fight.advance(days=6), CheckRolled)
    assert not of(waited(fight, 20, 4, 5, days=15), PoisonMade)  # 450, nothing, and 225 of 900
    assert fight.get(maker, Brewing).progress_sp == 675
    made = only(waited(fight, 5, days=7), PoisonMade)
    (dose,) = (c.new for c in made.changes if getattr(c.new, "name", "") == "dose of oil of taggit")
    assert dose.is_contraband
    assert fight.get(maker, Brewing) is None


@pytest.mark.rule("poison.crafting")
@pytest.mark.parametrize(("face", "paid"), [(11, []), (10, [2000])])
def test_failing_by_five_ruins_half_the_materials(face, paid):
    fight, maker = alone()
    fight.apply(maker, CraftPoison(POISONS["arsenic"]))
    assert [event.cost_cp for event in of(waited(fight, face, days=7), MaterialsBought)] == paid


@pytest.mark.rule("poison.crafting-with-alchemy")
def test_alchemy_stands_in_at_minus_four():
    fight, maker = alone(skill_ranks={"craft": 10})
    fight.apply(maker, CraftPoison(POISONS["wyvern poison"], "alchemy"))
    check = only(fight.advance(days=7), CheckRolled)
    assert (check.bonus.value, check.dc.value) == (6, 25)


@pytest.mark.rule("poison.crafting-from-corpse")
def test_the_body_of_the_beast_halves_the_cost():
    def cost(**order):
        events = fight.apply(maker, CraftPoison(POISONS["wyvern poison"], **order))
        fight.remove(maker, Brewing)
        return only(events, MaterialsBought).cost_gp

    fight, maker = alone()
    beast = fight.spawn(dummy(species="wyvern"), at=(5, 5), side="monsters")
    assert (cost(), cost(has_corpse=True)) == ("1000", "500")
    fight.damage(beast, 200)
    assert cost() == "500"


def test_crafting_needs_a_recipe_and_free_hands():
    fight, maker = alone()
    with pytest.raises(IllegalActionError, match="Craft DC"):
        fight.apply(maker, CraftPoison(VENOM))
    fight.apply(maker, CraftPoison(POISONS["arsenic"]))
    with pytest.raises(IllegalActionError, match="already"):
        fight.apply(maker, CraftPoison(POISONS["arsenic"]))


OWN_FILE = """
format = 1
[[poison]]
name = "toad sweat"
delivery = "contact"
dc = 19
initial = [%s]
[[creature]]
name = "Toad"
hp = 5
carried = ["dose of toad sweat", { like = "meal", coating = "arsenic" }]
attacks = [{ name = "tongue", damage = "1", riders = [{ effect = { type = "envenom", poison = "toad sweat" } }] }]
"""


def test_a_file_names_its_own_poisons_and_ours(tmp_path):
    (path := tmp_path / "toad.toml").write_text(OWN_FILE % '{ type = "infect", disease = "mummy rot" }')
    (toad,) = read_creatures(path)
    assert (toad.carried[0].poison.dc, toad.carried[1].coating) == (19, POISONS["arsenic"])
    fight = arena()
    licker = fight.spawn(toad, at=(1, 1), side="monsters")
    victim = fight.spawn(dummy(DamageReduction(5)), at=(2, 1), side="heroes")
    start(fight, licker, victim)
    fight.force_dice(15, 2, 2)
    events = fight.do(Attack(licker, victim))
    assert [save.dc.value for save in of(events, SaveRolled)] == [19, 20]
    assert "poison.contact" in rules_in(events)


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        ('{ type = "envenom", poison = "arsenik" }', "did you mean 'arsenic'"),
        ('{ type = "envenom", poison = "toad sweat" }', "names itself"),
        ('{ type = "sap-ability", ability = "str", dice = "many" }', "many"),
    ],
)
def test_a_bad_poison_is_refused_by_name(tmp_path, effect, complaint):
    (path := tmp_path / "toad.toml").write_text(OWN_FILE % effect)
    with pytest.raises(FileError, match=f"toad sweat.*{complaint}"):
        read_creatures(path)


def test_a_racial_bonus_adds_to_the_dc_of_a_venom():
    fight = arena()
    sting = Weapon("sting", "1", grip="natural", riders=(Rider(Envenom(Poison(name="venom", dc_bonus=2))),))
    wasp = fight.spawn(dummy(attacks=(sting,), racial_hit_dice=4), at=(1, 1), side="monsters")
    victim = fight.spawn(dummy(), at=(2, 1), side="heroes")
    start(fight, wasp, victim)
    fight.force_dice(15)
    assert only(fight.do(Attack(wasp, victim)), SaveRolled).dc.value == 14


def test_immunity_gained_within_the_minute_spares_the_second_save():
    fight, victim = alone()
    fight.apply(victim, "arsenic")
    fight.add(victim, Immunity("poison"))
    assert not of(fight.advance(minutes=1), SaveRolled)


def test_poison_waits_in_stone_even_when_its_delay_runs_out():
    fight, victim = alone()
    fight.apply(victim, "delay poison", rounds=3)
    fight.apply(victim, "arsenic")
    fight.apply(victim, "petrified", rounds=100)
    assert not of(fight.apply(victim, "id moss") + fight.advance(rounds=99), SaveRolled)
    assert len(of(fight.advance(minutes=2), SaveRolled)) == 2


def test_a_bite_out_of_turn_still_runs_on_the_biters_clock():
    fight, snake, victim = bitten()
    fight.give(victim, "dagger", "wielded")
    next_turn_of(fight, victim)
    fight.force_dice(15, 20)
    assert of(fight.do(Stow(victim, "dagger")), SaveRolled)
    assert not any(of(next_turn_of(fight, snake), SaveRolled) for _ in range(9))
    assert of(next_turn_of(fight, snake), SaveRolled)


@pytest.mark.rule("poison.illegal", "poison.table")
def test_an_illicit_dealer_sells_doses_at_the_table_price():
    fight, buyer = alone()
    events = fight.apply(buyer, BuyPoison(POISONS["black adder venom"], "illicit", doses=3))
    assert fight.log(events) == [
        "Dummy pays an illicit dealer 360 gp for 3 doses of black adder venom.",
        "Dummy now carries contraband: black adder venom.",
    ]
    (doses,) = fight.sheet(buyer)["items"]
    assert (doses["name"], doses["charges"]) == ("dose of black adder venom", 3)


@pytest.mark.parametrize(
    ("order", "dazed", "says"),
    [
        (BuyPoison(POISONS["arsenic"], "lawful"), False, "No lawful dealer sells arsenic"),
        (BuyPoison(Poison(name="home brew"), "illicit"), False, "has no price"),
        (BuyPoison(POISONS["arsenic"], "illicit"), True, "dazed"),
    ],
)
def test_a_refused_purchase_brings_nothing(order, dazed, says):
    fight, buyer = alone()
    if dazed:
        fight.apply(buyer, "dazed")
    with pytest.raises(IllegalActionError, match=says):
        fight.apply(buyer, order)
    assert fight.sheet(buyer)["items"] == []
