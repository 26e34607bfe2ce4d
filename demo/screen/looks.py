"""How a figure of the view looks as a token."""

from ...systems.views import Figure
from ..board import Badge, Token
from ..board.tokens import State
from ..widgets.palette import ALLY, FOE, GAZE, SPELL, TEXT, Color

_STATES: dict[str, State] = {"petrified": "petrified", "dead": "dead", "unconscious": "down"}
_BADGES = {
    "petrified": Badge("petrified"),
    "dying": Badge("dying", FOE),
    "invisible": Badge("invisible"),
    "ethereal": Badge("ethereal"),
    "prone": Badge("prone", SPELL),
}
EYE_ICONS = {"open": "eye-open", "averted": "eye-averted", "shut": "eye-closed"}


def token_of(figure: Figure, side: str) -> Token:
    if figure.hp is None or figure.max_hp is None:
        return Token("", figure.at[:2], figure.space, foe=True, state="unseen", badges=(Badge("ear"),))
    states = [state for condition, state in _STATES.items() if condition in figure.conditions]
    state: State = states[0] if states else "up"
    badges = [badge for condition, badge in _BADGES.items() if condition in figure.conditions]
    if state != "up":
        badges = [] if state == "dead" else [badge for badge in badges if badge.icon != "prone"]
    elif figure.gazes or figure.eyes != "open":
        badges.insert(0, Badge(EYE_ICONS.get(figure.eyes, "eye-closed"), GAZE if figure.gazes else TEXT))
    return Token(
        figure.art.replace(" ", "-"),
        figure.at[:2],
        figure.space,
        foe=figure.side != side,
        hp=(figure.hp, figure.max_hp),
        state=state,
        translucent=not {"invisible", "ethereal"}.isdisjoint(figure.conditions),
        badges=tuple(badges),
    )


def color_of(figure: Figure, side: str) -> Color:
    return ALLY if figure.side == side else FOE
