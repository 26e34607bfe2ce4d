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
KNOWN = ("winked-out", *GRAVE, *OF_THE_MIND, *OF_FORM, *HAMPERING)
"""Most pressing first, since a token has room for only a few."""

_AILMENTS = ("poisoned", "diseased")  # timers on the sheet, and not conditions
_TIMED_BY = {"ability-recovery": "ability damaged", "negative-level-save": "energy drained"}
# These clocks run to the next thing that happens, and not to the condition's end.
_NEXT = {"poisoned": "save", "diseased": "save", "energy drained": "save", "ability damaged": "healing"}
_FEARS = ("shaken", "frightened", "panicked")
_FOLLOWS_FROM = {
    "helpless": ("unconscious", "asleep", "paralyzed"),
    "unconscious": ("petrified", "dying", "stable"),
    "cowering": ("panicked", "turned"),
}
_OF_WOUNDS = ("dying", "stable", "disabled")
_AT_ZERO = {"helpless": ("str",), "paralyzed": ("dex",), "unconscious": ("int", "wis", "cha")}


class Cause(NamedTuple):
    source: str
    rounds_left: int | None
    through: str = ""
    """The condition or the state of the body that brings it, where nothing inflicted it directly."""


class Status(NamedTuple):
    name: str
    causes: tuple[Cause, ...] = ()
    """There are none where the sheet does not tell."""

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
    found = [Status(name, tuple(_causes_of(name, scene, figure, causes))) for name in names]
    return sorted(found, key=lambda status: KNOWN.index(status.key) if status.key in KNOWN else len(KNOWN))


def _causes_of(name: str, scene: Scene, figure: Figure, listed: list[tuple[str, Cause]]) -> list[Cause]:
    # Lesser fears add up to a greater one, which alone is listed.
    causes = [cause for of, cause in listed if of == name or (of in _FEARS and name in _FEARS)]
    # The panicked cower only when cornered, which the sheet does not tell if something else cows them.
    for parent in () if name == "cowering" and causes else _FOLLOWS_FROM.get(name, ()):
        if parent in figure.conditions:
            behind = _causes_of(parent, scene, figure, listed) or [Cause("", None)]
            causes += [cause._replace(through=cause.through or parent) for cause in behind]
    if traced := scene.origins.get((figure.id, name)):
        soonest = min((cause.rounds_left for cause in causes if cause.rounds_left is not None), default=None)
        causes = [Cause(source, soonest) for source in traced]
    if name == "blinded" and figure.eyes == "shut":
        causes.append(Cause("", None, "shut-eyes"))
    return causes or [Cause("", None, state) for state in _states_behind(name, scene, figure)]


def _states_behind(name: str, scene: Scene, figure: Figure) -> Iterator[str]:
    """Only for a condition with no other cause: being helpless makes some scores count as 0 in its turn."""
    if name in _OF_WOUNDS:
        yield "wounds"
    if (sheet := scene.sheets.get(figure.id)) is None:
        return
    if name in ("staggered", "unconscious") and sheet["nonlethal"] >= max(1, sheet["hp"] + (name == "unconscious")):
        yield "nonlethal"
    yield from (f"no-{ability}" for ability in _AT_ZERO.get(name, ()) if sheet["abilities"][ability] == 0)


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
    named = ((_name_of(say, status, cause), cause.rounds_left) for cause in dict.fromkeys(status.causes))
    sources = [
        name
        if left is None or len(status.causes) == 1 or status.name in _TIMED_BY.values()
        else f"{name} ({say.time(left)})"
        for name, left in named
        if name
    ]
    return say("status.source", sources=", ".join(sources)) if sources else ""


def _name_of(say: Words, status: Status, cause: Cause) -> str:
    source = "" if cause.source in ("", None, status.name, cause.through) else say.name(cause.source)
    through = cause.through and say.get(f"cause.{cause.through}", say.name(cause.through))
    return say("cause.through", source=source, condition=through) if source and through else source or through
