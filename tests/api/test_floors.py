"""Several encounters at once: floors of one dungeon, in one esper world or on several threads."""

import sys
from concurrent.futures import ThreadPoolExecutor

import esper
import pytest
from arena import arena, dummy

from stonegaze import Bump, Encounter, Grid, IllegalActionError, PickUp, StonegazeError, UseItem
from stonegaze.components import Position


@pytest.fixture
def floors():
    esper.switch_world("dungeon")
    with (
        Encounter(Grid.from_rows(["..."]), world="dungeon") as upper,
        Encounter(Grid.from_rows(["#.."]), world="dungeon") as lower,
    ):
        upper.start(initiative=False)
        lower.start(initiative=False)
        yield upper, lower
    esper.switch_world("default")
    esper.delete_world("dungeon")


def test_a_creature_takes_its_entity_wounds_gear_and_clocks_downstairs(floors):
    upper, lower = floors
    body = esper.create_entity("the host's own")
    hero = upper.spawn(dummy(), at=(0, 0), side="heroes", entity=body)
    upper.give(hero, "dagger")
    upper.damage(hero, 7)
    upper.apply(hero, "shaken", rounds=3)
    upper.next_round()
    with pytest.raises(IllegalActionError, match="no room"):
        upper.transfer(hero, lower, at=(0, 0))
    assert (upper.creatures, lower.creatures, upper.entity(hero)) == ([hero], [], body)

    hero = upper.transfer(hero, lower, at=(2, 0))
    assert (upper.creatures, lower.entity(hero), lower.side(hero)) == ([], body, "heroes")
    assert [entity for entity, _ in esper.get_component(Position)] == [body]
    assert esper.component_for_entity(body, Position) == Position(2, 0)
    assert (lower.sheet(hero)["hp"], [held.item.name for held in lower.inventory(hero)]) == (93, ["dagger"])
    assert ["shaken" in lower.sheet(hero)["conditions"] for _ in range(2) if lower.next_round()] == [True, False]


def test_nobody_leaves_a_closed_encounter_as_a_copy(floors):
    upper, lower = floors
    hero = upper.spawn(dummy(), at=(0, 0), side="heroes")
    upper.close()
    with pytest.raises(StonegazeError, match="closed"):
        upper.transfer(hero, lower, at=(1, 0))
    assert lower.creatures == []


def test_a_loaded_game_keeps_its_entities_when_the_old_one_is_closed_afterwards(floors):
    old, body = floors[0], esper.create_entity()
    hero = old.spawn(dummy(), at=(0, 0), side="heroes", entity=body)
    with Encounter.loads(old.dumps(), world="dungeon", entities={hero: body}):
        old.turn(hero, Bump(hero, 1, 0))
        old.close()
        assert esper.get_component(Position) == [(body, Position(0, 0))]


def test_an_item_on_the_floor_is_seen_picked_up_and_used():
    fight = arena("..#")
    hero = fight.spawn(dummy(), at=(0, 0), side="heroes")
    fight.start(initiative=False)
    potion = fight.place("potion of invisibility", at=(0, 0))
    with pytest.raises(IllegalActionError, match="no room for dagger"):
        fight.place("dagger", at=(2, 0))
    assert [patch.cells for patch in fight.view("heroes").items] == [((0, 0),)]
    fight.turn(hero, PickUp(hero, potion))
    assert [(held.id, held.state) for held in fight.inventory(hero)] == [(potion, "stowed")]
    fight.turn(hero, UseItem(hero, potion))
    assert (fight.inventory(hero), fight.sheet(hero)["conditions"]) == ([], ["invisible"])


def test_encounters_on_threads_keep_to_their_own_worlds():
    def pace(_):
        fight = arena("..")
        walker = fight.spawn(dummy(), at=(0, 0), side="a")
        for step in range(41):
            fight.add(walker, Position(1 - step % 2, 0))
        return fight, walker

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            walks = list(pool.map(pace, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert esper.current_world == "default"
    for fight, walker in walks:
        esper.switch_world(fight.world)
        found = esper.get_component(Position)
        esper.switch_world("default")
        assert found == [(fight.entity(walker), Position(1, 0))]
