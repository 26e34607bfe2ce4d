"""A host's own components, rules, turn order and esper world come in by the same door as ours."""

import pickle
from fractions import Fraction
from itertools import count
from typing import ClassVar

import esper
import pytest
from arena import arena, dummy, of, only, start

from stonegaze import Action, Attack, Encounter, EndTurn, FileError, Grid, InvalidValueError, StonegazeError
from stonegaze.components import Component, DamageReduction, Gaze, Position, Trait
from stonegaze.events import Damaged, Event, TraitRestored, TraitSuppressed
from stonegaze.rules import TABLE, Harm, Order, Phase, Plugin, Suppression, begin, deal

burning = Plugin(
    "burning", messages={"en": {"events.burned": "{creature} burns."}, "fr": {"events.burned": "Au feu !"}}
)
dampening = Plugin("dampening")
_world_numbers = count()


class Burning(Trait, frozen=True):
    dice: str = "1d6"


class Burned(Event, frozen=True):
    creature: int


class Smother(Action, frozen=True):
    pass


class Smothered(Event, frozen=True):
    creature: int
    audience: ClassVar = "everyone"


class Dampened(Component, frozen=True):
    pass


burning.register(Burning)
dampening.register(Dampened)


@burning.on(Phase.TURN_START)
def burn_half_the_time(play, creature):
    for fire in play.traits(creature, Burning):
        if play.percent(creature, 50)[0]:
            with play.because(play.emit(Burned(creature, rule="burning.each-turn"))):
                deal(play, Harm(creature, play.roll(creature, fire.dice).total, "fire"))


@burning.resolves(Smother)
def smother(play, action):
    begin(play, action, "standard", "burning.smother")
    play.emit(Smothered(action.actor, rule="burning.smother"))


@dampening.answers(Suppression)
def dampen_the_supernatural(play, question):
    if play.has(question.bearer, Dampened) and question.trait.kind == "su":
        question.rule = "dampening.supernatural"


class NewestFirst:
    def begin(self, play, creatures):
        return sorted(creatures, reverse=True)

    def following(self, play, creature):
        return max((c for c in play.need(TABLE, Order).creatures if creature is None or c < creature), default=None)


class Sprite:
    """A host's own component, of which the engine knows nothing."""


@pytest.fixture
def host_world():
    name = f"host-{next(_world_numbers)}"
    esper.switch_world(name)
    yield name
    esper.switch_world("default")
    esper.delete_world(name)


def test_a_hosts_rule_works_in_play_odds_and_saves_in_its_world_under_its_turn_order(host_world):
    options = {"plugins": [burning], "turn_order": NewestFirst(), "world": host_world}
    body = esper.create_entity(Sprite())
    fight = Encounter(Grid.from_rows(["...."]), seed=5, **options)
    torch = fight.spawn(dummy(), at=(0, 0), side="a", entity=body)
    other = fight.spawn(dummy(), at=(3, 0), side="b")
    fight.add(torch, Burning())
    fight.start()
    assert fight.current == other
    assert esper.component_for_entity(body, Burning) == Burning()
    assert fight.odds(EndTurn(other)).expected_damage(torch) == Fraction(1, 2) * Fraction(7, 2)

    saved = fight.dumps()
    fight.close()
    assert [type(part) for part in esper.components_for_entity(body)] == [Sprite]

    with Encounter.loads(saved, entities={torch: body}, **options) as fight:
        fight.force_dice(50, 4)
        events = fight.do(EndTurn(other))
        assert (fight.current, fight.entity(torch), fight.sheet(torch)["hp"]) == (torch, body, 96)
        assert only(events, Damaged).cause == only(events, Burned).id
        assert fight.log(events, side="b")[0] == "Dummy burns."
        assert fight.log(events, lang="fr")[0] == "Au feu !"
        fight.do(EndTurn(torch))
        assert (fight.round, fight.current) == (2, other)
    assert esper.current_world == host_world


def test_a_hosts_action_is_paid_for_and_an_event_without_a_sentence_still_reads():
    fight = arena(plugins=[burning])
    torch = fight.spawn(dummy(), at=(0, 0), side="a")
    fight.start()
    assert fight.describe(only(fight.do(Smother(torch)), Smothered)) == "Smothered: creature Dummy"
    assert "no standard action left" in str(fight.refusal(Smother(torch)))


