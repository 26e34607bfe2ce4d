"""Severed parts, and how they regrow or rejoin."""

from ..components.base import Duration
from ..components.healing import FastHealing, Regeneration, Regrowing, Severed
from ..components.items import Armed
from ..components.turns import Action
from ..engine.events import Event
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..errors import IllegalActionError
from .clock import MINUTE
from .conditions import check_able
from .durations import TimeUp
from .economy import begin
from .questions import Options, OwnSuppression
from .trace import ruled
from .traits import TraitGained, attach, detach

plugin = Plugin("limbs")

RULE = "regeneration.limbs"


class Reattach(Action, frozen=True):
    """Hold a severed part to the wound, as a standard action."""

    part: str


class PartRegained(Event, frozen=True):
    creature: int
    part: str
    rejoined: bool

    @property
    def outcome(self) -> str:
        return "rejoined" if self.rejoined else "regrown"


def _missing(play: Play, creature: int) -> list[str]:
    return list(dict.fromkeys(lost.part for lost in play.traits(creature, Severed)))


def start_regrowing(play: Play, creature: int) -> None:
    growing = {timer.part for timer in play.traits(creature, Regrowing)}
    for part in (part for part in _missing(play, creature) if part not in growing):
        if regeneration := play.get(creature, Regeneration):
            wait = Duration(rounds=MINUTE, times=regeneration.regrow_minutes, until="dead")
            attach(play, creature, Regrowing(part, duration=wait), RULE)
        elif play.has(creature, FastHealing):
            ruled(play, "fast-healing.no-limbs", creature)


@plugin.after(TraitGained)
@plugin.needs(Severed)
def notice_loss(play: Play, event: TraitGained) -> None:
    if isinstance(event.trait, Severed | Regeneration) and play.has(event.creature, Severed):
        play.then(start_regrowing, event.creature)


@plugin.after(TimeUp)
def regrow(play: Play, event: TimeUp) -> None:
    creature, timer = event.creature, event.timer
    if isinstance(timer, Regrowing) and timer.part in _missing(play, creature) and play.has(creature, Regeneration):
        _regain(play, creature, timer.part, rejoined=False)


@plugin.resolves(Reattach)
def reattach(play: Play, action: Reattach) -> None:
    actor = action.actor
    if action.part not in _missing(play, actor):
        raise IllegalActionError(RULE, "part-not-severed", creature=actor, name=action.part)
    if not play.has(actor, Regeneration):
        rule = "fast-healing.no-limbs" if play.has(actor, FastHealing) else RULE
        raise IllegalActionError(rule, "cannot-rejoin", creature=actor)
    check_able(play, actor, "handle")
    with play.because(begin(play, action, "standard", about=action.part)):
        _regain(play, actor, action.part, rejoined=True)


def _regain(play: Play, creature: int, part: str, *, rejoined: bool) -> None:
    with play.because(play.emit(PartRegained(creature, part, rejoined, rule=RULE))):
        detach(play, creature, lambda e: isinstance(e.trait, Severed | Regrowing) and e.trait.part == part, RULE)


@plugin.answers(OwnSuppression)
@plugin.needs(Severed)
def lose_attack(play: Play, question: OwnSuppression) -> None:
    trait = question.trait
    if isinstance(trait, Armed) and any(s.attack == trait.weapon.name for s in play.traits(question.bearer, Severed)):
        question.hold_off(RULE)


@plugin.answers(Options)
def offer(play: Play, options: Options) -> None:
    options.actions += [Reattach(options.actor, part) for part in _missing(play, options.actor)]
