"""Words for any action that the engine offers, so that one with no button of its own can still be listed."""

from collections.abc import Iterable

from msgspec import structs

from ...components.base import type_name
from ...components.turns import Action
from ...formats.messages import capitalized
from ...systems import actions
from .scene import Scene
from .words import Words

# By exact class: a host's subclass of one of these has no button.
_ON_BUTTONS = frozenset({
    actions.Attack, actions.Cast, actions.Charge, actions.CloseDoor, actions.Delay, actions.Dodge, actions.Drop,
    actions.DropProne, actions.EndTurn, actions.FiveFootStep, actions.FullAttack, actions.Grope, actions.Hide,
    actions.Listen, actions.Manifest, actions.Move, actions.OpenDoor, actions.PickUp, actions.Ready, actions.Reload,
    actions.Run, actions.ShiftPlane, actions.Sniff, actions.Speak, actions.StandUp, actions.Stow, actions.ThrowFlour,
    actions.TotalDefense, actions.Track, actions.TuckAway, actions.TurnGaseous, actions.UseItem, actions.Wear,
    actions.Wield, actions.Withdraw,
})  # fmt: skip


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


def particulars(scene: Scene, say: Words, action: Action) -> str:
    """Its target, item, place and whatever else is not at its default."""
    given = ((f.name, getattr(action, f.name), f.default) for f in structs.fields(action))
    parts = (
        _particular(scene, say, action, name, value)
        for name, value, default in given
        if name not in ("actor", "on") and value != default
    )
    return " · ".join(filter(None, parts))


def _kind_of(action: Action) -> str:
    kind = type_name(type(action).__name__)
    return kind if getattr(action, "on", True) else f"stop-{kind}"


def _particular(scene: Scene, say: Words, action: Action, field: str, value: object) -> str:
    match value:
        case Action():
            whom = _name_of(scene, say, action.actor, "actor", value.actor)
            return " · ".join(filter(None, (whom, label_of(say, value), particulars(scene, say, value))))
        case bool():
            return say.label(field.replace("_", " ")) if value else ""
        case int():
            return _name_of(scene, say, action.actor, field, value)
        case str():
            return say.get(f"option.{value.replace(' ', '-')}", say.label(value))
        case (int(x), int(y), *_) if field in ("to", "at") and action.actor in scene.figures:
            dx, dy = x - scene.figures[action.actor].at[0], y - scene.figures[action.actor].at[1]
            squares = max(abs(dx), abs(dy)) + min(abs(dx), abs(dy)) // 2
            return f"{say.length(squares)} {say.bearing(((dx > 0) - (dx < 0), (dy > 0) - (dy < 0)))}"
        case tuple():
            return ", ".join(_particular(scene, say, action, field, each) for each in value)
    return ""


def _name_of(scene: Scene, say: Words, actor: int, field: str, number: int) -> str:
    """A number is taken for a creature or an item only under a field that names one."""
    if field in ("item", "dose"):
        carried = scene.sheets[actor]["items"] if actor in scene.sheets else []
        return next((say.label(item["name"]) for item in carried if item["id"] == number), "")
    if field in ("actor", "target", "targets", "then", "other", "creature"):
        return say.label(scene.figures[number].name if number in scene.figures else "something")
    return f"{say.label(field.replace('_', ' '))} {number}"
