"""All that the screen says of an action before it is taken. It is worked out in slices."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...components.words import Stance
from ...engine.geometry import Cube, measure
from ...events import AttackRolled
from ...systems.actions import Attack, FiveFootStep, FullAttack
from ...systems.views import Figure
from ..game.advice import GazeRisk, Preview
from ..game.orders import Orders
from .action_cards import action_card, gaze_warning
from .cards import Card, Line
from .looks import EYE_ICONS

_PATIENCE = 20_000  # steps: a little over a second
_SAMPLES = 40


class Outlook(NamedTuple):
    card: Card | None
    blows: dict[int, Fraction]
    """For each foe that would strike on the way, its chance to hit."""
    gaze: GazeRisk | None
    """Where the move ends, with the eyes as they will be."""
    is_final: bool


def ask_for_outlook(orders: Orders, preview: Preview, pointed: Figure | None) -> Outlook | None:
    """None until it has been worked out. If the exact odds are long in coming, an estimate is fitted in."""
    advice, key = orders.advice, (preview.plan, pointed and pointed.id, orders.match.next_stances.get(orders.hero))
    outlook = advice.soon(key, partial(outlook_of, orders, preview, pointed), haste=1)
    if outlook is None and advice.steps_spent(key) > _PATIENCE:
        return advice.soon((key, "rough"), partial(outlook_of, orders, preview, pointed, _SAMPLES), haste=2)
    return outlook


def outlook_of(orders: Orders, preview: Preview, pointed: Figure | None, samples: int | None = None) -> Outlook:
    scene, say, advice, action = orders.match.scene, orders.words, orders.advice, preview.action
    hero, forecast = scene.figures[action.actor], advice.forecast(*preview.plan, samples=samples)
    card, gaze = action_card(scene, say, preview, forecast, pointed), None
    if scene.gazes and (end := _end_of(preview)):
        risks = {stance: advice.gaze_risk(hero.id, end, stance) for stance in EYE_ICONS}
        if risks["open"].saves:
            wish = orders.match.next_stances.get(hero.id, hero.eyes)
            stance: Stance = next((each for each in risks if each == wish), "open")
            gaze = risks[stance]
            card = card or Card(say("card.risky-move"), say.length(preview.route.cost if preview.route else 1))
            card = card._replace(warning=gaze_warning(say, risks, stance))
    if card and pointed and isinstance(action, Attack) and pointed.id in scene.sheets:
        card = card._replace(lines=(*card.lines, *_with_every_attack(orders, action, pointed)))
    if card and samples:
        card = card._replace(footer=say("card.rough", count=samples))
    strikers = {e.attacker for e in forecast.rehearsal if isinstance(e, AttackRolled) and e.target == hero.id}
    blows = {foe: forecast.odds.expected_events(AttackRolled, "hit", "critical", creature=foe) for foe in strikers}
    return Outlook(card, {foe: min(chance, Fraction(1)) for foe, chance in blows.items()}, gaze, samples is None)


def _end_of(preview: Preview) -> Cube | None:
    if isinstance(step := preview.action, FiveFootStep):
        return measure.cube(step.to)
    return preview.route.path[-1] if preview.route and preview.route.path else None


def _with_every_attack(orders: Orders, attack: Attack, foe: Figure) -> list[Line]:
    """A reminder of what a single attack leaves unused."""
    tactics, say = orders.tactics, orders.words
    full = FullAttack(attack.actor, foe.id, None, (), tactics.two_weapons, tactics.rapid_shot, **orders.offense())
    count = 0 if orders.advice.refusal(full) else orders.advice.blows_in(full)
    return [Line("full-attack", say("card.full-attack"), say("card.attacks", count=count))] * (count > 1)
