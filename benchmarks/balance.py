"""How often the heroes win each encounter of the campaign, against `tactical` monsters.

Results are kept in a file as they come, so a run can be stopped and taken up again. Delete it after any change.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from stonegaze import Encounter, StonegazeError, play_out, stage
from stonegaze.api.campaign import CHAPTERS, Campaign
from stonegaze.api.campaign.camp import Camp
from stonegaze.api.campaign.road import scenario_of, suggested
from stonegaze.api.simulation.intervals import rate

COLUMNS = ("tactical", "simple", "carried")
MAX_ROUNDS = 40  # a fight that lasts longer counts as lost
MAX_ATTEMPTS = 8


def heroes_win(fight: Encounter) -> bool:
    for _ in play_out(fight, max_rounds=MAX_ROUNDS):
        pass
    return fight.winner == "heroes"


def alone(name: str, ai: str, seed: int) -> bool:
    with stage(scenario_of(CHAPTERS.index(name)), seed=seed, ai={"heroes": ai, "monsters": "tactical"}) as fight:
        return heroes_win(fight)


def made_ready(camp: Camp) -> Camp:
    """It pays for every rite that it needs, then trades its purchases for as much of the suggested gear as it can."""
    while unfit := camp.unfit:
        camp = camp.after_rite(unfit[0], camp.rites_for(unfit[0])[0])
    for name in [hero.name for hero in camp.heroes]:
        for rite in camp.rites_for(name):
            camp = camp.after_rite(name, rite) if rite in camp.rites_for(name) else camp
    for hero in camp.heroes:
        for item in (Counter(hero.pack) - Counter(suggested(camp.chapter, hero.name, "carried"))).elements():
            camp = camp.sell(hero.name, item)
    for hero, item in camp.suggested_gear():
        with suppress(StonegazeError):
            camp = camp.buy(hero, item)
    return camp


def along_the_road(seed: int) -> Iterator[tuple[str, bool]]:
    """Whether each fight is won at the first attempt. A lost one is retried, so that the party goes on."""
    campaign = Campaign.new(seed)
    for name in CHAPTERS:
        campaign = campaign.in_camp(made_ready(campaign.camp))
        for attempt in range(MAX_ATTEMPTS):
            campaign, fight = campaign.marching(ai="tactical")
            with fight:
                won = heroes_win(fight)
                if not attempt:
                    yield name, won
                if won:
                    campaign = campaign.after_victory(fight)
                    break
        else:
            return


def table(results: dict[tuple[str, str], dict[int, bool]], seeds: int) -> Iterator[str]:
    yield "| Encounter | `tactical` | `simple` | `tactical`, carried forward |\n|---|---|---|---|"
    for name in CHAPTERS:
        cells = []
        for column in COLUMNS:
            wins = [won for seed, won in results[column, name].items() if seed < seeds]
            share = rate(sum(wins), len(wins))
            interval = f"{100 * share.low:.0f}-{100 * share.high:.0f}"
            cells.append(f"{share.value:.0%} ({interval}) of {len(wins)}" if wins else "")
        yield f"| `{name}` | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--columns", nargs="*", choices=COLUMNS, default=COLUMNS, help="with none, only report")
    parser.add_argument("--only", nargs="+", choices=CHAPTERS, default=CHAPTERS, help="the encounters to play alone")
    parser.add_argument("--results", type=Path, default=Path(tempfile.gettempdir()) / "stonegaze-balance.jsonl")
    options = parser.parse_args()
    results: dict[tuple[str, str], dict[int, bool]] = defaultdict(dict)
    for line in options.results.read_text().splitlines() if options.results.exists() else ():
        column, name, seed, won = json.loads(line)
        results[column, name][seed] = won

    def keep(column: str, seed: int, outcomes: list[tuple[str, bool]]) -> None:
        with options.results.open("a") as file:
            file.write("".join(json.dumps([column, name, seed, won]) + "\n" for name, won in outcomes))
        for name, won in outcomes:
            results[column, name][seed] = won

    with suppress(KeyboardInterrupt):
        for seed in range(options.seeds):
            for column in options.columns:
                if column != "carried":
                    for name in (name for name in options.only if seed not in results[column, name]):
                        keep(column, seed, [(name, alone(name, column, seed))])
                elif seed not in results[column, CHAPTERS[0]]:
                    keep(column, seed, list(along_the_road(seed)))
    print("\n".join(table(results, options.seeds)))


if __name__ == "__main__":
    main()
