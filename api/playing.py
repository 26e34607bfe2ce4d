"""Letting the AI play a fight out."""

from collections.abc import Iterator, Mapping

from ..engine.events import Event
from ..systems.roguelike import NextRound, is_between_turns, yet_to_act
from .ai import AI, Players, seats
from .encounter import Encounter

MAX_ROUNDS = 200


def play_out(fight: Encounter, *, ai: Players = None, max_rounds: int = MAX_ROUNDS) -> Iterator[list[Event]]:
    """Let the AI act for every side, yielding each command's events, until the fight is over or a choice waits.

    `ai` is one AI or a mapping of side to AI, and it answers those sides' choices too. Any other side is played by
    the AI that is its policy, or else by `simple`. With roguelike turns, every creature has one in each round.
    """
    return _played(fight, seats(ai, fight._sides), max_rounds)


def _played(fight: Encounter, seated: Mapping[str, AI], max_rounds: int) -> Iterator[list[Event]]:
    while not fight.over and not fight.pending and fight.round <= max_rounds:
        policies, actor = {**fight.policies, **seated}, fight.current
        if actor is None and is_between_turns(now := fight._now()) and (actor := yet_to_act(now)) is None:
            yield fight._run(NextRound(), policies=policies)
            continue
        if actor is None:
            return
        player = policy if isinstance(policy := policies.get(fight.side(actor)), AI) else "simple"
        yield fight._run(fight.suggest(player, creature=actor), policies=policies)
