"""The card of an action that is being pointed at. Every figure is read from the engine's odds or its rehearsal."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from ...api.odds import Odds
from ...components.turns import Action
from ...components.words import Stance
from ...engine.modifiers import Term
from ...events import AttackRolled, DamageReduced, SaveRolled, SpellLost
from ...systems.actions import Cast, Offensive, UseItem
from ...systems.views import Figure
from ..game.advice import Forecast, GazeRisk, Preview, expected_hits, miss_chance
from ..game.offers import chance_caption, chance_of
from ..game.orders import Orders
from ..game.scene import Scene
from ..game.words import Words
from ..widgets.palette import CLEAR, FOE, GAZE, GOLD
from .card_texts import conditions_of, creature_card, defenses, headed, recovery, weapon_line, whereabouts
from .cards import WAITING, Card, Line
from .looks import EYE_ICONS
from .spell_cards import spell_card, spell_card_meanwhile

_STANDING_TYPES = frozenset({"armor", "shield", "natural armor", "deflection", "enhancement", "size"})
_STANDING_SOURCES = frozenset({"base", "base attack", "str", "dex", "size", "printed total", "masterwork"})


def action_card(scene: Scene, say: Words, preview: Preview, forecast: Forecast, pointed: Figure | None) -> Card | None:
    """None where the action has nothing to add to the map."""
    action, odds = preview.action, forecast.odds
    risks = tuple(_risks(say, odds, action, preview.route is not None))
    if isinstance(action, Offensive):
        card = _attack_card(scene, say, action.actor, forecast, pointed)
    elif preview.then and odds.expected_events(AttackRolled, creature=action.actor):
        card = _attack_card(scene, say, action.actor, forecast, pointed)._replace(footer=say("card.move-and-strike"))
    elif isinstance(action, Cast | UseItem):
        card = spell_card(scene, say, action, preview, forecast)
    elif pointed and preview.then:
        known = defenses(say, scene.sheets[pointed.id]) if pointed.id in scene.sheets else ()
        lines = (*risks, *whereabouts(scene, say, pointed), *conditions_of(scene, say, pointed), *known)
        return headed(scene, say, pointed)._replace(lines=lines, footer=say("card.approach"))
    elif pointed:
        card = creature_card(scene, say, pointed)
        return card._replace(lines=(*risks, *card.lines))
    elif risks:
        card = Card(say("card.risky-move"), say.length(preview.route.cost) if preview.route else "", accent=FOE)
    else:
        return None
    states = conditions_of(scene, say, pointed) if pointed and card.headlines else ()
    card = card._replace(lines=(*card.lines, *risks, *(line._replace(note="") for line in states)))
    return card if odds.exact else card._replace(footer=say("card.sampled"))


def card_meanwhile(orders: Orders, preview: Preview, pointed: Figure | None) -> Card | None:
    """What is known at once: the refusal, or whom the action is about."""
    scene, say, action = orders.match.scene, orders.words, preview.action
    if not preview.refusal and isinstance(action, Cast | UseItem):
        return spell_card_meanwhile(orders, action, preview)
    if pointed and not preview.refusal and (preview.then or isinstance(action, Offensive)):
        headlines = (WAITING, say("card.to-hit")), (WAITING, say("card.expected"))
        return headed(scene, say, pointed)._replace(headlines=headlines, footer=say("card.working"))
    return creature_card(scene, say, pointed)._replace(refusal=preview.refusal) if pointed else None


def bows_in_the_pack(orders: Orders) -> Line | None:
    """For a foe that is out of reach."""
    stowed = (orders.advice.item(line["id"]) for line in orders.sheet["items"] if line["state"] == "stowed")
    bows = [orders.words.name(item.name) for item in stowed if item.weapon and item.weapon.ranged == "projectile"]
    return Line("ranged-attack", orders.words("card.in-the-pack"), color=GOLD, note=", ".join(bows)) if bows else None


def gaze_warning(say: Words, risks: Mapping[Stance, GazeRisk], stance: Stance) -> Line:
    each = " · ".join(f"{say(f'eyes.{name}')} {gaze_figure(say, risk)}" for name, risk in risks.items())
    harm = say("ask.to-stone" if risks["open"].stone else "card.to-fail")
    note = f"{say('card.next-turn', harm=harm)}\n{each}"
    return Line(EYE_ICONS[stance], say("card.ends-in-gaze"), gaze_figure(say, risks[stance]), GAZE, note)


def gaze_figure(say: Words, risk: GazeRisk) -> str:
    """The chance of stone, or for another harm that of a failed save. Among several gazes that is an upper bound."""
    return say.percent(risk.stone or min(risk.failures, Fraction(1)))


def offer_chance(scene: Scene, say: Words, action: Action, odds: Odds) -> str:
    """For the row of an attack that has no card."""
    chance = say.percent(chance_of(scene, action, odds))
    return chance if odds.exact else say("chance.about", chance=chance)


def offer_note(scene: Scene, say: Words, action: Action, odds: Odds) -> str:
    """What that is the chance of, and what the try may cost."""
    risks = (say("menu.setting", name=line.label, value=line.value) for line in _risks(say, odds, action, False))
    return " · ".join((f"{offer_chance(scene, say, action, odds)} {chance_caption(say, action)}", *risks))


def _attack_card(scene: Scene, say: Words, actor: int, forecast: Forecast, target: Figure | None) -> Card:
    odds, footer = forecast.odds, say("card.strike")
    if target is None:
        return Card(say("card.square"), lines=(Line("find", say("card.guess")),), footer=footer)
    card, spoiled = headed(scene, say, target)._replace(footer=footer), miss_chance(odds, actor)
    if target.id not in scene.sheets:
        headlines = ((say.percent(spoiled), say("card.miss-chance")),)
        return card._replace(headlines=headlines, lines=tuple(whereabouts(scene, say, target)))
    swings = [e for e in forecast.rehearsal if isinstance(e, AttackRolled) and e.attacker == actor]
    hits, is_several = expected_hits(odds, actor, target.id), len(swings) > 1
    chance = (say.number(hits), say("card.hits")) if is_several else (say.percent(hits), say("card.to-hit"))
    lost = odds.expected_events(AttackRolled, "concealed", creature=actor)
    lines = [*_rolls(say, swings, None if is_several else _good_rolls(odds, actor))]
    if spoiled:
        lines.append(Line("eye-averted", say("card.concealment"), say.percent(spoiled), GAZE))
    weapons = {swing.weapon for swing in swings}
    for attack in {a["name"]: a for a in scene.sheets[actor]["attacks"] if a["name"] in weapons}.values():
        lines.append(weapon_line(say, attack)._replace(value=attack["damage"]))
    lines += (*_reductions(scene, say, odds, target), *recovery(say, scene.sheets[target.id]))
    if amounts := [amount for amount in odds.damage(target.id) if amount]:
        lines.append(Line("strike", say("card.damage-range"), f"{amounts[0]}–{amounts[-1]}"))
    lines.append(Line("dead", say("card.fell"), say.percent(odds.chance(target.id, "down")), GOLD))
    return card._replace(
        headlines=(chance, (say.number(odds.expected_damage(target.id)), say("card.expected"))),
        shares=None if is_several else (float(hits), float(lost)),
        lines=tuple(lines),
    )


def _good_rolls(odds: Odds, actor: int) -> Fraction | None:
    """Before concealment. None where a cleave adds rolls of its own."""
    rolls = odds.expected_events(AttackRolled, creature=actor)
    return 1 - odds.expected_events(AttackRolled, "miss", creature=actor) / rolls if 0 < rolls <= 1 else None


def _rolls(say: Words, swings: list[AttackRolled], chance: Fraction | None) -> Iterator[Line]:
    if not swings or (armor := swings[0].ac) is None:
        return
    parts = [_term(say, term) for term in swings[0].bonus.terms if _is_of_the_moment(term)]
    parts += [say("card.of-ac", term=_term(say, term)) for term in armor.terms if _is_of_the_moment(term)]
    parts += [say("card.no-dex") for term in armor.terms if term.source == "dex" and term.cancelled_by and term.value]
    label = say("card.roll", bonus="/".join(f"{swing.bonus.value:+}" for swing in swings), ac=armor.value)
    yield Line("die", label, "" if chance is None else say.percent(chance), note=" · ".join(parts))


def _is_of_the_moment(term: Term) -> bool:
    """Whether it comes of position, tactics or magic, and is not on the creature's card already."""
    is_standing = term.bonus_type in _STANDING_TYPES or term.source in _STANDING_SOURCES or "focus" in term.source
    return bool(term.value) and not term.cancelled_by and not is_standing


