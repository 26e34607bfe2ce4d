"""The scenarios on offer: ours, and those that the player has saved."""

from fractions import Fraction
from functools import cache
from pathlib import Path

from ...api.campaign import CHAPTERS
from ...components.creature import Creature
from ...formats.mistakes import FileMistakeError, MistakeError
from ...formats.scenarios import Scenario, read_scenario, scenario_names
from .. import folders

SKIRMISHES = "skirmishes"


@cache
def bundled_names() -> list[str]:
    """In the order of the campaign."""
    return list(dict.fromkeys((*CHAPTERS, *scenario_names())))


def skirmish_files() -> list[Path]:
    return folders.files_in(SKIRMISHES, ".toml")


def scenario(source: str) -> Scenario:
    """By its bundled name or its file. Raises `FileError`."""
    return _bundled(source) if source in bundled_names() else read_scenario(source)


@cache
def _bundled(name: str) -> Scenario:
    return read_scenario(name)


def discard(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError:
        raise FileMistakeError(str(path), MistakeError("not-deleted")) from None


def challenge(creature: Creature) -> float:
    """Its challenge rating as a number, or its Hit Dice if it has none."""
    try:
        return float(Fraction(creature.cr or ""))
    except (ValueError, ZeroDivisionError, OverflowError):
        return creature.racial_hit_dice + creature.class_levels
