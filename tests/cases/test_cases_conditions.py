"""Cases on conditions, compulsion, and how long things last."""

import pytest
from arena import arena, dummy, next_turn_of, of, only, start
from duels import act, alone, conditions, duel

from stonegaze import Attack, Cast, CoupDeGrace, Demand, EndTurn, PickUp
from stonegaze.components import Abilities, Duration, Inflict, Item, Power, Spell, Weapon
from stonegaze.events import AbilityLost, AttackRolled, Damaged, Disclosed, SaveRolled

LADDER = ("shaken", "frightened", "panicked")


def curse(condition, level=1, **duration):
    spell = Spell("curse", 1, (Inflict(condition),), range="long", duration=Duration(**duration) if duration else None)
    return Power(spell, level, kind="su")


def turns_while(fight, creature, condition):
    """The round and the owner of each turn that it lasts into, from the one under way."""
    turns = []
    while condition in conditions(fight, creature) and len(turns) < 30:
        turns.append((fight.round, fight.current))
        fight.do(EndTurn(fight.current))
    return turns


def belongings(fight, creature):
    return {item["name"] for item in fight.sheet(creature)["items"]}


@pytest.mark.rule("charm.volunteers-nothing")
def test_w07_a_thrall_gives_up_its_staff_only_when_told_to():
    staff, knife = Item("staff", Weapon("staff", "1d6", enhancement=3)), Item("knife", Weapon("knife", "1d4"))
    fight, master, wizard = duel(dummy(curse("compelled")), dummy(name="Wizard", carried=(knife, staff)))
    events = fight.do(Cast(master, "curse", wizard)) + next_turn_of(fight, master) + next_turn_of(fight, master)
    assert not of(events, Disclosed)
    assert not any("staff" in line for line in fight.log(events, side="first"))
    assert belongings(fight, wizard) == {"knife", "staff"}

    assert only(fight.do(Demand(master, wizard, "best item")), Disclosed).name == "staff"
    assert belongings(fight, wizard) == {"knife"}
    fight.do(PickUp(master, "staff"))  # to hand a thing over is to lay it down
    assert belongings(fight, master) == {"staff"}


@pytest.mark.rule("duration.target-turns", "duration.expiry")
@pytest.mark.parametrize(
    "power", [curse("shaken", turns=3), curse("shaken", 3, turns=1, per_level=True)], ids=["flat", "per level"]
)
def test_w37_three_target_turns_end_with_the_third(power):
    fight = arena()
    caster, target, other = (fight.spawn(dummy(power), at=(x, 0), side=str(x)) for x in range(3))
    start(fight)
    fight.do(Cast(caster, "curse", target))
    turns = [creature for _, creature in turns_while(fight, target, "shaken")]
    assert (turns, fight.current) == ([caster, target, other, caster, target, other, caster, target], other)


@pytest.mark.rule("fear.shaken-twice", "fear.escalates-to-panic")
def test_x26_fear_climbs_its_ladder_at_one_penalty():
    fight, hero = alone(dummy())
    for rounds, stage in zip((3, 2, 1), LADDER, strict=True):
        fight.apply(hero, "shaken", rounds=rounds)
        assert (conditions(fight, hero), fight.sheet(hero)["saves"]) == ({stage}, {"fort": -2, "ref": -2, "will": -2})
    for stage in ({"frightened"}, {"shaken"}, set()):
        fight.advance(rounds=1)
        assert conditions(fight, hero) == stage


@pytest.mark.rule("condition.sickened", "condition.dazzled")
def test_x27_shaken_sickened_and_dazzled_add_up():
    fight, hero, foe = duel(dummy(skill_ranks={"spot": 0}), dummy())
    for condition in ("shaken", "sickened", "dazzled"):
        fight.apply(hero, condition)
    events = act(fight, Attack(hero, foe), 19, 6)
    assert (only(events, AttackRolled).bonus.value, only(events, Damaged).amount) == (-5, 6 - 2)
    sheet = fight.sheet(hero)
    assert (sheet["skills"]["spot"], sheet["saves"]) == (-5, {"fort": -4, "ref": -4, "will": -4})


def test_f15_delayed_poison_takes_its_whole_course_when_the_spell_ends():
    fight, victim = alone(dummy())
    fight.apply(victim, "delay poison", rounds=3)
    fight.force_dice(2, 2, 5)  # two failed saves, and arsenic's secondary 1d8
    rounds = [fight.apply(victim, "arsenic"), *(fight.advance(rounds=1) for _ in range(15))]
    saves = [(n, save.success) for n, events in enumerate(rounds) for save in of(events, SaveRolled)]
    losses = [(n, loss.ability, loss.amount) for n, events in enumerate(rounds) for loss in of(events, AbilityLost)]
    assert saves == [(3, False), (3 + 10, False)]
    assert losses == [(3, "con", 1), (3 + 10, "con", 5)]


def test_f16_a_second_paralysis_counts_and_stunned_is_not_helpless():
    fight, foe, victim = duel(dummy(), dummy())
    fight.apply(victim, "paralyzed", rounds=1)
    fight.apply(victim, "paralyzed", rounds=4)
    assert [creature for _, creature in turns_while(fight, victim, "paralyzed")] == [foe, victim] * 4

    fight.apply(victim, "stunned")
    assert conditions(fight, victim) == {"stunned"}
    assert fight.refusal(CoupDeGrace(foe, victim)).reason == "not-at-mercy"


@pytest.mark.parametrize("counts", [(20, 15, 10), (15, 15, 10), (20, 15, 15), (15, 15, 15)], ids=str)
def test_f17_a_one_round_effect_ends_just_before_its_creator_acts(counts):
    fight, modifiers = arena(), (2, 1, 0)  # ties go to A, then B
    a, b, c = (
        fight.spawn(dummy(curse("dazzled", rounds=1), abilities=Abilities(dex=10 + 2 * bonus)), at=(x, 0), side=str(x))
        for x, bonus in enumerate(modifiers)
    )
    fight.force_dice(*(count - bonus for count, bonus in zip(counts, modifiers, strict=True)))
    fight.start()
    assert [(one.id, one.initiative) for one in fight.view().creatures] == list(zip((a, b, c), counts, strict=True))
    act(fight, Cast(b, "curse", c))
    assert turns_while(fight, c, "dazzled") == [(1, b), (1, c), (2, a)]
    assert (fight.round, fight.current) == (2, b)


def test_f19_fear_from_separate_sources_escalates():
    fight = arena()
    sources = [fight.spawn(dummy(curse("shaken")), at=(0, y), side="monsters") for y in range(3)]
    hero = fight.spawn(dummy(), at=(4, 1), side="heroes")
    start(fight)
    for source, stage in zip(sources, LADDER, strict=True):
        act(fight, Cast(source, "curse", hero))
        assert conditions(fight, hero) == {stage}
