"""Running totals. They keep no fight but the few that may be named, so they do not grow with the number played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from .bouts import Bout, Count, Means, Setup, Who, not_automated
from .intervals import Moments, paired_rates, per_fight, rate
from .results import CreatureFigures, Difference, FightSummary, RuleFigures, Simulation

T = TypeVar("T")


class Tally:
    def __init__(self, setup: Setup, seed: int, planned: int) -> None:
        self._scenario, self._seed, self._planned = setup.scenario, seed, planned
        with setup.staged(seed) as fight:
            self._not_automated = not_automated(fight)
        self._runs = self._unfinished = 0
        self._rounds = Moments()
        self._counts: Counter[Count] = Counter()
        self._endings: Counter[tuple[str | None, int, int]] = Counter()
        """By winner, rounds, and the player's creatures down."""
        self._first: dict[tuple[str | None, int, int], FightSummary] = {}
        self._worst: FightSummary | None = None

    def add(self, bout: Bout) -> None:
        fight = bout.summary
        self._runs += 1
        self._unfinished += not bout.finished
        self._rounds.add(fight.rounds)
        self._counts.update(bout.counts)
        self._endings[ending := (fight.winner, fight.rounds, fight.down)] += 1
        self._first.setdefault(ending, fight)
        self._worst = max(self._worst or fight, fight, key=self._badness)

    def _badness(self, fight: FightSummary) -> tuple[int, ...]:
        beaten = fight.winner not in (None, self._scenario.player)
        return beaten, fight.winner is None, fight.dead, fight.down, fight.damage_taken - fight.damage_dealt

    def _typical(self, winners: Counter[str | None]) -> FightSummary | None:
        """Of the commonest outcome, a fight of the median length, and among those of the median losses."""
        if not winners:
            return None
        winner = winners.most_common(1)[0][0]
        alike = sorted((ending, count) for ending, count in self._endings.items() if ending[0] == winner)
        rounds = _median(alike)[1]
        return self._first[_median([(ending, count) for ending, count in alike if ending[1] == rounds])]

    def result(self) -> Simulation:
        winners: Counter[str | None] = Counter()
        lengths: Counter[int] = Counter()
        for (winner, rounds, _), count in self._endings.items():
            winners[winner] += count
            lengths[rounds] += count
        sides = [self._scenario.player, *(entrant.side for entrant in self._scenario.entrants), *filter(None, winners)]
        return Simulation(
            title=self._scenario.title,
            player=self._scenario.player,
            seed=self._seed,
            runs=self._runs,
            planned=self._planned,
            not_automated=dict(self._not_automated),
            wins={side: winners[side] for side in sides},
            win_rates={side: rate(winners[side], self._runs) for side in sides},
            draws=winners[None],
            unfinished=self._unfinished,
            rounds=self._rounds.mean(),
            lengths=dict(sorted(lengths.items())),
            creatures=self._creatures(),
            rules=self._rules(),
            typical=self._typical(winners),
            worst=self._worst,
        )

    def _creatures(self) -> tuple[CreatureFigures, ...]:
        counts, runs = self._counts, self._runs
        placed = dict.fromkeys(Who(entrant.creature.name, entrant.side) for entrant in self._scenario.entrants)
        latecomers = sorted({who for who, _ in counts if isinstance(who, Who) and who.latecomer})
        return tuple(
            CreatureFigures(
                *who,
                dead=rate(counts[who, "dead"], runs),
                down=rate(counts[who, "down"], runs),
                damage_dealt=per_fight(counts[who, "dealt"], runs),
                damage_taken=per_fight(counts[who, "taken"], runs),
            )
            for who in (*placed, *latecomers)
        )

    def _rules(self) -> tuple[RuleFigures, ...]:
        counts, runs = self._counts, self._runs
        rows = [
            RuleFigures(
                *means,
                damage=per_fight(counts[means, "taken"], runs),
                dead=per_fight(counts[means, "dead"], runs),
                down=per_fight(counts[means, "down"], runs),
            )
            for means in sorted({means for means, _ in counts if isinstance(means, Means)})
        ]
        player = self._scenario.player
        return tuple(sorted(rows, key=lambda row: (row.against != player, row.against, -row.down, -row.damage)))


def _median(counted: Sequence[tuple[T, int]]) -> T:
    left = (sum(count for _, count in counted) + 1) // 2
    for value, count in counted:
        if (left := left - count) <= 0:
            return value
    raise AssertionError


class Comparison:
    """The tally of a scenario and, if it has a variant, of that and of how the two differ on each seed."""

    def __init__(self, setups: Sequence[Setup], seed: int, planned: int) -> None:
        self._tallies = [Tally(setup, seed, planned) for setup in setups]
        self._players = [setup.scenario.player for setup in setups]
        self._swings: Counter[int] = Counter()
        self._changed = 0
        self._gaps: Mapping[str, Moments] = {figure: Moments() for figure in ("rounds", "dead", "damage_taken")}

    def add(self, bouts: Sequence[Bout]) -> None:
        for tally, bout in zip(self._tallies, bouts, strict=True):
            tally.add(bout)
        if len(bouts) > 1:
            first, second = (bout.summary for bout in bouts)
            self._swings[(second.winner == self._players[1]) - (first.winner == self._players[0])] += 1
            self._changed += first != second
            for figure, gap in self._gaps.items():
                gap.add(getattr(second, figure) - getattr(first, figure))

    def result(self) -> Simulation:
        original, *variants = (tally.result() for tally in self._tallies)
        if not variants:
            return original
        gained, lost = self._swings[1], self._swings[-1]
        difference = Difference(
            win_rate=paired_rates(gained, lost, original.runs),
            **{figure: gap.mean() for figure, gap in self._gaps.items()},
            gained=gained,
            lost=lost,
            changed=self._changed,
        )
        return replace(original, versus=variants[0], difference=difference)
