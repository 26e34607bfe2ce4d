"""Cases on living beside a host's own esper code."""

import esper
from arena import dummy
from duels import alone

from stonegaze.components import Veil
from stonegaze.events import Damaged


class Tally:
    calls = 0

    def count(self, _event):
        self.calls += 1


def test_f20_no_query_goes_stale_and_no_removed_handler_runs():
    fight, hero = alone(dummy())
    home = esper.current_world
    with fight:
        esper.switch_world(fight.world)
        try:
            assert esper.get_component(Veil) == []
            fight.add(hero, Veil())
            esper.switch_world(fight.world)
            assert [entity for entity, _ in esper.get_component(Veil)] == [fight.entity(hero)]
        finally:
            esper.switch_world(home)

        removed, kept = Tally(), Tally()  # bound methods, which esper's own `remove_handler` leaves in place
        unsubscribe = fight.subscribe(removed.count, Damaged)
        fight.subscribe(kept.count, Damaged)
        unsubscribe()
        fight.damage(hero, 1)
        assert (removed.calls, kept.calls) == (0, 1)
