"""A simulation as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict, astuple

from .results import Estimate, FightSummary, Simulation

VARIANTS = ("original", "variant")
FIGURE_COLUMNS = ("variant", "table", "side", "name", "rule", "measure", "value", "low", "high")
FIGHT_COLUMNS = ("variant", *FightSummary.__struct_fields__)

# A spreadsheet would compute "+1 longsword", and make a number of "007", a truth of "True" or a date of "May 2".
_MONTH = "jan|feb|fév|mar|apr|avr|may|mai|jun|juin|jul|juil|aug|aoû|sep|oct|nov|dec|déc"
_NOT_TEXT = re.compile(rf"[\W\d]|(?:true|false|vrai|faux)$|(?:{_MONTH})\w*[ ./-]+\d+$", re.IGNORECASE)
# Where the list separator is not a comma, a cell may begin in the middle of ours.
_INNER_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[\s\"]*[=+@-])")


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return "'" * bool(_NOT_TEXT.match(cell)) + _INNER_FORMULA.sub("'", cell)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def fight_rows(fights: Sequence[FightSummary]) -> list[tuple[object, ...]]:
    """One seed's fight, and the variant's."""
    return [(variant, *astuple(fight)) for variant, fight in zip(VARIANTS, fights, strict=False)]


def figures_csv(result: Simulation) -> str:
    """A row for each figure, which is the shape that a pivot table wants."""
    rows: list[Sequence[object]] = [FIGURE_COLUMNS]
    for variant, each in zip(VARIANTS, filter(None, (result, result.versus)), strict=False):
        rows += ((variant, *row) for row in _figures(each))
    if result.difference:
        rows += (("difference", *row) for row in _rows("fights", asdict(result.difference), result.player))
    return as_csv(rows)


def _rows(
    table: str, measures: dict[str, object], side: str = "", name: str = "", rule: str = ""
) -> Iterator[tuple[object, ...]]:
    for measure, value in measures.items():
        yield table, side, name, rule, measure, *(astuple(value) if isinstance(value, Estimate) else (value, "", ""))


def _figures(result: Simulation) -> Iterator[tuple[object, ...]]:
    for creature, abilities in result.not_automated.items():
        for ability in abilities:
            yield from _rows("not_automated", {"ability": ability}, name=creature)
    totals = {key: getattr(result, key) for key in ("seed", "runs", "planned", "draws", "unfinished", "rounds")}
    named = {"typical_seed": result.typical, "worst_seed": result.worst}
    seeds = {key: fight.seed for key, fight in named.items() if fight}
    yield from _rows("fights", totals | seeds, name=result.title)
    for side, wins in result.wins.items():
        yield from _rows("sides", {"wins": wins, "win_rate": result.win_rates[side]}, side)
    yield from _rows("lengths", {f"rounds_{rounds}": count for rounds, count in result.lengths.items()})
    for each in result.creatures:
        measures = {key: getattr(each, key) for key in ("dead", "down", "damage_dealt", "damage_taken")}
        yield from _rows("latecomers" if each.latecomer else "creatures", measures, each.side, each.name)
    for row in result.rules:
        measures = {"damage": row.damage, "dead": row.dead, "down": row.down}
        yield from _rows("rules", measures, row.against, row.name, row.rule)
