"""A simulation as text for a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence

from ..api.simulation.results import Difference, FightSummary, RuleFigures, Simulation
from ..api.simulation.wording import Wording, histogram
from .terminal import printable

_BAR_LENGTH = 30
_MOST_RULES = 10


def report(result: Simulation, words: Wording, commands: Sequence[Callable[[int], str]]) -> Iterator[str]:
    """`commands` gives, for the original and for any variant, the command that opens the fight of a seed."""
    if left_out := words.not_automated(result):
        yield words("not-automated")
        yield from (f"  {_one_line(line)}" for line in left_out)
        yield ""
    if not result.complete:
        yield words("stopped", runs=result.runs, planned=result.planned)
    if not result.runs:
        return
    if not result.versus or not result.difference:
        yield from _figures(result, words, commands[0])
        return
    for key, each, command in zip(("original", "variant"), (result, result.versus), commands, strict=True):
        yield f"== {words(key)} =="
        yield from _figures(each, words, command)
        yield ""
    yield f"== {words('difference', side=words.name(result.player))} =="
    yield from _difference(result.difference, words)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", r"\n")


def _table(layout: str, rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """`layout` has a < or a > for each column."""
    from rich.cells import cell_len

    cells = [[_one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    yield ""
    for row in cells:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (cell + gap if side == "<" else gap + cell for cell, gap, side in zip(row, gaps, layout, strict=True))
        yield "  ".join(padded).rstrip()


def _bar(share: float) -> str:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * max(round(_BAR_LENGTH * share), share > 0)


def _figures(result: Simulation, words: Wording, command: Callable[[int], str]) -> Iterator[str]:
    yield _one_line(words.heading(result))
    yield from _outcomes(result, words)
    yield from _lengths(result, words)
    yield from _creatures(result, words)
    for side in dict.fromkeys(row.against for row in result.rules):
        yield from ("", words("suffered", side=words.name(side)))
        yield from list(_rules([row for row in result.rules if row.against == side], words))[1:]
    yield ""
    for key, fight in (("typical", result.typical), ("worst", result.worst)):
        if fight:
            yield words(key, side=words.name(result.player), fight=_fight(fight, result.player, words))
            yield f"  {command(fight.seed)}"


def _outcomes(result: Simulation, words: Wording) -> Iterator[str]:
    rows: list[Sequence[object]] = [(*map(words, ("winner", "fights", "rate", "interval-heading")), "")]
    for side, rate in result.win_rates.items():
        figures = result.wins[side], words.percent(rate.value), words.rate_interval(rate), _bar(rate.value)
        rows.append((words.name(side), *figures))
    if share := result.draws / result.runs:
        rows.append((words("nobody"), result.draws, words.percent(share), "", _bar(share)))
    yield from _table("<>>><", rows)
    if result.unfinished:
        yield words("unfinished", count=result.unfinished)


def _lengths(result: Simulation, words: Wording) -> Iterator[str]:
    counts = {span: count for span, (count,) in histogram(result).items()}
    bars = [(span, count, _bar(count / max(counts.values()))) for span, count in counts.items()]
    yield from _table(">><", [(words("rounds"), words("fights"), ""), *bars])
    yield words("mean-rounds", value=words.number(result.rounds.value), interval=words.interval(result.rounds))


def _creatures(result: Simulation, words: Wording) -> Iterator[str]:
    rows = [
        (
            words.creature(each),
            words.name(each.side),
            *(words.percent(rate.value) for rate in (each.down, each.dead)),
            *map(words.number, (each.damage_dealt, each.damage_taken)),
        )
        for each in result.creatures
    ]
    return _table("<<>>>>", [[*map(words, ("creature", "side", "down", "dead", "dealt", "taken"))], *rows])


def _rules(figures: Sequence[RuleFigures], words: Wording) -> Iterator[str]:
    def sums(rows: Sequence[RuleFigures]) -> tuple[str, ...]:
        down, dead = sum(row.down for row in rows), sum(row.dead for row in rows)
        return words.number(down, 2), words.number(dead, 2), words.number(sum(row.damage for row in rows))

    rows = [(words.name(row.name), row.rule, *sums([row])) for row in figures[:_MOST_RULES]]
    if rest := figures[_MOST_RULES:]:
        rows.append((words("others", count=len(rest)), "", *sums(rest)))
    return _table("<<>>>", [[*map(words, ("by", "rule", "down", "dead", "damage"))], *rows])


def _fight(fight: FightSummary, player: str, words: Wording) -> str:
    winner = words.name(fight.winner) if fight.winner else words("nobody")
    losses = {"side": words.name(player), "down": fight.down, "dead": fight.dead}
    return words("fight", seed=fight.seed, winner=winner, rounds=fight.rounds, **losses)


def _difference(difference: Difference, words: Wording) -> Iterator[str]:
    gaps = (
        ("win-rate", difference.win_rate, 100, 1),
        ("rounds", difference.rounds, 1, 2),
        ("dead", difference.dead, 1, 2),
        ("taken", difference.damage_taken, 1, 1),
    )
    rows = [
        (words(key), words.number(scale * gap.value, digits, "+"), words.interval(gap, scale, digits, "+"))
        for key, gap, scale, digits in gaps
    ]
    yield from _table("<>>", [("", words("change"), words("interval-heading")), *rows])
    yield ""
    yield words("swings", changed=difference.changed, gained=difference.gained, lost=difference.lost)
    yield words("unclear" if difference.win_rate.low <= 0 <= difference.win_rate.high else "clear")
