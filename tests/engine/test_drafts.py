"""Drafts, and the data that they hold."""

import pytest
from arena import arena, dummy

from stonegaze import Action, Event
from stonegaze.components import Position
from stonegaze.components.base import Component, Effect


def descendants(kind):
    return {kind, *(below for child in kind.__subclasses__() for below in descendants(child))}


@pytest.mark.parametrize("family", [Component, Effect, Action, Event])
def test_all_that_a_fight_holds_or_records_is_frozen(family):
    """Drafts share it with the world, and the odds hash it to merge equal futures."""
    ours = [kind for kind in descendants(family) if kind.__module__.startswith("stonegaze.")]
    assert len(ours) > 20
    assert [kind for kind in ours if not kind.__struct_config__.frozen] == []


@pytest.mark.parametrize("write", ["set", "substitute"])
def test_a_draft_finds_a_creature_where_it_has_put_it_even_in_a_crowd(write):
    fight = arena("." * 100)
    mover, *_ = [fight.spawn(dummy(), at=(x, 0), side="a") for x in range(30)]
    draft = fight._now().fork()
    getattr(draft, write)(mover, Position(90, 0))
    assert draft.near((90, 0), 1) == [mover]
    assert mover not in draft.near((0, 0), 1)
    assert fight.position(mover) == (0, 0)
