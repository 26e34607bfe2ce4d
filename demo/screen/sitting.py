"""What the fight screen is told by whoever opens it: who plays, and where each way out leads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ...api.encounter import Encounter
from ...api.guide import Guide
from ..game.match import Outcome
from ..page import Page
from ..settings import Settings


@dataclass(frozen=True, kw_only=True)
class Sitting:
    """A way out that is None has no button. The screen closes its fight as it leaves, after calling the hook."""

    title: str = ""
    goal: str = ""
    people: tuple[str, ...] = ()
    """The sides that people play, taking turns at the window. With none, the fight is watched as its referee."""
    ai: str | Mapping[str, str] = "tactical"
    """The AI of all other sides, or of each."""
    preferences: Settings = field(default_factory=Settings)
    """Read each frame, and changed by the keys for language, speed and sound."""
    guide: Guide | None = None
    retry: Callable[[], Page] | None = None
    leave: Callable[[], Page | None] | None = None
    """Gives the title screen. Without it, leaving closes the window."""
    carry_on: Callable[[Encounter, Outcome], Page | None] | None = None
    """Gives the page after a fight that was not lost."""
    on_end: Callable[[Encounter, Outcome], object] | None = None
    """Called once, as the ending is shown."""
    autosave: Callable[[Encounter], object] | None = None
    """Called as each turn of a person's begins, and on leaving a fight that has not ended."""
    settings: Callable[[Page], Page] | None = None
    """Given the page to come back to, as is `help`."""
    help: Callable[[Page], Page] | None = None
