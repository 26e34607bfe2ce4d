"""What breaks off a petrified creature, and what that costs it once it is flesh again."""

from collections.abc import Mapping

from ..components.ailments import BrokenOff, Maimed
from ..components.base import Traits
from ..components.conditions import Condition, Conditions
from ..components.drain import DrainEnergy, SapAbility
from ..components.effects import Heal, Kill
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from ..engine.world import Row
from .conditions import conditions
from .effects import Spared
from .questions import Harm, Paused, Standing
from .traits import attach, detach

plugin = Plugin("statues")

RULE = "condition.petrified-breakage"


@plugin.answers(Harm, order=Harm.IMMUNITY + 1)
def only_cracks(play: Play, harm: Harm) -> None:
    """Whether a piece comes off is the referee's call, made with `BrokenOff`."""
    if harm.amount and "petrified" in conditions(play, harm.target):
        harm.note(RULE, harm.target, value=harm.amount)
        harm.amount, harm.stopped_by = 0, RULE


@plugin.settles(Conditions, Traits, order=45)
@plugin.needs(BrokenOff)
def miss_the_pieces(play: Play, before: Mapping[int, Row]) -> None:
    for creature in before:
        if not play.has(creature, BrokenOff) or "petrified" in conditions(play, creature):
            continue
        for piece in play.traits(creature, BrokenOff):
            source = piece.source or "missing piece"
            if piece.hp:
                attach(play, creature, Maimed(piece.hp, source=source), RULE)
            if piece.disability:
                attach(play, creature, Condition(piece.disability, source=source), RULE)
        detach(play, creature, lambda entry: isinstance(entry.trait, BrokenOff), RULE)


@plugin.answers(Standing)
@plugin.needs(Maimed)
def lost_for_good(play: Play, standing: Standing) -> None:
    if standing.stat == "hp" and (lost := sum(wound.hp for wound in play.traits(standing.creature, Maimed))):
        standing.terms.append(Term(-lost, RULE, "missing piece"))


@plugin.answers(Spared)
def has_no_life_to_touch(play: Play, question: Spared) -> None:
    delivery = question.delivery
    # The referee's own word can still destroy it.
    of_the_flesh = (DrainEnergy, SapAbility, Heal, *([] if delivery.source is None and delivery.rides else [Kill]))
    if "petrified" in conditions(play, delivery.target) and all(isinstance(e, of_the_flesh) for e in question.effects):
        question.rule = question.rule or "condition.petrified"


@plugin.answers(Paused)
def stop_the_clock(play: Play, question: Paused) -> None:
    if "petrified" in conditions(play, question.bearer):
        question.rule = "condition.petrified"
