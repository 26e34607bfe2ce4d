import pytest
from arena import arena, dummy, of, only, start

from stonegaze import Attack, Encounter
from stonegaze.components import Abilities, Immunity, Infect, Rider, Weapon
from stonegaze.components.healing import SpawnTaint, Tended
from stonegaze.components.poisons import Diseased, Incubating
from stonegaze.events import CheckRolled, Risen, SaveRolled
from stonegaze.formats.content import diseases
from stonegaze.systems.ability_loss import AbilityLost, AbilityRegained
from stonegaze.systems.disease import DiseaseEnded, FellIll

DISEASES = diseases()

# Vector, kind, DC, the die of incubation, and the dice of damage.
TABLE = {
    "mindfire": ("inhaled", "ex", 12, 1, {"int": 4}),
    "blinding sickness": ("ingested", "ex", 16, 3, {"str": 4}),
    "devil chills": ("injury", "su", 14, 4, {"str": 4}),
    "filth fever": ("injury", "ex", 12, 3, {"dex": 3, "con": 3}),
    "cackle fever": ("inhaled", "ex", 16, 1, {"wis": 6}),
    "red ache": ("injury", "ex", 15, 3, {"str": 6}),
    "slimy doom": ("contact", "ex", 14, 1, {"con": 4}),
    "demon fever": ("injury", "su", 18, 1, {"con": 6}),
    "mummy rot": ("contact", "su", 20, 1, {"con": 6}),
    "the shakes": ("contact", "ex", 13, 1, {"dex": 8}),
}


def alone(*traits, **fields):
    fight = arena()
    return fight, fight.spawn(dummy(*traits, **fields), at=(1, 1), side="heroes")


def infected(name, **fields):
    """It will show in one day."""
    fight, patient = alone(**fields)
    fight.force_dice(1, 1)
    fight.apply(patient, name)
    return fight, patient


def day(fight, *faces):
    fight.force_dice(*faces)
    return fight.advance(days=1)


def losses(events):
    return [(event.ability, event.amount, "drain" if event.drain else "damage") for event in of(events, AbilityLost)]


@pytest.mark.rule("disease.table", "disease.kind", "disease.incubation", "disease.one-dc")
@pytest.mark.parametrize("name", TABLE)
def test_each_disease_has_the_figures_of_its_row(name):
    vector, kind, dc, days, damage = TABLE[name]
    disease = DISEASES[name]
    assert (disease.delivery, disease.kind, disease.incubation_days) == (
        vector,
        kind,
        "1" if days == 1 else f"1d{days}",
    )
    assert {sap.ability: sap.dice for sap in disease.damage} == {key: f"1d{die}" for key, die in damage.items()}
    fight, patient = alone()
    fight.force_dice(1, days)
    events = fight.apply(patient, name)
    assert not losses(events + fight.advance(rounds=days * 14_400 - 1))
    fight.force_dice(*damage.values(), 20)
    onset = fight.advance(rounds=1)
    assert losses(onset) == [(ability, amount, "damage") for ability, amount in damage.items()]
    assert {save.dc.value for save in of(events + onset + day(fight, 20), SaveRolled)} == {dc}
    assert DISEASES.keys() == TABLE.keys()


@pytest.mark.rule("disease.exposure-save")
@pytest.mark.parametrize(("face", "caught"), [(11, True), (12, False)])
def test_a_carriers_bite_calls_for_a_save(face, caught):
    fight, patient = alone()
    bite = Weapon("bite", "1", riders=(Rider(Infect(DISEASES["filth fever"])),))
    rat = fight.spawn(dummy(attacks=(bite,)), at=(2, 1), side="monsters")
    start(fight, rat, patient)
    fight.force_dice(15, face)
    fight.do(Attack(rat, patient))
    assert bool(of(fight.advance(days=3), FellIll)) == caught


@pytest.mark.rule("disease.secret-save")
def test_nothing_tells_a_side_of_an_infection_until_it_shows():
    def seen(face):
        fight, patient = alone()
        fight.force_dice(face)
        events = fight.apply(patient, "mindfire") + fight.advance(hours=23)
        return [e for e in events if e.witnesses], fight.sheet(patient), fight.view("heroes").creatures

    assert seen(1) == seen(20)
    assert seen(1)[0] == []
    fight, patient = infected("mindfire")
    assert "Dummy falls ill with mindfire." in fight.log(day(fight, 1), side="heroes")
    assert only(fight.apply(patient, Infect(DISEASES["red ache"], secret=False)), SaveRolled).witnesses


