"""Fear, and the flight that it brings."""

from msgspec.structs import replace

from ..components.body import Identity
from ..components.conditions import Condition
from ..components.minds import AurasFaced, Cornered, Dread, FearAura, Impelled
from ..components.turns import Action, Round
from ..engine.choices import Choice
from ..engine.draft import Draft
from ..engine.events import Event
from ..engine.geometry import Cell
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Phase, Plugin
from ..engine.world import TABLE
from ..errors import IllegalActionError
from .checks import fixed_dc
from .conditions import ConditionChanged, can_act, conditions, is_down
from .economy import actions_left, has_the_turn
from .effects import Delivery, affect
from .figures import ability_dc, total_hit_dice
from .fleeing import WayOut, escape_powers, ways_out
from .inventory import drop_weapons
from .knowledge import contacts
from .minds import causes, impel, impelled_view, sources
from .questions import ConditionsHeld, MayAct, MayReact, Standing
from .sides import are_allies
from .sight import sees
from .space import at_hand, cells, distance, position
from .stepping import Halted
from .trace import ruled
from .traits import TraitGained, held_by, rewrite

plugin = Plugin("fear")

TURNED_FOR = 10  # rounds
_STEPS = {"shaken": 1, "frightened": 2, "panicked": 3}
_RULES = {"panicked": "condition.panicked", "turned": "condition.turned", "frightened": "condition.frightened"}
_FEAR = frozenset({"fear", "mind-affecting"})
_ONLY_REMEMBERED = ("d20.total-concealment", "d20.fog", "d20.light-levels")
"""A square that is known under one of these is merely where the creature was last seen."""


class Fled(Event, frozen=True):
    creature: int


class BroughtToBay(Event, frozen=True):
    """It must flee, and has no way out."""

    creature: int


def _stage(play: Play, creature: int) -> tuple[str, str] | None:
    """The stage past shaken that its fears add up to, with the rule."""
    steps = [_STEPS[cause.name] for cause in play.traits(creature, Condition) if cause.name in _STEPS]
    if sum(steps) >= _STEPS["panicked"]:
        return "panicked", "condition.panicked" if _STEPS["panicked"] in steps else "fear.escalates-to-panic"
    if sum(steps) == _STEPS["frightened"]:
        return "frightened", "condition.frightened" if len(steps) == 1 else "fear.shaken-twice"
    return None


@plugin.answers(ConditionsHeld, order=20)
def climb_the_ladder(play: Play, held: ConditionsHeld) -> None:
    if stage := _stage(play, held.creature):
        for name in _STEPS:
            held.rules.pop(name, None)
        held.rules[stage[0]] = stage[1]
    if play.has(held.creature, Cornered) and "panicked" in held.rules:
        held.rules.setdefault("cowering", "condition.panicked-cornered")
    elif play.has(held.creature, Cornered) and "turned" in held.rules:
        held.rules.setdefault("cowering", "condition.turned")


@plugin.answers(Standing)
def shaken_at_every_stage(play: Play, standing: Standing) -> None:
    if standing.stat in ("attack", "saves", "checks") and (stage := _stage(play, standing.creature)):
        standing.terms.append(Term(-2, _RULES[stage[0]], stage[0]))


@plugin.after(TraitGained)
def turned_for_ten_rounds(play: Play, event: TraitGained) -> None:
    if isinstance(event.trait, Condition) and event.trait.name == "turned" and event.trait.duration is None:
        entry = next(e for e in reversed(held_by(play, event.creature)) if e.trait == event.trait)
        now = play.get(TABLE, Round)
        rewrite(play, event.creature, replace(entry, due=play.time + TURNED_FOR, clock=now.current if now else None))


def _terror(play: Play, creature: int) -> str | None:
    held = conditions(play, creature)
    return next((name for name in _RULES if name in held), None) if held else None


@plugin.after(ConditionChanged)
def take_fright_or_recover(play: Play, event: ConditionChanged) -> None:
    creature = event.creature
    if event.gained and event.condition == "panicked":
        drop_weapons(play, creature)
    elif not event.gained and event.condition in _RULES and _terror(play, creature) is None:
        play.clear(creature, Cornered)
        play.clear(creature, Dread)


def dreaded_among(play: Play, creature: int, known: list[int], *names: str) -> list[int]:
    """Which of these it flees for these conditions. A cause with no creature behind it makes it flee its foes."""
    creators = {cause.creator for cause in causes(play, creature, *names)}
    nameless = not creators.isdisjoint((None, creature))

    def is_foe(other: int) -> bool:
        # A side's belief leaves out those that are only heard.
        return not play.has(other, Identity) or not (are_allies(play, creature, other) or is_down(play, other))

    return [c for c in known if c != creature and (c in creators or (nameless and is_foe(c)))]


def _perceived_sources(play: Play, creature: int) -> list[int]:
    sensed = (c for c in contacts(play, creature) if c.level != "unaware")
    known = [c.creature for c in sensed if c.level != "located" or c.rule not in _ONLY_REMEMBERED]
    return dreaded_among(play, creature, known, *_STEPS)


def must_flee(play: Play, creature: int) -> str | None:
    """The condition that leaves it nothing to do but flee, if one does."""
    terror = _terror(play, creature)
    if terror == "frightened" and (play.has(creature, Cornered) or not _perceived_sources(play, creature)):
        return None
    return terror


