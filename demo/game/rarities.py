"""The rows at the end of More: readying, and every action of the rules that has no button, in each of its forms."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from msgspec.structs import replace

from ...components.debris import LOWEST, TALLEST
from ...components.turns import Action, Trigger
from ...systems import actions
from ...systems.aiming import is_placed
from ...systems.counterspell import Counterspell
from ...systems.coup_de_grace import CoupDeGrace
from ...systems.first_aid import FirstAid
from ...systems.orders import GiveOrder
from ...systems.poison_clouds import ThrowPoison
from ...systems.powers import in_variant
from ...systems.spell_resistance import LowerResistance
from ...systems.tripping import Trip
from ...systems.whirlwind import Whirl
from ...systems.wrestling import Drag, Escape, Grapple, Pin, Squeeze
from .entries import Entry, Menu, doing
from .offers import label_of, particulars, without_a_button
from .orders import Orders

_ICONS = {
    "aim-gaze": "eye-open",
    "aim-zone": "cone",
    "apply-poison": "poisoned",
    "break-free": "break-free",
    "counterspell": "counterspell",
    "coup-de-grace": "dead",
    "demand": "speak",
    "dismiss": "dismiss",
    "dominate": "compelled",
    "drag": "move",
    "escape": "withdraw",
    "first-aid": "heal",
    "gain-focus": "focus",
    "give-order": "speak",
    "grapple": "grappling",
    "lower-resistance": "spell-resistance",
    "pin": "pinned",
    "reattach": "heal",
    "shake-free": "fascinated",
    "sing": "charmed",
    "smash-poison": "strike",
    "squeeze": "grappling",
    "swallow": "potion",
    "switch-gaze": "eye-closed",
    "take-out": "items",
    "throw-poison": "poisoned",
    "trip": "prone",
    "wail": "frightened",
    "whirl": "blown-away",
    "wipe-off": "items",
}


def offered(orders: Orders) -> Iterator[Entry]:
    """A row for each kind, which leads to a list if it has several forms. Those that are refused come last."""
    listed = orders.advice.offered(orders.hero)
    kinds = without_a_button(form for action in (*listed, *_commonplace(orders)) for form in _forms(orders, action))
    rows = (_row(orders, kind, list(dict.fromkeys(forms))) for kind, forms in kinds.items())
    yield from sorted(rows, key=lambda row: bool(row.refusal))


def _commonplace(orders: Orders) -> Iterator[Action]:
    """What anyone may try, but the rules offer only in the right spot. Its refusal tells what that is."""
    scene, hero = orders.match.scene, orders.hero
    for foe in scene.foes_from(hero)[: hero not in scene.grapples]:
        yield from (Grapple(hero, foe.id), Trip(hero, foe.id))
    fallen = (figure for figure in scene.friends if "dying" in figure.conditions)
    yield from (FirstAid(hero, figure.id) for figure in fallen)


def _forms(orders: Orders, action: Action) -> Iterator[Action]:
    """The rules offer only the plainest."""
    scene, tactics = orders.match.scene, orders.tactics
    if isinstance(action, Grapple | Squeeze | Pin | Escape | Trip):
        action = replace(action, full=tactics.full_manoeuvres)
    if isinstance(action, Trip):
        action = replace(action, weapon=tactics.weapon)
    elif isinstance(action, CoupDeGrace):
        action = replace(action, power_attack=tactics.power_attack, ammunition=tactics.ammunition)
    yield action
    match action:
        case Counterspell():
            yield from (replace(action, watched=foe.id) for foe in scene.foes_from(action.actor))
        case Squeeze():
            yield replace(action, nonlethal=False)
        case Pin():
            yield replace(action, silence=True)
        case Whirl(on=True):
            yield from (replace(action, height=height) for height in range(TALLEST - 1, LOWEST - 1, -1))
        case LowerResistance():
            yield from (replace(action, to=to) for to in range(1, orders.sheet["spell_resistance"] or 0))
        case GiveOrder(action=actions.Attack(actor=thrall)):
            yield replace(action, action=actions.DropProne(thrall), nature="ordinary")


def _at_a_square(action: Action) -> Callable[[actions.Place], Action] | None:
    match action:
        case ThrowPoison():
            return lambda place: replace(action, target=None, at=place)
        case Drag():
            return lambda place: replace(action, to=place)
        case GiveOrder(action=Action(actor=thrall)):
            return lambda place: GiveOrder(action.actor, actions.Move(thrall, place))
    return None


def _row(orders: Orders, kind: str, forms: list[Action]) -> Entry:
    say, scene = orders.words, orders.match.scene
    label, icon = label_of(say, forms[0]), _ICONS.get(kind.removeprefix("stop-"), "dot")
    allowed = [form for form in forms if not orders.advice.refusal(form)]
    if not allowed:
        return Entry(label, icon, lambda: None, refusal=orders.advice.common_refusal(forms))
    plainest = say.get(f"plainest.{kind}", label)
    rows = [Entry(particulars(scene, say, each) or plainest, icon, partial(orders.give, each)) for each in allowed]
    for whose, form in {_whose(orders, form): form for form in allowed}.items():
        if aim := _at_a_square(form):
            rows.append(Entry(say(f"menu.square-{kind}", name=whose), "find", partial(orders.point, aim)))
    if len(rows) == 1:
        return rows[0]._replace(label=label, detail=particulars(scene, say, allowed[0]))
    return Entry(f"{label}…", icon, partial(Menu, label, rows))


def _whose(orders: Orders, action: Action) -> str:
    """What tells apart two ways of aiming one kind of action at a square."""
    if isinstance(action, GiveOrder) and isinstance(action.action, Action):
        return orders.words.label(orders.match.scene.figures[action.action.actor].name)
    carried = orders.sheet["items"] if isinstance(action, ThrowPoison) else ()
    return next((orders.words.label(line["name"]) for line in carried if line["id"] == getattr(action, "item", 0)), "")


def readiable(orders: Orders) -> Menu:
    """An attack or a spell from this list goes at whoever sets it off."""
    say, hero = orders.words, orders.hero
    held: dict[str, Action | None] = {say("action.attack"): actions.Attack(hero, **orders.offense())}
    held[say("menu.ready-other")] = None
    for name, power in orders.advice.powers(hero).items():
        if not power.spell.harmless and not power.spell.area and not is_placed(in_variant(power.spell, None)):
            held[say.label(name)] = actions.Cast(hero, name)
    rows = [Entry(label, "ready", partial(_triggers, orders, label, action)) for label, action in held.items()]
    return Menu(say("do.ready"), rows)


def _triggers(orders: Orders, title: str, action: Action | None, watched: int | None = None) -> Menu:
    say, hero, scene = orders.words, orders.hero, orders.match.scene
    rows = []
    for when in get_args(Trigger):
        ready = actions.Ready(hero, action or actions.TotalDefense(hero), when, watched)
        row = doing(orders, ready, "ready", say(f"trigger.{when}"))
        rows.append(row if action else row._replace(choose=partial(orders.hold, ready)))
    others = (*scene.foes_from(hero), *(friend for friend in scene.friends if friend.id != hero))
    names = {None: say("menu.any-foe")} | {figure.id: say.label(figure.name) for figure in others}
    choices = [Entry(name, "find", partial(_triggers, orders, title, action, whom)) for whom, name in names.items()]
    return Menu(
        title, [*rows, Entry(say("menu.watch"), "find", partial(Menu, say("menu.watch"), choices), names[watched])]
    )