@pytest.mark.rule("disease.daily-save", "disease.two-saves-cure", "disease.incubation")
def test_each_failed_day_repeats_the_damage_until_two_saves_come_in_a_row():
    fight, patient = infected("mindfire")
    assert not of(day(fight, 1), SaveRolled)
    days = [day(fight, *faces) for faces in ((12,), (11, 3), (12,), (12,))]
    assert [losses(events) for events in days] == [[], [("int", 3, "damage")], [], []]
    assert [len(of(events, DiseaseEnded)) for events in days] == [0, 0, 0, 1]
    assert not of(fight.advance(days=30), SaveRolled)
    assert fight.sheet(patient)["conditions"] == []


@pytest.mark.rule("disease.devil-chills")
def test_devil_chills_needs_three_saves_in_a_row():
    fight, _ = infected("devil chills")
    day(fight, 1)
    assert [len(of(day(fight, face, 1), DiseaseEnded)) for face in (14, 14, 13, 14, 14, 14)] == [0, 0, 0, 0, 0, 1]


@pytest.mark.rule("disease.mummy-rot")
def test_only_magic_ends_mummy_rot():
    fight, patient = infected("mummy rot")
    day(fight, 1)
    assert not any(losses(day(fight, 20)) for _ in range(5))
    assert losses(day(fight, 19, 2)) == [("con", 2, "damage")]
    assert of(fight.apply(patient, "remove disease"), DiseaseEnded)
    assert fight.sheet(patient)["abilities"]["con"] == 8
    assert not of(fight.advance(days=3), SaveRolled)


def test_remove_disease_ends_one_that_has_not_shown_and_keeps_its_secret():
    fight, patient = infected("mindfire")
    assert not any("mindfire" in line for line in fight.log(fight.apply(patient, "remove disease"), side="heroes"))
    assert not of(fight.advance(days=3), FellIll)


@pytest.mark.rule("disease.blinding-sickness")
@pytest.mark.parametrize(("face", "blind"), [(15, True), (16, False)])
def test_losing_two_strength_at_once_risks_blindness_for_good(face, blind):
    fight, patient = infected("blinding sickness")
    assert not of(day(fight, 1), SaveRolled)
    assert len(of(day(fight, 2, 2, face), SaveRolled)) == 2
    assert not of(day(fight, 20), DiseaseEnded)  # the second save is no daily one
    assert of(day(fight, 20), DiseaseEnded)
    fight.advance(days=400)
    assert fight.sheet(patient)["conditions"] == ["blinded"] * blind


@pytest.mark.rule("disease.damage-becomes-drain")
@pytest.mark.parametrize(("name", "dc"), [("demon fever", 18), ("slimy doom", 14)])
@pytest.mark.parametrize(
    ("rolled", "short_by", "lost"),
    [(3, 1, [(1, "drain"), (2, "damage")]), (3, 0, [(3, "damage")]), (1, 1, [(1, "drain")])],
)
def test_a_failed_second_save_turns_one_point_into_drain(name, dc, rolled, short_by, lost):
    fight, _ = infected(name)
    assert losses(day(fight, rolled, dc - short_by)) == [("con", *loss) for loss in lost]


def tended():
    fight, patient = infected("mindfire")
    healer = fight.spawn(dummy(skill_ranks={"heal": 5}), at=(2, 1), side="heroes")
    day(fight, 1)
    fight.add(patient, Tended(healer))
    return fight, patient, healer


@pytest.mark.rule("disease.heal-check")
@pytest.mark.parametrize(("save", "check", "spared"), [(11, 7, True), (11, 6, False), (12, 1, True)])
def test_the_patient_takes_the_better_of_its_save_and_the_healers_check(save, check, spared):
    fight, patient, healer = tended()
    fight.force_dice(save, check)
    events = fight.rest([patient], days=1)
    rolled = only(events, CheckRolled)
    assert (rolled.creature, rolled.name, rolled.dc.value, not losses(events)) == (healer, "heal", 12, spared)
    fight.force_dice(1, 7)
    assert bool(of(fight.rest([patient], days=1), DiseaseEnded)) == spared


