"""The lists behind the action bar: items, senses, tactics and the rarer actions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ...components.forms import EtherealJaunt, Gaseous, GaseousForm, Incorporeal, Manifestation, Manifested
from ...components.items import Item
from ...components.knowledge import InPlainSight
from ...components.senses import Scent
from ...components.turning import Turning
from ...components.turns import Action
from ...engine.geometry.features import cells_beside
from ...systems import actions
from ...systems.containers import PutIn, TakeOut
from ...systems.light import is_lamp
from ...systems.turning import TurnUndead
from .aims import Magic
from .entries import Entry, Menu, doing
from .orders import Mode, Orders
from .rarities import offered, readiable
from .scene import has_fallen
from .spell_notes import summary
from .spellbook import from_an_item

_ONE_ATTACK = 5  # the highest base attack bonus that gives no second attack
_MOST_AWAY = 2  # squares within which a door or a dropped item is listed, allowed or not


def _icon_of(item: Item) -> str:
    kinds = {
        "lamp": is_lamp(item),
        "flour": item.use == "flour",
        "potion": item.use == "potion",
        "cast": item.spell,
        "ranged-attack": item.ammunition or (item.weapon and item.weapon.ranged == "projectile"),
        "attack": item.weapon,
        "total-defense": item.armor,
    }
    return next((icon for icon, fits in kinds.items() if fits), "items")


def items(orders: Orders) -> Menu:
    say, hero, entries = orders.words, orders.hero, []
    for line in sorted(orders.sheet["items"], key=lambda line: line["state"] == "worn"):
        item = orders.advice.item(line["id"])
        icon = _icon_of(item)
        counted = item.use in ("wand", "flour") or item.ammunition is not None
        detail = say("menu.uses", count=line["charges"]) if counted else say(f"menu.{line['state']}")
        entries.append(
            Entry(say.label(line["name"]), icon, partial(_item, orders, line), detail, note=_about(orders, item))
        )
    for patch in orders.match.scene.view.items:
        if _is_near(orders, patch.cells):
            label = say("do.pick-up", name=say.name(patch.name))
            entries.append(doing(orders, actions.PickUp(hero, patch.name), "items", label))
    return Menu(say("action.items"), entries)


def _about(orders: Orders, item: Item) -> str:
    say, weapon = orders.words, item.weapon
    if weapon is None:
        return summary(say, item.spell, item.caster_level) if item.spell else ""
    words = (*weapon.damage_types, weapon.material, *weapon.alignments)
    reach = say("note.increment", length=say.length(weapon.increment)) if weapon.increment else ""
    return " · ".join(filter(None, (weapon.damage, *(say.name(word) for word in words if word != "steel"), reach)))


def _item(orders: Orders, line: dict[str, Any]) -> Menu:
    say, hero, item, entries = orders.words, orders.hero, orders.advice.item(line["id"]), []
    use, stowed = actions.UseItem(hero, line["id"]), line["state"] == "stowed"
    if item.use == "potion":
        entries.append(doing(orders, use, "potion", say("do.drink")))
    if item.spell:
        label = say("do.pour" if item.use == "potion" else "do.use")
        entries.append(from_an_item(orders, label, Magic(use, item.spell, item.caster_level)))
    if item.use == "flour":
        entries.append(_entering(orders, "flour"))
    if is_lamp(item) and not item.weapon:
        entries.append(_lighting(orders, line))
    elif item.weapon and stowed:
        entries.append(doing(orders, actions.Wield(hero, line["id"]), "attack"))
        entries.append(doing(orders, actions.Wield(hero, line["id"], off_hand=True), "attack", say("do.off-hand")))
    elif (item.armor or item.grants) and stowed:
        entries.append(doing(orders, actions.Wear(hero, line["id"]), "total-defense"))
    if not stowed and (item.weapon or not is_lamp(item)):
        entries.append(doing(orders, actions.Stow(hero, line["id"]), "items"))
    entries += [*_packing(orders, line), doing(orders, actions.Drop(hero, line["id"]), "down")]
    return Menu(say.label(line["name"]), entries)


def _packing(orders: Orders, line: dict[str, Any]) -> Iterator[Entry]:
    """A container gives up what it holds. Anything else can go into one."""
    say, hero, contents = orders.words, orders.hero, orders.advice.item(line["id"]).contents
    for name in dict.fromkeys(item.name for item in contents or ()):
        yield doing(orders, TakeOut(hero, name, line["id"]), "rise", say("do.take-out-item", name=say.name(name)))
    for bag in orders.sheet["items"] if contents is None else ():
        if orders.advice.item(bag["id"]).contents is not None:
            label = say("do.put-in", name=say.name(bag["name"]))
            yield doing(orders, PutIn(hero, line["name"], bag["id"]), "sink", label)


def _lighting(orders: Orders, line: dict[str, Any]) -> Entry:
    key, handling = ("light", actions.Wear) if line["state"] == "stowed" else ("put-out", actions.Stow)
    label = orders.words(f"do.{key}", name=orders.words.name(line["name"]))
    return doing(orders, handling(orders.hero, line["id"]), "lamp", label)


def senses(orders: Orders) -> Menu:
    """Ways of finding and of not being found. What the hero could never do is left out."""
    say, hero, advice, lines = orders.words, orders.hero, orders.advice, orders.sheet["items"]
    entries = [
        doing(orders, actions.Listen(hero), "ear"),
        doing(orders, actions.Hide(hero), "hide"),
        _entering(orders, "sneak"),
        doing(orders, actions.Speak(hero), "speak"),
        _entering(orders, "strike"),
    ]
    if not advice.owns(hero, Incorporeal):
        entries.append(_entering(orders, "grope"))
    if advice.owns(hero, Scent):
        entries.append(doing(orders, actions.Sniff(hero), "scent"))
    if "track" in orders.sheet["feats"]:
        entries.append(doing(orders, actions.Track(hero), "tracks"))
    if any(advice.item(line["id"]).use == "flour" for line in lines):
        entries.append(_entering(orders, "flour"))
    showing = (advice.part(hero, InPlainSight) or InPlainSight()).items
    for line in lines:
        if is_lamp(item := advice.item(line["id"])) and not item.weapon:
            entries.append(_lighting(orders, line))
        if line["id"] in showing:
            label = say("do.tuck-away", name=say.name(line["name"]))
            entries.append(doing(orders, actions.TuckAway(hero, line["id"]), "invisible", label))
    return Menu(say("action.senses"), entries)


def _forms(orders: Orders) -> Iterator[Entry]:
    say, hero, advice = orders.words, orders.hero, orders.advice
    is_gas = advice.part(hero, Gaseous) is not None
    if is_gas or advice.owns(hero, GaseousForm):
        yield doing(orders, actions.TurnGaseous(hero, not is_gas), "gaseous", say("do.turn-solid") if is_gas else "")
    if advice.owns(hero, EtherealJaunt):
        label = say("do.shift-back") if "ethereal" in orders.sheet["conditions"] else ""
        yield doing(orders, actions.ShiftPlane(hero), "ethereal", label)
    if advice.owns(hero, Manifestation):
        shows = advice.part(hero, Manifested) is not None
        yield doing(orders, actions.Manifest(hero, not shows), "incorporeal", say("do.fade") if shows else "")


def _turning(orders: Orders) -> Iterator[Entry]:
    say, hero, left = orders.words, orders.hero, orders.sheet["turnings"]
    if left is None:
        return
    power, detail = orders.advice.part(hero, Turning), say("menu.uses", count=left)
    for key in ("rebuke-undead", "bolster-undead") if power and power.rebukes else ("turn-undead",):
        action = TurnUndead(hero, bolster=key == "bolster-undead")
        yield doing(orders, action, "turn-undead", say(f"do.{key}"))._replace(detail=detail)


def tactics(orders: Orders) -> Menu:
    sheet, say, match = orders.sheet, orders.words, orders.match
    weapons = list(dict.fromkeys(attack["name"] for attack in sheet["attacks"]))
    shot = [line["name"] for line in sheet["items"] if orders.advice.item(line["id"]).ammunition is not None]
    switch = (False, True)
    rows: list[tuple[str, str, Sequence[object], object]] = [
        ("weapon", "attack", [None, *weapons], True),
        ("power_attack", "full-attack", range(sheet["base_attack"] + 1), "power attack" in sheet["feats"]),
        ("defensively", "total-defense", switch, True),
        ("nonlethal", "heal", switch, True),
        ("ammunition", "ranged-attack", [None, *dict.fromkeys(shot)], shot),
        ("two_weapons", "full-attack", switch, sum(line["state"] == "wielded" for line in sheet["items"]) > 1),
        ("rapid_shot", "ranged-attack", switch, "rapid shot" in sheet["feats"]),
        ("tumble", "run", switch, "tumble" in sheet["skills"]),
        ("cast_defensively", "cast", switch, sheet["spells"]),
        ("full_manoeuvres", "grappling", switch, sheet["base_attack"] > _ONE_ATTACK),
    ]
    entries = [_cycling(orders, field, icon, values) for field, icon, values, applies in rows if applies]

    def toggle_asking() -> Menu:
        match.always_ask_eyes = not match.always_ask_eyes
        return tactics(orders)

    entries.append(Entry(say("tactic.ask-eyes"), "eye-open", toggle_asking, _setting(orders, match.always_ask_eyes)))
    return Menu(say("action.tactics"), entries)


def tactics_in_force(orders: Orders) -> list[str]:
    """A few words for each option that is not at its default."""
    names = {field: orders.words(f"tactic.{field.replace('_', '-')}") for field in vars(orders.tactics)}
    return [
        names[field]
        if value is True
        else orders.words("menu.setting", name=names[field], value=_setting(orders, value))
        for field, value in vars(orders.tactics).items()
        if value
    ]


def _cycling(orders: Orders, field: str, icon: str, values: Sequence[object]) -> Entry:
    now = getattr(orders.tactics, field)

    def turn() -> Menu:
        orders.set_tactic(field, values[(values.index(now) + 1) % len(values) if now in values else 0])
        return tactics(orders)

    return Entry(orders.words(f"tactic.{field.replace('_', '-')}"), icon, turn, _setting(orders, now))


def _setting(orders: Orders, value: object) -> str:
    if value is None or isinstance(value, bool):
        return orders.words({None: "menu.usual", False: "menu.off", True: "menu.on"}[value])
    return orders.words.name(str(value))


def more(orders: Orders) -> Menu:
    say, hero, scene = orders.words, orders.hero, orders.match.scene
    prone = "prone" in scene.figures[hero].conditions
    delays = [actions.Delay(hero, each.id) for each in scene.view.creatures if each.id != hero and not has_fallen(each)]
    readied = actions.Ready(hero, actions.Attack(hero))
    entries = [
        _entering(orders, "run"),
        _entering(orders, "withdraw"),
        Entry(say("do.ready"), "ready", partial(readiable, orders), refusal=orders.advice.refusal(readied)),
        _naming(orders, "delay", "delay", {delay.after: delay for delay in delays}),
        doing(orders, actions.StandUp(hero), "stand-up") if prone else doing(orders, actions.DropProne(hero), "prone"),
        doing(orders, actions.Reload(hero), "ranged-attack"),
        *_turning(orders),
        *_forms(orders),
        *_doors(orders),
    ]
    if "dodge" in orders.sheet["feats"]:
        dodges: dict[int, Action] = {foe.id: actions.Dodge(hero, foe.id) for foe in scene.foes_from(hero)}
        entries.append(_naming(orders, "dodge", "total-defense", dodges))
    return Menu(say("action.more"), [*entries, *offered(orders)])


def _doors(orders: Orders) -> Iterator[Entry]:
    scene = orders.match.scene
    for number, door in enumerate(scene.grid.doors):
        if _is_near(orders, [cell for cell in cells_beside(door) if cell in scene.explored]):
            yield doing(orders, (actions.CloseDoor if door.open else actions.OpenDoor)(orders.hero, number), "door")


def _naming(orders: Orders, key: str, icon: str, choices: dict[int, Action]) -> Entry:
    """An entry that leads to a list of creatures."""
    say, figures = orders.words, orders.match.scene.figures
    entries = [doing(orders, action, icon, say.label(figures[other].name)) for other, action in choices.items()]
    refusal = orders.advice.common_refusal(choices.values()) if choices else say("hint.no-foe")
    return Entry(say(f"do.{key}"), icon, lambda: Menu(say(f"do.{key}"), entries), refusal=refusal)


def _entering(orders: Orders, mode: Mode) -> Entry:
    return Entry(orders.words(f"action.{mode}"), mode, partial(orders.choose, mode), refusal=orders.why_not(mode))


def _is_near(orders: Orders, cells: Sequence[tuple[int, int]]) -> bool:
    hero = orders.match.scene.figures[orders.hero]
    x, y, _ = hero.at
    return any(max(abs(x - cell[0]), abs(y - cell[1])) < _MOST_AWAY + hero.space for cell in cells)
