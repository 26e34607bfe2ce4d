"""Exact odds against sampled play, for actions drawn from the middle of random fights.

python scripts/check_odds.py 0 300 --log odds.jsonl [--stat-blocks DIR ...]
python scripts/check_odds.py 12     # shows that one action, and the traceback of its fault
"""

import sys
from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import inf, log, sqrt
from random import Random

import seed_log
from invariants import require
from random_fights import imported_from, legal_action, meddle, random_fight, wild

from stonegaze import Action, Attack, Creature, Encounter, EndTurn, Move, Odds, StonegazeError
from stonegaze.components import Identity
from stonegaze.components.base import type_name
from stonegaze.events import Damaged, Despawned
from stonegaze.systems.conditions import DOWN, conditions
from stonegaze.systems.referee import agenda

SAMPLES = 1000
FALSE_ALARM = 1e-7
"""The most often that one honest chance may be flagged. A few hundred actions make some 20,000 comparisons."""
_EVIDENCE = log(2 / FALSE_ALARM)
_COMMONEST = (Attack, EndTurn, Move)  # they would crowd out the rest
_LONGEST_SEARCH = 40  # commands


def agrees(chance: Fraction, count: int, samples: int) -> bool:
    """Chernoff's bound. What the odds call impossible must never happen, and what they call certain must always."""
    pairs = (count / samples, float(chance)), (1 - count / samples, float(1 - chance))
    surprise = sum(seen * (log(seen / told) if told > 0 else inf) for seen, told in pairs if seen)
    return samples * surprise <= _EVIDENCE


def agrees_on_average(expected: Fraction, counts: Counter[int], samples: int) -> bool:
    """The empirical Bernstein bound, for how many times something happens in one action."""
    if not expected:
        return not counts
    mean = sum(value * times for value, times in counts.items()) / samples
    variance = sum(value * value * times for value, times in counts.items()) / samples - mean * mean
    most = max([1, *counts, float(expected)])
    return abs(mean - expected) <= sqrt(2 * max(0, variance) * _EVIDENCE / samples) + 3 * most * _EVIDENCE / samples


class Sample:
    """What came of playing an action many times, each on the dice of another seed. Nothing is committed."""

    def __init__(self, fight: Encounter, action: Action, seeds: range) -> None:
        self.damage: dict[int, Counter[int]] = {creature: Counter() for creature in fight.creatures}
        self.conditions: dict[int, Counter[str]] = {creature: Counter() for creature in fight.creatures}
        self.events: dict[tuple[type, str], Counter[int]] = defaultdict(Counter)
        ledger = fight._ledger
        for ledger.seed in seeds:
            play, _ = ledger._draft()
            play.run(agenda(action))
            blows = [event for event in play.events if isinstance(event, Damaged)]
            for creature in self.damage:
                self.damage[creature][sum(blow.amount for blow in blows if blow.creature == creature)] += 1
                held = set(conditions(play, creature)) if play.has(creature, Identity) else {"vanished"}
                self.conditions[creature].update(held | ({"down"} if held & DOWN else set()))
            # The odds stop short of taking the departed off the board, so that they can be asked about.
            gone = next((n for n, event in enumerate(play.events) if isinstance(event, Despawned)), None)
            for kind, times in Counter((type(event), event.outcome) for event in play.events[:gone]).items():
                self.events[kind][times] += 1


def compare(odds: Odds, sample: Sample, samples: int) -> dict:
    """Returns how many figures were compared, and how far the mean damage was off, in standard errors squared."""
    figures, squares = 0, []
    for creature, seen in sample.damage.items():
        spread = odds.damage(creature)
        require(sum(spread.values()) == 1, "branches sum to 1", creature, sum(spread.values()))
        require(seen.keys() <= spread.keys(), "no damage is outside the odds", creature, seen.keys() - spread.keys())
        for amount, chance, count in zip(
            spread, accumulate(spread.values()), accumulate(seen[amount] for amount in spread), strict=True
        ):
            require(agrees(chance, count, samples), "damage agrees", creature, amount, float(chance), count / samples)
        names = sorted({*sample.conditions[creature], *DOWN, "down", "dying", "prone"})
        for name in names:
            chance, count = odds.chance(creature, name), sample.conditions[creature][name]
            require(agrees(chance, count, samples), "conditions agree", creature, name, float(chance), count / samples)
        figures += len(spread) + len(names)
        mean = odds.expected_damage(creature)
        if variance := sum(chance * (amount - mean) ** 2 for amount, chance in spread.items()):
            squares.append(float((Fraction(sum(seen.elements()), samples) - mean) ** 2 * samples / variance))
    for kind, outcome in {*sample.events, *(key[:2] for key in odds._forecast.events)}:
        with suppress(StonegazeError):  # the end of the fight cannot be asked of an area
            expected, counts = odds.expected_events(kind, outcome), sample.events[kind, outcome]
            detail = kind.__name__, outcome, float(expected), counts
            require(agrees_on_average(expected, counts, samples), "events agree", *detail)
            figures += 1
    return {"figures": figures, "mean_damages": len(squares), "squared_errors": round(sum(squares), 3)}


def _is_chancy(odds: Odds) -> bool:
    return odds.exact and any(count.denominator > 1 for count in odds._forecast.events.values())


def chancy_action(seed: int, imported: list[Creature]) -> tuple[Encounter, Action, Odds]:
    """A fight under way, with a legal action whose outcome is in doubt."""
    dice = Random(seed)
    while True:
        fight, warm_up = random_fight(seed, dice, imported), dice.randrange(12)
        fight.start()
        for command in range(_LONGEST_SEARCH):
            if fight.over or fight.current is None:
                break
            if dice.random() < 0.1:
                with suppress(StonegazeError):
                    meddle(fight, dice)
                continue
            action = fight.suggest() if dice.random() < 0.3 else legal_action(fight, fight.current, dice)
            action = action if fight.refusal(other := wild(action, fight, dice)) else other
            wanted = command >= warm_up and (not isinstance(action, _COMMONEST) or dice.random() < 0.25)
            if wanted and _is_chancy(odds := fight.odds(action)):
                return fight, action, odds
            fight.do(action)
        fight.close()


def check(seed: int, imported: list[Creature], samples: int = SAMPLES) -> dict:
    fight, action, odds = chancy_action(seed, imported)
    with fight:
        sample = Sample(fight, action, range(seed * samples, (seed + 1) * samples))
    return {"action": type_name(type(action).__name__), "samples": samples, **compare(odds, sample, samples)}


def main() -> int:
    parser = seed_log.parser_for(__doc__)
    parser.add_argument("--samples", type=int, default=SAMPLES, help="plays of each action")
    options = parser.parse_args()
    imported = imported_from(options.stat_blocks)
    if options.stop is None:
        fight, action, _ = chancy_action(options.first, imported)
        print(*fight.grid.rows, *fight.log(fight.events), action, fight.explain(fight.do(action)), sep="\n")
        print(check(options.first, imported, options.samples))
        return 0
    seeds = range(options.first, options.stop)
    return seed_log.summarize(seed_log.run(lambda seed: check(seed, imported, options.samples), seeds, options.log))


if __name__ == "__main__":
    sys.exit(main())
