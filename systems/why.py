"""Why one creature can or cannot see, reach, target, charge or gaze at another. The rules themselves are asked."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ..components.body import Identity
from ..components.gaze import Gaze
from ..components.turns import Action, Order, Round, Turn
from ..engine.events import Event
from ..engine.geometry.corner_rays import Ray, corner_rays
from ..engine.geometry.features import COVER, EFFECT, SIGHT
from ..engine.play import Play
from ..engine.world import TABLE
from ..errors import IllegalActionError, StonegazeError
from .actions import Attack, Charge
from .areas import trace_effect
from .attacks import check_target
from .damage_reduction import DamageReduced
from .economy import refusal
from .gaze import GazeEvent, protections, reach_of, screens
from .knowledge import awareness
from .perception import reason
from .positioning import cover_between
from .questions import Options, Sensing
from .referee import agenda
from .sight import look
from .space import distance, space
from .strikes import AttackRolled
from .trace import Ruled
from .weapons import arms

Verb: TypeAlias = Literal["see", "reach", "target", "charge", "gaze"]
Verdict: TypeAlias = Literal["yes", "no", "partly", "note", "skipped"]
"""A step that is passed, failed or passed at a price; a remark; or a rule that was weighed and did not apply."""
Line: TypeAlias = Literal["sight", "effect", "cover"]

_FLAGS: dict[Line, int] = {"sight": SIGHT, "effect": EFFECT, "cover": COVER}
_LINE_RULES: dict[Line, str] = {"sight": "d20.total-concealment", "effect": "line-of-effect.required"}


class Finding(Struct, frozen=True):
    """One step of an answer. `reason` is the key of its sentence, and `details` fill it in."""

    verdict: Verdict
    rule: str
    reason: str
    details: Mapping[str, object] = {}
    because: StonegazeError | Event | None = None


def rays(play: Play, a: int, b: int, line: Line) -> list[Ray]:
    return corner_rays(play.grid, _FLAGS[line], *space(play, a), *space(play, b))


def on_its_turn(play: Play, creature: int) -> Play:
    """A draft in which the creature has a whole turn before it, unless it is acting already."""
    now = play.get(TABLE, Round)
    if now and now.current == creature:
        return play
    supposed = play.fork()
    supposed.set(TABLE, play.get(TABLE, Order) or Order(tuple(play.holders(Identity))))
    supposed.set(TABLE, replace(now or Round(1), current=creature))
    supposed.set(creature, Turn(supposed.round))
    supposed.unsettled.clear()
    return supposed


def conceivable(play: Play, creature: int) -> list[Action]:
    """What the rules offer it to try, legal or not."""
    return on_its_turn(play, creature).ask(Options(creature)).actions


def why_action(play: Play, action: Action) -> Iterator[Finding]:
    supposed = on_its_turn(play, action.actor)
    if supposed is not play:
        yield Finding("note", "d20.initiative", "supposing", {"creature": action.actor})
    error = refusal(supposed, agenda(action)[0])
    yield _refused(error, "action") if error else Finding("yes", "d20.action-economy", "action")


def _refused(error: StonegazeError, key: str, **details: object) -> Finding:
    return Finding("no", error.rule if isinstance(error, IllegalActionError) else "", key, details, error)


def _noted(rulings: Iterable[Event]) -> Iterator[Finding]:
    for ruling in rulings:
        skipped = isinstance(ruling, Ruled) and ruling.overruled_by is not None
        yield Finding("skipped" if skipped else "note", ruling.rule, "", because=ruling)


def _line(play: Play, a: int, b: int, line: Line) -> Finding:
    blockers = Counter(ray.blocker for ray in rays(play, a, b, line))
    clear = blockers.pop(None, 0)
    details = {"clear": clear, "blockers": tuple(blocker for blocker, _ in blockers.most_common())}
    return Finding("yes" if clear else "no", _LINE_RULES[line], f"line-of-{line}", details)


def _see(play: Play, a: int, b: int) -> Iterator[Finding]:
    line, sight, pair = _line(play, a, b, "sight"), look(play, a, b), {"creature": a, "target": b}
    yield replace(line, verdict="note") if line.verdict == "no" and not sight.hidden_by else line
    for veil in sight.obscured:
        if veil.rule != line.rule or line.verdict == "yes":
            yield Finding("no" if veil.total else "partly", veil.rule, "veil", {**pair, "chance": veil.miss_chance})
    other_senses = play.ask(Sensing(a, b, sight)).rulings if sight.hidden_by else []
    yield from _noted(dict.fromkeys((*sight.rulings, *other_senses)))
    yield Finding("note", reason(play, a, b), f"knows.{awareness(play, a, b)}", pair)


def _reach(play: Play, a: int, b: int) -> Iterator[Finding]:
    """It is enough that one weapon does."""
    supposed, pair = on_its_turn(play, a).fork(), {"creature": a, "target": b}
    supposed.set(a, Turn(supposed.round))
    yield Finding("note", "d20.diagonals", "distance", {**pair, "distance": distance(play, a, b)})
    names = dict.fromkeys(armed.weapon.name for armed in arms(play, a))
    errors = {name: refusal(supposed, agenda(Attack(a, b, weapon=name))[0]) for name in names}
    for name, error in errors.items():
        if error is None:
            yield Finding("yes", "d20.attack-roll", "weapon", {**pair, "name": name})
        else:
            refused = _refused(error, "weapon", **pair, name=name)
            yield refused if all(errors.values()) else replace(refused, verdict="skipped")
    if not names:
        yield Finding("no", "d20.attack-roll", "unarmed", pair)


def _target(play: Play, a: int, b: int) -> Iterator[Finding]:
    """With a spell or the like, range aside."""
    pair = {"creature": a, "target": b}
    try:
        check_target(play, a, b, frozenset())
    except IllegalActionError as error:
        yield _refused(error, "known", **pair)
    else:
        yield Finding("yes", "invisibility.guess-a-square", "known", pair)
    yield (line := _line(play, a, b, "effect"))
    if line.verdict == "yes":
        yield from _noted(trace_effect(play, a, b)[1:])
        yield from _cover(play, a, b, ranged=True)
    for rule in look(play, a, b).hidden_by[:1]:
        yield Finding("partly", rule, "unseen-target", pair)


def _cover(play: Play, a: int, b: int, *, ranged: bool) -> Iterator[Finding]:
    kind = cover_between(play, a, b, ranged)
    rule = {"soft": "d20.soft-cover", "total": "d20.total-cover"}.get(kind, "d20.cover")
    yield Finding("skipped" if kind == "none" else "partly", rule, f"cover.{kind}", {"creature": a, "target": b})


def _charge(play: Play, a: int, b: int) -> Iterator[Finding]:
    yield Finding("note", "d20.diagonals", "distance", {"creature": a, "target": b, "distance": distance(play, a, b)})
    for finding in why_action(play, Charge(a, b)):
        yield replace(finding, rule="d20.charge") if finding.verdict == "yes" else finding


def _gaze(play: Play, gazer: int, viewer: int) -> Iterator[Finding]:
    gazes, away = play.traits(gazer, Gaze), distance(play, gazer, viewer)
    pair: dict[str, object] = {"creature": gazer, "target": viewer, "distance": away}
    if not gazes:
        yield Finding("no", "gaze.start-of-turn", "no-gaze", pair)
        return
    gaze = max(gazes, key=lambda each: each.range)
    pair["limit"] = gaze.range
    for rule, applies in protections(play, viewer, gazer, gaze):
        if rule == "gaze.range":
            yield Finding("no" if applies else "yes", rule, "gaze-range", pair)
        elif applies:
            yield Finding("no", rule, "gaze-stopped", pair)
        elif rule in ("gaze.invisible-gazer", "gaze.eyes-shut"):
            yield Finding("skipped", rule, rule.replace(".", "-"), pair)
    if rule_between := reach_of(play, viewer, gazer, gaze).forbidden_by:
        yield Finding("no", rule_between, "gaze-stopped", pair)
    unseen, line = screens(play, look(play, viewer, gazer, eyes_only=True)), _line(play, viewer, gazer, "sight")
    yield replace(
        line, rule="gaze.must-see-gazer", verdict="note" if line.verdict == "no" and not unseen else line.verdict
    )
    for rule in unseen if line.verdict == "yes" else ():
        yield Finding("no", rule, "veil", {"creature": viewer, "target": gazer})


ANSWERS: dict[Verb, Callable[[Play, int, int], Iterator[Finding]]] = {
    "see": _see,
    "reach": _reach,
    "target": _target,
    "charge": _charge,
    "gaze": _gaze,
}


def grounds(play: Play, event: Event) -> list[Finding]:
    """What was weighed for an event and left no event of its own. `play` is the state as it happened."""
    if len(pair := event.creatures) != 2 or pair[0] == pair[1] or not all(play.has(c, Identity) for c in pair):
        return []
    if isinstance(event, GazeEvent) and not event.outcome:
        return list(_gaze(play, event.gazer, event.viewer))
    if isinstance(event, DamageReduced) and event.bypass != "-":
        return [Finding("skipped", "dr.bypass", "no-bypass", {"has": event.counted_as, "name": event.bypass})]
    if isinstance(event, AttackRolled):
        unseen = [(a, b) for a, b in (pair, pair[::-1]) if look(play, a, b).obscured]
        return [finding for a, b in unseen for finding in _see(play, a, b) if finding.verdict != "yes"]
    return []
