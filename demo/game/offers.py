"""Words and chances for any action that the engine offers, so that one with no button of its own can be listed."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import structs

from ...api.odds import Odds
from ...components.base import type_name
from ...components.turns import Action
from ...engine.geometry import measure
from ...events import AttackRolled, ContainerAimed, ContestRolled, GrappleChanged, SaveRolled
from ...formats.messages import capitalized
from ...systems import actions
from ...systems.containers import PutIn
from ...systems.coup_de_grace import CoupDeGrace
from ...systems.domination import Dominate
from ...systems.poison_clouds import SmashPoison, ThrowPoison
from ...systems.tripping import Trip
from ...systems.turning import TurnUndead
from ...systems.wrestling import Drag, Escape, Grapple, Pin, Squeeze
from .scene import Scene
from .words import Words

# By exact class: a host's subclass of one of these has no button.
_ON_BUTTONS = frozenset({
    actions.Attack, actions.Cast, actions.Charge, actions.CloseDoor, actions.Delay, actions.Dodge, actions.Drop,
    actions.DropProne, actions.EndTurn, actions.FiveFootStep, actions.FullAttack, actions.Grope, actions.Hide,
    actions.Listen, actions.Manifest, actions.Move, actions.OpenDoor, actions.PickUp, actions.Ready, actions.Reload,
    actions.Run, actions.ShiftPlane, actions.Sniff, actions.Speak, actions.StandUp, actions.Stow, actions.ThrowFlour,
    actions.TotalDefense, actions.Track, actions.TuckAway, actions.TurnGaseous, actions.UseItem, actions.Wear,
    actions.Wield, actions.Withdraw, PutIn, TurnUndead,
    actions.Bump,  # it only picks among the others
})  # fmt: skip
_GAINS: dict[type[Action], str] = {Grapple: "held", Pin: "pinned", Drag: "dragged"}
_ATTACKS = frozenset({*_GAINS, actions.AimGaze, CoupDeGrace, Dominate, Escape, SmashPoison, Squeeze, ThrowPoison, Trip})


def without_a_button(legal: Iterable[Action]) -> dict[str, list[Action]]:
    """By kind."""
    kinds: dict[str, list[Action]] = {}
    for action in legal:
        if type(action) not in _ON_BUTTONS:
            kinds.setdefault(_kind_of(action), []).append(action)
    return kinds


def label_of(say: Words, action: Action) -> str:
    kind = _kind_of(action)
    return say.get(f"do.{kind}", say.get(f"action.{kind}", capitalized(kind.replace("-", " "))))


def option_label(say: Words, option: str) -> str:
    return say.get(f"option.{option.replace(' ', '-')}", say.label(option))


def particulars(scene: Scene, say: Words, action: Action) -> str:
    """Its target, item, place and whatever else is not at its default."""
    given = ((f.name, getattr(action, f.name), f.default) for f in structs.fields(action))
    parts = (
        _particular(scene, say, action, name, value)
        for name, value, default in given
        if name not in ("actor", "on") and value != default
    )
    return " · ".join(filter(None, parts))


def has_a_chance(scene: Scene, action: Action) -> bool:
    """Whether it is an attack whose chance the side can know. A stranger's figures would be made up."""
    grapple = scene.grapples.get(action.actor)
    rivals = grapple.partners if grapple and isinstance(action, Escape | Drag) else ()
    target = getattr(action, "target", action.actor)
    return type(action) in _ATTACKS and all(other in scene.sheets for other in (target, *rivals))


def chance_of(scene: Scene, action: Action, odds: Odds) -> Fraction:
    """That an attack does what it is for."""
    actor = action.actor
    match action:
        case Trip():
            return odds.chance(action.target, "prone")
        case CoupDeGrace():
            return odds.chance(action.target, "dead")
        case Escape():
            return 1 - odds.chance(actor, "pinned" if "pinned" in scene.figures[actor].conditions else "grappling")
        case Squeeze():
            return odds.expected_events(ContestRolled, "won", creature=actor)
        case actions.AimGaze() | Dominate():
            return odds.expected_events(SaveRolled, "failure", creature=action.target)
        case ThrowPoison():
            return odds.expected_events(AttackRolled, "hit", creature=actor)
        case SmashPoison():
            return odds.expected_events(ContainerAimed, "success", creature=actor)
    return odds.expected_events(GrappleChanged, _GAINS[type(action)], creature=actor)


def chance_caption(say: Words, action: Action) -> str:
    return say(f"chance.{_kind_of(action)}")


def _kind_of(action: Action) -> str:
    kind = type_name(type(action).__name__)
    return kind if getattr(action, "on", True) else f"stop-{kind}"


def _particular(scene: Scene, say: Words, action: Action, field: str, value: object) -> str:
    match value:
        case Action():
            whom = _name_of(scene, say, action.actor, "actor", value.actor)
            return " · ".join(filter(None, (whom, label_of(say, value), particulars(scene, say, value))))
        case bool():
            words = say.label(field.replace("_", " ")) if value else ""
            return say.get(f"form.{'' if value else 'not-'}{field.replace('_', '-')}", words)
        case int():
            return _name_of(scene, say, action.actor, field, value)
        case str():
            return option_label(say, value)
        case (int(dx), int(dy)) if field == "direction":
            return capitalized(say.bearing((dx, dy)))
        case (int(x), int(y), *_) if field in ("to", "at") and action.actor in scene.figures:
            dx, dy = x - scene.figures[action.actor].at[0], y - scene.figures[action.actor].at[1]
            return f"{say.length(measure.length(dx, dy))} {say.bearing((dx, dy))}"
        case tuple():
            return ", ".join(_particular(scene, say, action, field, each) for each in value)
    return ""


def _name_of(scene: Scene, say: Words, actor: int, field: str, number: int) -> str:
    """A number is taken for a creature or an item only under a field that names one."""
    if field in ("item", "dose", "container"):
        carried = scene.sheets[actor]["items"] if actor in scene.sheets else []
        return next((say.label(item["name"]) for item in carried if item["id"] == number), "")
    if field in ("actor", "target", "targets", "then", "other", "creature", "watched"):
        return say.label(scene.figures[number].name if number in scene.figures else "something")
    if field == "height":
        return say.length(number)
    return (
        say.get(f"form.{field.replace('_', '-')}", "", amount=number)
        or f"{say.label(field.replace('_', ' '))} {number}"
    )
