"""Confusion."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from ..components.body import Identity
from ..components.minds import Familiar, Impelled, Whim
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..errors import IllegalActionError
from .actions import Attack, FullAttack
from .activity import stir
from .conditions import ConditionChanged, can_act, conditions, is_dead, is_down
from .economy import ActionBegun, actions_left
from .fear import dreaded_cells, must_flee
from .fleeing import ways_out
from .health import Damaged
from .minds import Aggression, assault, impel, impelled_view, sources, step_toward
from .questions import MayAct, MayReact
from .space import distance
from .strikes import AttackRolled
from .trace import ruled

plugin = Plugin("confusion")

RULE = "condition.confused"
Behaviour: TypeAlias = Literal["attack-source", "act-normally", "babble", "flee-source", "attack-nearest"]
_FROM_FACE: dict[int, Behaviour] = {
    1: "attack-source",
    11: "act-normally",
    21: "babble",
    51: "flee-source",
    71: "attack-nearest",
}


class ConfusionRolled(Event, frozen=True):
    creature: int
    die: int
    behaviour: Behaviour

    @property
    def outcome(self) -> str:
        return self.behaviour


class Babbled(Event, frozen=True):
    """It cannot do what its confusion bids."""

    creature: int


@plugin.on(Phase.TURN_START, order=80)
def lose_the_thread(play: Play, creature: int) -> None:
    if "confused" not in conditions(play, creature):
        return
    attacker = (play.get(creature, Whim) or Whim()).attacker
    play.set(creature, Whim())
    if not can_act(play, creature) or must_flee(play, creature) or "move" not in actions_left(play, creature):
        return
    if attacker is not None:
        with play.because(ruled(play, "condition.confused-retaliates", creature)):
            play.then(_attack, creature, attacker, True)
        return
    die = play.die(creature, 100, *list(_FROM_FACE)[1:])
    behaviour = _FROM_FACE[max(face for face in _FROM_FACE if face <= die)]
    with play.because(play.emit(ConfusionRolled(creature, die, behaviour, rule=RULE))):
        if behaviour == "act-normally":
            play.set(creature, Whim(free=True))
        elif behaviour == "babble":
            stir(play, creature, "still", talking=True)
        elif behaviour == "flee-source":
            play.then(_flee, creature, True)
        elif behaviour == "attack-source":
            play.then(_attack, creature, next(reversed(sources(play, creature, "confused")), None), True)
        else:
            play.then(_attack, creature, _nearest(play, creature), True)


def _nearest(play: Play, creature: int) -> int | None:
    belief, familiar = impelled_view(play, creature), play.get(creature, Familiar)
    spared = (creature, familiar and familiar.creature)
    gaps = {c: distance(belief, creature, c) for c in belief.holders(Identity) if c not in spared}
    gaps = {c: gap for c, gap in gaps.items() if not is_down(belief, c)}
    tied = [c for c, gap in gaps.items() if gap == min(gaps.values())]
    return tied[play.roll(creature, f"1d{len(tied)}").total - 1] if len(tied) > 1 else next(iter(tied), None)


def _babble(play: Play, creature: int) -> None:
    stir(play, creature, "still", talking=True)
    play.emit(Babbled(creature, rule="condition.confused-fallback"))


def _goes_on(play: Play, creature: int) -> bool:
    return can_act(play, creature) and play.has(creature, Whim) and "move" in actions_left(play, creature)


def _attack(play: Play, creature: int, target: int | None, first: bool) -> None:
    if not _goes_on(play, creature):
        return
    belief, action = impelled_view(play, creature), None
    if target is not None and belief.has(target, Identity) and not is_dead(belief, target):
        action = step_toward(belief, target, FullAttack(creature, target), Attack(creature, target))
    if action and impel(play, action):
        play.set(creature, replace(play.get(creature, Whim) or Whim(), target=target))
        if not isinstance(action, Attack | FullAttack):
            play.then(_attack, creature, target, False)
    elif first:
        _babble(play, creature)


def _flee(play: Play, creature: int, first: bool) -> None:
    if not _goes_on(play, creature):
        return
    belief = impelled_view(play, creature)
    dreaded = dreaded_cells(play, belief, creature, "confused")
    ways = ways_out(belief, creature, dreaded) if dreaded else []
    if ways and impel(play, ways[0].action):
        play.then(_flee, creature, False)
    elif first:
        _babble(play, creature)


@plugin.after(AttackRolled)
@plugin.after(Damaged)
@plugin.after(ActionBegun)
def bear_a_grudge(play: Play, event: Aggression) -> None:
    if pair := assault(play, event, "confused"):
        attacker, victim = pair
        play.set(victim, replace(play.get(victim, Whim) or Whim(), attacker=attacker))


@plugin.after(ConditionChanged)
def come_to_its_senses(play: Play, event: ConditionChanged) -> None:
    if event.condition == "confused" and not event.gained:
        play.clear(event.creature, Whim)


@plugin.answers(MayAct)
@plugin.needs(Whim)
def only_as_it_rolled(play: Play, question: MayAct) -> None:
    """One that is confused in the middle of its turn finishes it: the first roll comes with the next."""
    actor = question.action.actor
    if (whim := play.get(actor, Whim)) and not whim.free and not play.has(actor, Impelled):
        raise IllegalActionError(RULE, "not-while", creature=actor, condition="confused")


@plugin.answers(MayReact)
def only_its_quarry(play: Play, question: MayReact) -> None:
    if "confused" in conditions(play, question.creature):
        whim = play.get(question.creature, Whim) or Whim()
        if question.target not in (whim.target, whim.attacker):
            question.forbidden_by = "condition.confused-opportunity"
