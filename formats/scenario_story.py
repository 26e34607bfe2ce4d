"""The parts of a scenario that make it a level of a game: its objective, and what the player is told."""

from ..components.base import Name, Positive, Record
from ..components.objectives import Mission, ObjectiveKind
from .messages import Messages


class Wording(Record, frozen=True):
    """A text in English and in French."""

    en: str = ""
    fr: str = ""


def in_language(text: str | Wording, lang: str) -> str:
    """A text that has only one language is given in that one."""
    if isinstance(text, str):
        return text
    return (text.fr if lang == "fr" else text.en) or text.en or text.fr


class Tip(Record, frozen=True):
    """Advice for the first moment at which all of its conditions hold. With none, that is the start."""

    text: str | Wording
    turn: Name | None = None
    """It is this creature's turn."""
    round: Positive = 1
    """It is this round or a later one."""
    sees: Name | None = None
    """The player's side sees this creature."""
    condition: Name | None = None
    """One of the player's creatures has this condition."""
    rule: Name | None = None
    """The player's side has witnessed an event under this rule."""
    cells: tuple[tuple[int, int], ...] = ()
    """Squares to point at."""


class Task(Record, frozen=True):
    """An `Objective`, with names where it will have ids."""

    kind: ObjectiveKind
    side: Name | None = None
    """The player's, if it is left out."""
    creatures: tuple[Name, ...] = ()
    cells: tuple[tuple[int, int], ...] = ()
    rounds: Positive | None = None
    at_least: Positive = 1


def progress(mission: Mission, say: Messages) -> str:
    """A short line on where an objective stands."""
    objective = mission.objective
    key = "reach" if mission.captives else objective.kind if mission.needed else "defeat-all"
    line = say(f"game.mission.{key}", done=mission.done, needed=mission.needed)
    timed = objective.rounds is not None and objective.kind != "survive"
    return say("game.mission.deadline", progress=line, rounds=objective.rounds) if timed else line
