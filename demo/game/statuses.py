"""The conditions that a side sees on a creature, and what to say of each."""

from collections.abc import Iterator
from typing import NamedTuple

from ...systems.views import Figure
from .scene import Scene
from .words import Words

GRAVE = (
    "dead", "petrified", "dying", "stable", "asleep", "paralyzed", "unconscious", "stunned", "cowering", "dazed",
    "pinned", "disabled", "staggered", "nauseated", "helpless",
)  # fmt: skip
OF_THE_MIND = ("panicked", "turned", "frightened", "confused", "compelled", "charmed", "fascinated", "shaken")
OF_FORM = ("invisible", "ethereal", "incorporeal", "gaseous")
HAMPERING = (
    "grappling", "blinded", "poisoned", "diseased", "energy-drained", "ability-drained", "ability-damaged",
    "entangled", "exhausted", "fatigued", "sickened", "blown-away", "knocked-down", "prone", "checked", "deafened",
    "dazzled", "flat-footed",
)  # fmt: skip
KNOWN = (*GRAVE, *OF_THE_MIND, *OF_FORM, *HAMPERING)
"""Most pressing first, since a token has room for only a few."""

_AILMENTS = ("poisoned", "diseased")  # timers on the sheet, and not conditions
_TIMED_BY = {"ability-recovery": "ability damaged", "negative-level-save": "energy drained"}
# These clocks run to the next thing that happens, and not to the condition's end.
_NEXT = {"poisoned": "save", "diseased": "save", "energy drained": "save", "ability damaged": "healing"}
_FEARS = ("shaken", "frightened", "panicked")


class Cause(NamedTuple):
    source: str
    rounds_left: int | None


class Status(NamedTuple):
    name: str
    causes: tuple[Cause, ...] = ()
    """There are none where it follows from something else, such as wounds or another condition."""

    @property
    def key(self) -> str:
        return self.name.replace(" ", "-")


def statuses(scene: Scene, figure: Figure) -> list[Status]:
    effects = scene.sheets[figure.id]["effects"] if figure.id in scene.sheets else []
    causes = [
        (each["condition"] or _TIMED_BY.get(each["type"], each["type"]), Cause(each["source"], each["rounds_left"]))
        for each in effects
    ]
    causes += _holds_on(scene, figure)
    names = dict.fromkeys((*figure.conditions, *(name for name, _ in causes if name in _AILMENTS)))
    # Lesser fears add up to a greater one, which alone is listed.
    found = [
        Status(name, tuple(cause for of, cause in causes if of == name or (of in _FEARS and name in _FEARS)))
        for name in names
    ]
    return sorted(found, key=lambda status: KNOWN.index(status.key) if status.key in KNOWN else len(KNOWN))


def _holds_on(scene: Scene, figure: Figure) -> Iterator[tuple[str, Cause]]:
    grapple = scene.grapples.get(figure.id)
    for other in grapple.partners if grapple else ():
        cause = Cause(scene.figures[other].name if other in scene.figures else "something", None)
        yield "grappling", cause
        if grapple and grapple.pinned_by == other:
            yield "pinned", cause


def effect_of(say: Words, status: Status) -> str:
    return say.get(f"effect.{status.key}", "")


def time_left(say: Words, status: Status) -> str:
    """Of the cause that lasts longest. Empty if that has no clock."""
    clocks = [cause.rounds_left for cause in status.causes if cause.rounds_left is not None]
    if not clocks or len(clocks) < len(status.causes):
        return ""
    if status.name in _NEXT:
        return say(f"status.next-{_NEXT[status.name]}", time=say.time(min(clocks)))
    return say("status.left", time=say.time(max(clocks)))


def source_of(say: Words, status: Status) -> str:
    """With each cause's own time, where there are several. What the referee imposes is named after itself."""
    named = [cause for cause in dict.fromkeys(status.causes) if cause.source not in ("", None, status.name)]
    sources = [
        say.name(source) if left is None or len(status.causes) == 1 else f"{say.name(source)} ({say.time(left)})"
        for source, left in named
    ]
    return say("status.source", sources=", ".join(sources)) if sources else ""
