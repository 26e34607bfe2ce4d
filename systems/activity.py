"""What a creature has been doing, as far as ears and the ground can tell."""

from typing import Literal

from msgspec.structs import replace

from ..components.knowledge import Activity
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from .actions import Speak
from .conditions import ConditionChanged, check_able
from .economy import ActionBegun, begin
from .questions import Options
from .strikes import AttackRolled

plugin = Plugin("activity")

Pace = Literal["still", "half", "full", "running"]
_PACES: tuple[Pace, ...] = ("still", "half", "full", "running")
# Spells are left to say for themselves whether they have components.
_STILL = frozenset(
    {"cast", "delay", "dodge", "hide", "listen", "manifest", "ready", "shift-plane", "speak", "switch-gaze"}
)


def is_moving(doing: Activity | None) -> bool:
    return doing is not None and doing.pace != "still"


def stir(play: Play, creature: int, pace: Pace = "half", *, fighting: bool = False, talking: bool = False) -> None:
    old = play.get(creature, Activity) or Activity()
    fastest = max(old.pace, pace, key=_PACES.index)
    play.set(creature, replace(old, pace=fastest, fighting=old.fighting or fighting, talking=old.talking or talking))


@plugin.on(Phase.TURN_START, order=5)
def begin_afresh(play: Play, creature: int) -> None:
    play.clear(creature, Activity)


@plugin.after(ConditionChanged)
def fall_still(play: Play, event: ConditionChanged) -> None:
    # A statue has no next turn to begin, so it would be heard fighting for ever.
    if event.gained and event.condition in ("dead", "helpless"):
        play.clear(event.creature, Activity)


@plugin.after(ActionBegun)
def any_physical_action(play: Play, event: ActionBegun) -> None:
    if event.action not in _STILL:
        stir(play, event.creature, "running" if event.action in ("run", "charge") else "half")


@plugin.after(AttackRolled)
def the_din_of_blows(play: Play, event: AttackRolled) -> None:
    stir(play, event.attacker, fighting=True)


@plugin.resolves(Speak)
def speak(play: Play, action: Speak) -> None:
    check_able(play, action.actor, "speak")
    begin(play, action, "free", "invisibility.listen-table")
    stir(play, action.actor, "still", talking=True)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions.append(Speak(options.actor))
