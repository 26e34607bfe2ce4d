"""The card of a spell that is being aimed: whom it would reach, and how each would fare."""

from fractions import Fraction

from ...api.odds import Odds
from ...engine.events import Event
from ...events import AttackRolled, ResistanceTested, SaveRolled
from ...systems.actions import Cast, UseItem
from ...systems.views import Figure
from ..game.advice import Forecast, Preview
from ..game.orders import Orders
from ..game.scene import Scene
from ..game.words import Words
from ..widgets.palette import CLEAR, FOE, GOLD, SPELL
from .cards import WAITING, Card, Line
from .looks import color_of


def spell_card(scene: Scene, say: Words, action: Cast | UseItem, preview: Preview, forecast: Forecast) -> Card:
    title, odds, figures = _magic_title(scene, say, action), forecast.odds, _caught(scene, action, preview)
    if action.at is not None and preview.footprint is None:
        return Card(title, say("card.at-square"), accent=SPELL, footer=say("card.cast"))
    if action.to is not None:  # a wall also burns those who stand beside it
        others = (scene.figures[other] for other in scene.sheets if odds.expected_damage(other))
        figures += [other for other in others if other not in figures]
    lines = [_fate(scene, say, figure, odds) for figure in figures] or [Line("not-applied", say("card.nobody"))]
    harm = {figure.id: odds.expected_damage(figure.id) for figure in figures if figure.id in scene.sheets}
    if any(harm.values()):
        lines.insert(0, Line("", "", cells=(say("card.head-saves"), say("card.head-damage"), say("card.head-falls"))))
    shots = odds.expected_events(AttackRolled, creature=action.actor)
    if shots and all(figure.id in scene.sheets for figure in figures):
        hits = odds.expected_events(AttackRolled, "hit", "critical", creature=action.actor)
        lines.insert(0, Line("ray", say("card.touch"), say.percent(hits / shots), GOLD))
    if preview.footprint and scene.explored.intersection(preview.footprint.clipped):
        lines.append(Line("cross", say("card.clipped"), color=SPELL))
    is_begun = action.to is not None and action.to == action.at
    card = Card(title, say("card.reaches"), accent=SPELL, lines=tuple(lines))
    hurt = [scene.figures[creature] for creature, damage in harm.items() if damage and preview.footprint]
    friends, foes = ([f.id for f in hurt if (f.side == scene.side) == is_own] for is_own in (True, False))
    if len(foes) > 1:
        total = say.number(sum((harm[foe] for foe in foes), Fraction(0)))
        card = card._replace(headlines=((str(len(foes)), say("card.foes-caught")), (total, say("card.expected"))))
    return card._replace(
        footer=say("card.wall-start" if is_begun else "card.cast"),
        warning=_friendly_fire(say, len(friends)),
    )


def spell_card_meanwhile(orders: Orders, action: Cast | UseItem, preview: Preview) -> Card:
    """Whom it would reach, until the odds are known."""
    scene, say = orders.match.scene, orders.words
    caught, is_harmful = _caught(scene, action, preview), orders.magic and not orders.magic.spell.harmless
    lines = tuple(_named(scene, say, figure, WAITING) for figure in caught)
    card = Card(_magic_title(scene, say, action), say("card.working"), accent=SPELL, lines=lines)
    friends = sum(figure.side == scene.side for figure in caught) if is_harmful and preview.footprint else 0
    return card._replace(warning=_friendly_fire(say, friends), footer=say("card.cast"))


def _magic_title(scene: Scene, say: Words, action: Cast | UseItem) -> str:
    carried = {item["id"]: item["name"] for item in scene.sheets[action.actor]["items"]}
    return say.label(action.spell if isinstance(action, Cast) else carried[action.item])


def _caught(scene: Scene, action: Cast | UseItem, preview: Preview) -> list[Figure]:
    named = () if action.at is not None else action.targets or (action.target or action.actor,)
    caught = preview.footprint.creatures if preview.footprint else dict.fromkeys(named)
    return [scene.figures[creature] for creature in caught if "dead" not in scene.figures[creature].conditions]


def _friendly_fire(say: Words, allies: int) -> Line | None:
    return Line("warn", say("card.allies-caught", count=allies), color=FOE) if allies else None


def _named(scene: Scene, say: Words, figure: Figure, value: str, note: str = "") -> Line:
    icon = "warn" if figure.side == scene.side else "attack"
    return Line(icon, say.label(figure.name), value, color_of(figure, scene.side), note)


def _fate(scene: Scene, say: Words, figure: Figure, odds: Odds) -> Line:
    name, damage = say.label(figure.name), odds.expected_damage(figure.id)
    if figure.id not in scene.sheets:
        return Line("find", name, "?")
    saves, resists = _share(odds, SaveRolled, "success", figure), _share(odds, ResistanceTested, "resisted", figure)
    note = "" if resists is None else say("card.resist-chance", chance=say.percent(resists))
    if not damage and saves is None:
        return Line("tick", name, say("card.hp", hp=figure.hp, max_hp=figure.max_hp), CLEAR, note)
    saved = "—" if saves is None else say.percent(saves)
    if not damage:
        return _named(scene, say, figure, say("card.save-chance", chance=saved), note)
    cells = saved, say.number(damage), say.percent(odds.chance(figure.id, "down"))
    return _named(scene, say, figure, "", note)._replace(cells=cells)


def _share(odds: Odds, roll: type[Event], outcome: str, figure: Figure) -> Fraction | None:
    """Of the times that it comes to such a roll. None if it never does."""
    rolls = odds.expected_events(roll, creature=figure.id)
    return odds.expected_events(roll, outcome, creature=figure.id) / rolls if rolls else None