def _term(say: Words, term: Term) -> str:
    return f"{say.name(term.source)}\u00a0{term.value:+}".replace("\u00a0-", "\u00a0−")


def _reductions(scene: Scene, say: Words, odds: Odds, target: Figure) -> Iterator[Line]:
    applies = odds.expected_events(DamageReduced, creature=target.id)
    for reduction in scene.sheets[target.id]["damage_reduction"]:
        label = say("card.dr", amount=reduction["amount"], bypass=say.name(reduction["bypass"] or "—"))
        yield Line(
            "total-defense", label, say("card.dr-holds" if applies else "card.dr-beaten"), FOE if applies else CLEAR
        )


def _risks(say: Words, odds: Odds, action: Action, is_a_move: bool) -> Iterator[Line]:
    """What the action may cost whoever takes it."""
    actor = action.actor
    provokes = odds.expected_events(AttackRolled) > odds.expected_events(AttackRolled, creature=actor)
    if provokes or (is_a_move and odds.expected_damage(actor)):
        label = say("card.provokes" if provokes else "card.hazards")
        yield Line("warn", label, say.number(odds.expected_damage(actor)), FOE)
        if falls := odds.chance(actor, "down"):
            yield Line("dying", say("card.you-fall"), say.percent(falls), FOE)
    if is_a_move and (failures := odds.expected_events(SaveRolled, "failure", creature=actor)):
        yield Line("die", say("card.failed-saves"), say.percent(min(failures, Fraction(1))), FOE)
    if lost := odds.expected_events(SpellLost, creature=actor):
        yield Line("cast", say("card.spell-lost"), say.percent(lost), FOE)