def test_a_suppressor_turns_off_one_of_two_reductions_and_gives_it_back():
    fight = arena(plugins=[dampening])
    attacker = fight.spawn(dummy(attacks=()), at=(0, 0), side="a")
    fight.give(attacker, "greataxe", "wielded")
    magical, hide = DamageReduction(10, "silver"), DamageReduction(3, kind="ex")
    target = fight.spawn(dummy(hide, magical), at=(1, 0), side="b")
    start(fight)

    def damage_from_a_twelve():
        fight.force_dice(15, 12)
        amount = only(fight.do(Attack(attacker, target)), Damaged).amount
        fight.do(EndTurn(attacker))
        fight.do(EndTurn(target))
        return amount

    assert damage_from_a_twelve() == 2
    assert only(fight.add(target, Dampened()), TraitSuppressed).trait == magical
    assert (fight.get(target, DamageReduction), fight.get_all(target, DamageReduction)) == (hide, [hide, magical])
    assert fight.sheet(target)["suppressed"][0]["by"] == "dampening.supernatural"
    fight = Encounter.loads(fight.dumps(), plugins=[dampening])
    assert damage_from_a_twelve() == 9
    assert only(fight.remove(target, Dampened), TraitRestored).trait == magical
    assert damage_from_a_twelve() == 2


def test_components_stand_on_esper_entities_and_the_hosts_world_stays_current(host_world):
    with arena() as fight:
        medusa = fight.spawn("medusa", at=(2, 3), side="monsters")
        assert (esper.current_world, esper.get_component(Gaze)) == (host_world, [])
        esper.switch_world(fight.world)
        assert [entity for entity, _ in esper.get_component(Gaze)] == [fight.entity(medusa)]
        assert esper.component_for_entity(fight.entity(medusa), Position) == Position(2, 3)
        esper.switch_world(host_world)
    assert fight.world not in esper.list_worlds()
    with pytest.raises(StonegazeError, match="closed"):
        fight.start()


def test_a_despawned_creature_leaves_the_hosts_entity_as_it_was(host_world):
    body = esper.create_entity(Sprite())
    with Encounter(Grid.from_rows(["."]), world=host_world) as fight:
        first = fight.spawn("fighter", at=(0, 0), side="a", entity=body)
        with pytest.raises(InvalidValueError, match="already in this encounter"):
            fight.spawn("rogue", at=(0, 0), side="a", entity=body)
        fight.despawn(first)
        assert [type(part) for part in esper.components_for_entity(body)] == [Sprite]
        assert fight.spawn("rogue", at=(0, 0), side="a", entity=body) > first


def test_a_save_names_the_code_that_it_needs():
    fight = Encounter(Grid.from_rows(["."]), plugins=[burning], turn_order=NewestFirst())
    with pytest.raises(FileError, match=r"plugins \['burning'\]"):
        Encounter.loads(fight.dumps())
    with pytest.raises(FileError, match="turn order NewestFirst"):
        Encounter.loads(fight.dumps(), plugins=[burning])


def test_a_component_whose_plugin_is_missing_is_refused():
    fight = arena()
    with pytest.raises(InvalidValueError, match=r"unknown component 'burning'.*needs its plugin"):
        fight.add(fight.spawn(dummy(), at=(0, 0), side="a"), Burning())


def test_a_rule_that_raises_leaves_the_fight_and_the_current_world_as_they_were(host_world):
    broken = Plugin("broken")
    broken.after(Damaged)(lambda play, event: 1 / 0)
    fight = arena(plugins=[broken])
    victim = fight.spawn(dummy(), at=(0, 0), side="a")
    before = fight.dumps()
    with pytest.raises(ZeroDivisionError):
        fight.damage(victim, "1d6")
    assert (fight.dumps(), esper.current_world) == (before, host_world)


def test_rules_that_set_each_other_off_for_ever_are_stopped():
    echo = Plugin("echo")
    echo.after(Damaged)(lambda play, event: deal(play, Harm(event.creature, 0, "untyped")))
    fight = arena(plugins=[echo])
    with pytest.raises(StonegazeError, match="set each other off"):
        fight.damage(fight.spawn(dummy(), at=(0, 0), side="a"), 1)


def test_subscribers_hear_of_their_events_after_the_commit():
    fight = arena()
    victim = fight.spawn(dummy(), at=(0, 0), side="a")
    heard = []
    stop = fight.subscribe(lambda event: heard.append((event.amount, fight.sheet(victim)["hp"])), Damaged)
    fight.damage(victim, 7)
    stop()
    assert len(of(fight.damage(victim, 1), Damaged)) == 1
    assert heard == [(7, 93)]


def test_a_pickled_fight_carries_on_alike():
    fight = arena()
    a, b = fight.spawn("fighter", at=(0, 0), side="a"), fight.spawn("ogre", at=(1, 0), side="b")
    fight.start(order=[a, b])
    assert pickle.loads(pickle.dumps(fight)).do(Attack(a, b)) == fight.do(Attack(a, b))
