"""What goes on a card. Every figure is read from a sheet or from the engine's odds."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ...api.odds import Odds
from ...components.turns import Action
from ...engine.events import Event
from ...events import AttackRolled, ResistanceTested, SaveRolled, SpellLost
from ...formats.messages import capitalized
from ...systems.actions import Cast, FiveFootStep, FullAttack, Move, Offensive, UseItem
from ...systems.views import Figure
from ..game.advice import Preview, expected_hits, miss_chance
from ..game.clues import Clue, how_located
from ..game.offers import chance_caption, chance_of
from ..game.scene import Scene
from ..game.statuses import effect_of, source_of, statuses, time_left
from ..game.words import Words
from ..widgets.palette import CLEAR, FOE, GAZE, GOLD, SPELL
from .cards import Card, Line
from .looks import badge_of, color_of, token_of
from .magic_texts import enchantments, wards


def creature_card(scene: Scene, say: Words, figure: Figure) -> Card:
    sheet = scene.sheets.get(figure.id)
    lines = (*_whereabouts(scene, say, figure), *_conditions(scene, say, figure))
    figures = (*enchantments(scene, say, figure.id), *_figures(say, figure, sheet)) if sheet else ()
    return _headed(scene, say, figure)._replace(lines=(*lines, *figures))


def _conditions(scene: Scene, say: Words, figure: Figure) -> Iterator[Line]:
    for status in statuses(scene, figure):
        icon, color = badge_of(status)
        note = "\n".join(filter(None, (effect_of(say, status), source_of(say, status))))
        yield Line(icon, say.label(status.name), time_left(say, status), color, note, is_badge=True)


def with_clues(card: Card | None, say: Words, clues: list[Clue]) -> Card | None:
    """Put what the markers under the pointer mean at the top of a card, or on one of their own."""
    if not clues:
        return card
    card = card or Card(say(f"legend.{clues[0].level}"), say("card.no-square"), accent=FOE)
    return card._replace(lines=(*(Line(clue.icon, clue.text, color=FOE) for clue in clues), *card.lines))


def needs_odds(preview: Preview) -> bool:
    return isinstance(preview.action, Offensive | Cast | UseItem) or bool(preview.route and preview.route.provokes)


def _whereabouts(scene: Scene, say: Words, figure: Figure) -> Iterator[Line]:
    yield from (Line(clue.icon, clue.text, color=FOE) for clue in how_located(scene, say, figure.id))
    if figure.id not in scene.sheets:
        yield Line("not-applied", say("card.stranger"))
    if height := figure.at[2]:
        yield Line("rise" if height > 0 else "sink", say("card.height"), say.height(height))
    if figure.id in scene.hiding:
        yield Line("hide", say("card.hiding"))
    if figure.id in scene.floured:
        yield Line("flour", say("card.floured"))


def action_card(scene: Scene, say: Words, preview: Preview, odds: Odds | None, pointed: Figure | None) -> Card | None:
    """None where the action has nothing to add to the map. `odds` is None until they have been worked out."""
    action = preview.action
    if odds and isinstance(action, Offensive):
        card = _attack_card(scene, say, action, odds, pointed)
    elif odds and isinstance(action, Cast | UseItem):
        card = _magic_card(scene, say, action, preview, odds)
    elif pointed:
        approaches = isinstance(action, Move | FiveFootStep) and pointed.side != scene.side
        footer = say("card.approach") if approaches and not preview.refusal else ""
        card = creature_card(scene, say, pointed)._replace(refusal=preview.refusal, footer=footer)
    elif odds and preview.route and preview.route.provokes:
        card = Card(say("card.risky-move"), say.length(preview.route.cost), accent=FOE)
    else:
        return None
    if odds:
        card = card._replace(lines=(*card.lines, *_risks(say, odds, action.actor)))
    if odds and pointed and isinstance(action, Offensive):
        card = card._replace(lines=(*card.lines, *_conditions(scene, say, pointed)))
    return card if odds is None or odds.exact else card._replace(footer=say("card.sampled"))


def offer_chance(scene: Scene, say: Words, action: Action, odds: Odds) -> str:
    """For the row of an attack that has no card."""
    chance = say.percent(chance_of(scene, action, odds))
    return chance if odds.exact else say("chance.about", chance=chance)


def offer_note(scene: Scene, say: Words, action: Action, odds: Odds) -> str:
    """What that is the chance of, and what the try may cost."""
    risks = (say("menu.setting", name=line.label, value=line.value) for line in _risks(say, odds, action.actor))
    return " · ".join((f"{offer_chance(scene, say, action, odds)} {chance_caption(say, action)}", *risks))


def _headed(scene: Scene, say: Words, figure: Figure) -> Card:
    sheet = scene.sheets.get(figure.id)
    subtitle = say("legend.unseen")
    if sheet:
        subtitle = f"{say('card.hp', hp=figure.hp, max_hp=figure.max_hp)} · {say('card.ac', ac=sheet['ac'])}"
    return Card(say.label(figure.name), subtitle, token_of(figure, scene), color_of(figure, scene.side))


def _figures(say: Words, figure: Figure, sheet: dict[str, Any]) -> Iterator[Line]:
    if figure.gazes:
        yield Line("eye-open", say("card.gazes"), color=GAZE)
    if sheet["nonlethal"]:
        yield Line("heal", say("card.nonlethal"), str(sheet["nonlethal"]))
    yield Line("total-defense", say("card.other-acs"), f"{sheet['touch']} / {sheet['flat_footed']}")
    yield Line("die", say("card.saves"), " / ".join(f"{bonus:+}" for bonus in sheet["saves"].values()))
    yield Line("move", say("card.speed"), say.length(max(sheet["speed_ft"].values(), default=0) / 5))
    if senses := [say.name(sense) for sense in sheet["senses"]]:
        yield Line("find", capitalized(", ".join(senses)))
    yield from (_weapon(say, attack) for attack in sheet["attacks"])
    yield from _reductions(say, sheet)
    yield from wards(say, sheet)
    if sheet["immunities"]:
        yield Line("not-applied", say("card.immune", to=", ".join(map(say.name, sheet["immunities"]))))


def _weapon(say: Words, attack: dict[str, Any]) -> Line:
    icon = "ranged-attack" if attack["ranged"] == "projectile" else "attack"
    return Line(icon, say.label(attack["name"]), f"{attack['bonus']:+} · {attack['damage']}")


def _reductions(say: Words, sheet: dict[str, Any]) -> Iterator[Line]:
    for reduction in sheet["damage_reduction"]:
        value = f"{reduction['amount']}/{say.name(reduction['bypass'] or '—')}"
        yield Line("total-defense", say("card.reduction"), value, FOE)


def _attack_card(scene: Scene, say: Words, action: Offensive, odds: Odds, target: Figure | None) -> Card:
    actor, footer = action.actor, say("card.strike")
    if target is None:
        return Card(say("card.square"), lines=(Line("find", say("card.guess")),), footer=footer)
    card, spoiled = _headed(scene, say, target)._replace(footer=footer), miss_chance(odds, actor)
    if target.id not in scene.sheets:
        headlines = ((say.percent(spoiled), say("card.miss-chance")),)
        return card._replace(headlines=headlines, lines=tuple(_whereabouts(scene, say, target)))
    hits, is_full = expected_hits(odds, actor, target.id), isinstance(action, FullAttack)
    chance = (say.number(hits), say("card.hits")) if is_full else (say.percent(hits), say("card.to-hit"))
    lines = [Line("dead", say("card.fell"), say.percent(odds.chance(target.id, "down")), GOLD)]
    at_hand = [each for each in scene.sheets[actor]["attacks"] if action.weapon in (None, each["name"])]
    if len(at_hand) == 1:  # among several, the engine picks by reach
        lines.append(_weapon(say, at_hand[0]))
    if amounts := [amount for amount in odds.damage(target.id) if amount]:
        lines.append(Line("die", say("card.damage-range"), f"{amounts[0]}–{amounts[-1]}"))
    if spoiled:
        lines.append(Line("eye-averted", say("card.concealment"), say.percent(spoiled), GAZE))
    return card._replace(
        headlines=(chance, (say.number(odds.expected_damage(target.id)), say("card.expected"))),
        share=None if is_full else float(hits),
        lines=(*lines, *_reductions(say, scene.sheets[target.id])),
    )


def _magic_card(scene: Scene, say: Words, action: Cast | UseItem, preview: Preview, odds: Odds) -> Card:
    carried = {item["id"]: item["name"] for item in scene.sheets[action.actor]["items"]}
    name = action.spell if isinstance(action, Cast) else carried[action.item]
    if action.at is not None and preview.footprint is None:
        return Card(say.label(name), say("card.at-square"), accent=SPELL, footer=say("card.cast"))
    named = action.targets or (action.target or action.actor,)
    caught = preview.footprint.creatures if preview.footprint else tuple(dict.fromkeys(named))
    if action.to is not None:  # a wall also burns those who stand beside it
        caught += tuple(other for other in scene.sheets if other not in caught and odds.expected_damage(other))
    figures = [scene.figures[creature] for creature in caught if "dead" not in scene.figures[creature].conditions]
    lines = [_fate(scene, say, figure, odds) for figure in figures] or [Line("not-applied", say("card.nobody"))]
    hurts = any(odds.expected_damage(figure.id) for figure in figures)
    shots = odds.expected_events(AttackRolled, creature=action.actor)
    if shots and all(figure.id in scene.sheets for figure in figures):
        hits = odds.expected_events(AttackRolled, "hit", "critical", creature=action.actor)
        lines.insert(0, Line("ray", say("card.touch"), say.percent(hits / shots), GOLD))
    if preview.footprint and scene.explored.intersection(preview.footprint.clipped):
        lines.append(Line("cross", say("card.clipped"), color=SPELL))
    subtitle = say("card.fates" if hurts else "card.reaches")
    is_begun = action.to is not None and action.to == action.at
    footer = say("card.wall-start" if is_begun else "card.cast")
    return Card(say.label(name), subtitle, accent=SPELL, lines=tuple(lines), footer=footer)


def _fate(scene: Scene, say: Words, figure: Figure, odds: Odds) -> Line:
    name, damage = say.label(figure.name), odds.expected_damage(figure.id)
    if figure.id not in scene.sheets:
        return Line("find", name, "?")
    saves, resists = _share(odds, SaveRolled, "success", figure), _share(odds, ResistanceTested, "resisted", figure)
    note = "" if resists is None else say("card.resist-chance", chance=say.percent(resists))
    if not damage and saves is None:
        return Line("tick", name, say("card.hp", hp=figure.hp, max_hp=figure.max_hp), CLEAR, note)
    saved = "—" if saves is None else say.percent(saves)
    falls = say.percent(odds.chance(figure.id, "down"))
    value = " · ".join((saved, say.number(damage), falls)) if damage else say("card.save-chance", chance=saved)
    return Line("warn" if figure.side == scene.side else "attack", name, value, color_of(figure, scene.side), note)


def _share(odds: Odds, roll: type[Event], outcome: str, figure: Figure) -> Fraction | None:
    """Of the times that it comes to such a roll. None if it never does."""
    rolls = odds.expected_events(roll, creature=figure.id)
    return odds.expected_events(roll, outcome, creature=figure.id) / rolls if rolls else None


def _risks(say: Words, odds: Odds, actor: int) -> Iterator[Line]:
    """What the action may cost whoever takes it."""
    if odds.expected_events(AttackRolled) > odds.expected_events(AttackRolled, creature=actor):
        yield Line("warn", say("card.provokes"), say.number(odds.expected_damage(actor)), FOE)
        if falls := odds.chance(actor, "down"):
            yield Line("dying", say("card.you-fall"), say.percent(falls), FOE)
    if lost := odds.expected_events(SpellLost, creature=actor):
        yield Line("cast", say("card.spell-lost"), say.percent(lost), FOE)
