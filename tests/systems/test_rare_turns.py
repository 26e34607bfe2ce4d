"""Rules that meet only in rare corners of random fights."""

from arena import arena, dummy, of

from stonegaze import Run
from stonegaze import components as c
from stonegaze.events import ActionLost
from stonegaze.rules import Phase, Plugin
from stonegaze.systems.traits import detach


def test_a_roguelike_turn_that_was_accepted_is_not_refused_once_the_creature_comes_to():
    waking = Plugin("waking")
    waking.on(Phase.TURN_START)(lambda play, who: detach(play, who, lambda held: True, "condition.dazed"))
    fight = arena("...", plugins=[waking])
    sleeper = fight.spawn(dummy(), at=(0, 0), side="reds")
    fight.start(initiative=False)
    fight.add(sleeper, c.Condition("dazed"))
    off_the_map = Run(sleeper, (-9, 0))
    assert fight.refusal(off_the_map) is None
    assert len(of(fight.do(off_the_map), ActionLost)) == 1
