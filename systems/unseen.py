"""What an attacker gains by not being seen, for any reason but invisibility."""

from ..components.senses import Invisible
from ..engine.modifiers import Term
from ..engine.play import Play
from ..engine.plugin import Plugin
from .conditions import conditions, is_unhampered
from .figures import has_feat
from .light import is_in_darkness
from .questions import ArmorClass
from .sight import look

plugin = Plugin("unseen")

# Fog hides both alike. Shut eyes and a turned back have prices of their own.
_OFF_GUARD = ("d20.light-levels", "d20.hide-and-spot", "incorporeal.located-like-invisible", "condition.blinded")


@plugin.answers(ArmorClass)
def caught_off_guard(play: Play, ac: ArmorClass) -> None:
    target, swing = ac.target, ac.swing
    blinded = "blinded" in conditions(play, target)
    if blinded and not is_unhampered(play, target):
        return  # the condition itself has done all this
    hidden_by = look(play, target, swing.attacker).hidden_by
    rule = "condition.blinded" if blinded and hidden_by else next((r for r in _OFF_GUARD if r in hidden_by), None)
    if rule is None:
        return
    if not swing.ranged and has_feat(play, target, "blind-fight"):
        ac.overrule(rule, "invisibility.blind-fight", target, swing.attacker)
        return
    ac.dex_denied_by.append(rule)
    if blinded or is_in_darkness(play, target):
        # An invisible attacker's +2 is the same edge, and is already withheld against the blinded.
        counted = not blinded and play.has(swing.attacker, Invisible)
        ac.terms.append(Term(-2, rule, "cannot see", cancelled_by="condition.invisible" if counted else None))
