"""What a creature's type makes it immune to."""

from ..components.body import Abilities, Identity
from ..engine.play import Play
from ..engine.plugin import Plugin
from .questions import CanAffect, Immune

plugin = Plugin("creature types")

_NO_ANATOMY = frozenset({"asleep", "paralyzed", "stunned", "critical hits"})
_NO_LIFE = _NO_ANATOMY | {
    "nonlethal", "fatigued", "exhausted", "disease", "energy drain", "ability drain", "str damage", "dex damage",
    "con damage",
}  # fmt: skip
_IMMUNITIES = {
    "undead": ("d20.undead-traits", _NO_LIFE),
    "construct": ("d20.construct-traits", _NO_LIFE | {"int damage", "wis damage", "cha damage"}),
    "elemental": ("d20.other-type-traits", _NO_ANATOMY | {"flanking"}),
    "ooze": ("d20.other-type-traits", _NO_ANATOMY | {"flanking"}),
    "plant": ("d20.other-type-traits", _NO_ANATOMY),
    "dragon": ("d20.other-type-traits", frozenset({"asleep", "paralyzed"})),
}
_IGNORED_DESCRIPTORS = {
    "undead": ("mind-affecting", "death"),
    "construct": ("mind-affecting", "death", "necromancy"),
    "ooze": ("mind-affecting",),
    "plant": ("mind-affecting",),
}
_MIND_EFFECTS = frozenset({"mind-affecting", "charm", "compulsion", "fear"})
_STATES_OF_MIND = frozenset({"charmed", "compelled", "confused", "fascinated", "shaken", "frightened", "panicked"})


def is_living(play: Play, creature: int) -> bool:
    return play.need(creature, Identity).creature_type not in ("undead", "construct")


@plugin.answers(Immune, order=10)
def type_immunities(play: Play, question: Immune) -> None:
    rule, immune_to = _IMMUNITIES.get(play.need(question.creature, Identity).creature_type, (None, frozenset()))
    if question.to in immune_to:
        question.rule = rule


@plugin.answers(CanAffect)
def type_ignores_effect(play: Play, question: CanAffect) -> None:
    kind = play.need(question.target, Identity).creature_type
    if not question.descriptors.isdisjoint(_IGNORED_DESCRIPTORS.get(kind, ())):
        question.forbidden_by = question.forbidden_by or _IMMUNITIES[kind][0]


@plugin.answers(CanAffect)
def nonliving_ignore_fortitude(play: Play, question: CanAffect) -> None:
    wanted = question.descriptors
    if "fort" in wanted and wanted.isdisjoint(("harmless", "objects")) and not is_living(play, question.target):
        question.forbidden_by = question.forbidden_by or "d20.nonliving"


def _closed_mind(play: Play, creature: int) -> str | None:
    """The rule under which no mind effect reaches it, if there is one."""
    kind = play.need(creature, Identity).creature_type
    if "mind-affecting" in _IGNORED_DESCRIPTORS.get(kind, ()):
        return _IMMUNITIES[kind][0]
    return "d20.mindless" if play.need(creature, Abilities).int is None else None


@plugin.answers(CanAffect)
def ignore_mind_effects(play: Play, question: CanAffect) -> None:
    if not _MIND_EFFECTS.isdisjoint(question.descriptors):
        question.forbidden_by = question.forbidden_by or _closed_mind(play, question.target)


@plugin.answers(Immune, order=10)
def no_state_of_mind(play: Play, question: Immune) -> None:
    if question.to in _STATES_OF_MIND:
        question.rule = question.rule or _closed_mind(play, question.creature)