def dreaded_cells(play: Play, belief: Play, creature: int, *names: str) -> tuple[Cell, ...]:
    """Where its side knows, or it last knew or heard, what it flees to be."""
    leads = {contact.creature: contact for contact in contacts(play, creature)}
    found: list[Cell] = []
    for source in dreaded_among(play, creature, sorted({*belief.holders(Identity), *leads}), *names):
        if belief.has(source, Identity):
            found += cells(belief, source)
        elif (lead := leads[source]).origin and lead.heading:
            found.append((lead.origin[0] + lead.heading[0], lead.origin[1] + lead.heading[1]))
        elif lead.at:
            found.append(lead.at[:2])
    return tuple(found)


def _pick(play: Play, creature: int, terror: str, ways: list[WayOut]) -> WayOut:
    if terror == "frightened" and len(ways) > 1:
        name = play.choose(Choice("flight", creature, tuple(way.name for way in ways), ways[0].name))
        ruled(play, "fear.frightened-picks-route", creature)
        return next(way for way in ways if way.name == name)
    if terror == "panicked":
        behind = sources(play, creature, *_STEPS)
        risks = [len(way.dangers.difference(behind)) for way in ways]
        ways = [way for way, risk in zip(ways, risks, strict=True) if risk == min(risks)]
        return ways[play.roll(creature, f"1d{len(ways)}").total - 1] if len(ways) > 1 else ways[0]
    return ways[0]


def _flee(play: Play, creature: int, terror: str) -> None:
    belief = impelled_view(play, creature)
    belief.clear(creature, Cornered)
    if not can_act(belief, creature):
        return
    remembered = play.get(creature, Dread) or Dread((position(play, creature)[:2],))
    dreaded = dreaded_cells(play, belief, creature, *_STEPS, "turned") or remembered.cells
    play.set(creature, Dread(dreaded))
    ways, powers = ways_out(belief, creature, dreaded), []
    if terror == "frightened" or (terror == "panicked" and not ways):
        powers = escape_powers(belief, creature, dreaded, ways[0].gain if ways else 0)
    if ways or powers:
        play.clear(creature, Cornered)
        way = _pick(play, creature, terror, ways + powers)
        with play.because(play.emit(Fled(creature, rule=_RULES[terror]))):
            if way in powers:
                ruled(play, "condition.frightened-escape-powers", creature)
            if impel(play, way.action):
                return
    play.emit(BroughtToBay(creature, rule="condition.panicked-cornered" if terror == "panicked" else _RULES[terror]))
    play.set(creature, Cornered())


@plugin.on(Phase.TURN_START, order=80)
def take_flight(play: Play, creature: int) -> None:
    terror = _terror(play, creature)
    if terror == "frightened" and not _perceived_sources(play, creature):
        play.clear(creature, Cornered)
        ruled(play, "fear.frightened-out-of-sight", creature)
    elif terror:
        _flee(play, creature, terror)


@plugin.on(Phase.ACTION, order=80)
def keep_fleeing(play: Play, action: Action) -> None:
    """It goes on while the turn lasts, and turns tail if what it did has brought it upon the source."""
    creature = action.actor
    terror = must_flee(play, creature) if play.has(creature, Identity) else None
    if terror is None or play.has(creature, Cornered):
        return
    if has_the_turn(play, creature) and "move" in actions_left(play, creature):
        _flee(play, creature, terror)


@plugin.answers(MayAct)
def nothing_but_flight(play: Play, question: MayAct) -> None:
    actor = question.action.actor
    if (terror := must_flee(play, actor)) and not play.has(actor, Impelled):
        raise IllegalActionError(_RULES[terror], "must-flee", creature=actor)


@plugin.answers(MayReact)
def no_parting_blows(play: Play, question: MayReact) -> None:
    if (terror := _terror(play, question.creature)) in ("panicked", "turned"):
        question.forbidden_by = _RULES[terror]


def _face_aura(play: Play, viewer: int, bearer: int) -> None:
    faced = (play.get(viewer, AurasFaced) or AurasFaced()).creatures
    if bearer in faced or are_allies(play, viewer, bearer) or is_down(play, bearer):
        return
    auras = [aura for aura in play.traits(bearer, FearAura) if distance(play, viewer, bearer) <= aura.range]
    auras = [a for a in auras if not a.weaker_only or total_hit_dice(play, viewer) < total_hit_dice(play, bearer)]
    if not auras or not sees(play, viewer, bearer):
        return
    play.set(viewer, AurasFaced((*faced, bearer)))
    for aura in auras:
        dc = ability_dc(play, bearer, "cha") if aura.dc is None else fixed_dc(aura.dc, "fear.will-save")
        with play.because(ruled(play, "fear.will-save", viewer, bearer, dc.value)):
            name = aura.source or "fear aura"
            delivery = Delivery(bearer, name, aura.kind, save="will", dc=dc, descriptors=_FEAR, rule="fear.will-save")
            affect(play, viewer, (aura.effect,), delivery)


def _widest_aura(play: Draft) -> int:
    return max((aura.range for bearer in play.holders(FearAura) for aura in play.traits(bearer, FearAura)), default=0)


@plugin.on(Phase.TURN_START, order=75)
@plugin.needs(FearAura)
def meet_auras(play: Play, creature: int) -> None:
    """Those that it stands in, and its own on those around it."""
    for bearer in at_hand(play, FearAura, creature, play.survey(FearAura, _widest_aura)):
        if bearer == creature:
            reach = max((aura.range for aura in play.traits(bearer, FearAura)), default=0)
            for viewer in play.near(position(play, bearer), reach):
                if distance(play, viewer, bearer) <= reach:
                    play.then(_face_aura, viewer, bearer)
        elif play.has(bearer, Identity):
            play.then(_face_aura, creature, bearer)


@plugin.after(Halted)
@plugin.needs(FearAura)
def walk_into_auras(play: Play, event: Halted) -> None:
    meet_auras(play, event.creature)