@pytest.mark.rule("disease.heal-needs-rest")
def test_care_needs_the_last_eight_hours_at_rest_and_a_healer_who_can_act():
    def helped(hours):
        fight.force_dice(1, 1, 1)
        return bool(of(fight.advance(hours=24 - hours) + fight.rest([patient], hours=hours), CheckRolled))

    fight, patient, healer = tended()
    assert (helped(7), helped(8)) == (False, True)
    fight.add(patient, Tended(patient))
    assert not helped(8)
    fight.add(patient, Tended(healer))
    fight.apply(healer, "paralyzed")
    assert not helped(8)
    fight.despawn(healer)
    assert not helped(8)


@pytest.mark.rule("disease.recovery-while-ill")
def test_a_point_comes_back_each_day_before_the_save():
    fight, patient = infected("filth fever")
    day(fight, 3, 1)
    for _ in range(2):
        events = day(fight, 2, 1, 1)
        assert [type(e) for e in events if isinstance(e, AbilityRegained | SaveRolled)] == [
            AbilityRegained,
            AbilityRegained,
            SaveRolled,
        ]
    assert [fight.sheet(patient)["abilities"][score] for score in ("dex", "con")] == [7, 9]


@pytest.mark.parametrize(("traits", "kind"), [((), "undead"), ((), "construct"), ((Immunity("disease"),), "humanoid")])
def test_the_immune_make_no_save(traits, kind):
    fight, patient = alone(*traits, creature_type=kind)
    assert not of(fight.apply(patient, "mummy rot"), SaveRolled)


def test_a_disease_is_not_caught_twice_but_another_is():
    fight, patient = infected("mindfire")
    assert not of(fight.apply(patient, "mindfire"), SaveRolled)
    assert of(fight.apply(patient, "red ache"), SaveRolled)


def test_a_disease_ends_with_its_victim():
    fight, patient = infected("mummy rot", abilities=Abilities(con=4))
    day(fight, 4)
    assert "dead" in fight.sheet(patient)["conditions"]
    assert (fight.get(patient, Diseased), fight.get(patient, Incubating)) == (None, None)


def test_a_disease_travels_with_its_count_of_saves():
    fight, patient = infected("mindfire")
    day(fight, 1)
    day(fight, 20)
    later = arena()
    later.spawn(Encounter.loads(fight.dumps()).export(patient), at=(1, 1), side="heroes")
    assert of(day(later, 20), DiseaseEnded)


def bitten(con=2, **fields):
    """By a ghoul at noon, and then taken to another encounter."""
    first = arena()
    ghoul = first.spawn("ghoul", at=(2, 1), side="monsters")
    victim = first.spawn(dummy(abilities=Abilities(con=con), **fields), at=(1, 1), side="heroes")
    start(first, ghoul, victim)
    first.force_dice(19, 1, 20, 1)
    first.do(Attack(ghoul, victim, weapon="bite"))
    fight = arena()
    fight.spawn(first.export(victim), at=(1, 1), side="heroes")
    return Encounter.loads(fight.dumps()), fight.creatures[0]


def test_a_humanoid_dead_of_ghoul_fever_rises_as_a_ghoul_at_the_next_midnight():
    fight, victim = bitten()
    day(fight, 3)
    assert fight.sheet(victim)["conditions"] == ["dead"]
    assert not of(fight.advance(hours=11, minutes=59), Risen)
    assert only(fight.advance(minutes=1), Risen).name == "Ghoul"
    (risen,) = fight.creatures
    printed = fight.sheet(fight.spawn("ghoul", at=(5, 5), side="undead"))
    assert fight.sheet(risen) | {"name": ""} == printed | {"name": ""}


def test_only_a_humanoid_that_the_fever_itself_kills_rises():
    giant, _ = bitten(creature_type="giant")
    day(giant, 3)
    slain, victim = bitten(con=10)
    day(slain, 1, 1), slain.damage(victim, 49), slain.damage(victim, 49), slain.damage(victim, 49)
    raised, victim = bitten(class_levels=3)
    day(raised, 3), raised.apply(victim, "raise dead")
    assert not [event for fight in (giant, slain, raised) for event in of(fight.advance(days=2), Risen)]


def test_shaking_off_ghoul_fever_leaves_no_taint():
    fight, victim = bitten(con=10)
    assert fight.get(victim, SpawnTaint)
    day(fight, 1, 1), day(fight, 20), day(fight, 20)
    assert fight.get(victim, SpawnTaint) is None
