"""How a figure of the view looks as a token."""

from ...systems.views import Figure
from ..board import Badge, Token
from ..board.tokens import Guise, State
from ..game.clues import SENSE_ICONS, sense_of
from ..game.scene import Scene
from ..widgets.palette import ALLY, FOE, GAZE, SPELL, TEXT, Color

_STATES: dict[str, State] = {"petrified": "petrified", "dead": "dead", "unconscious": "down"}
_BADGES = {
    "petrified": Badge("petrified"),
    "dying": Badge("dying", FOE),
    "invisible": Badge("invisible"),
    "ethereal": Badge("ethereal"),
    "incorporeal": Badge("incorporeal"),
    "gaseous": Badge("gaseous"),
    "prone": Badge("prone", SPELL),
}
EYE_ICONS = {"open": "eye-open", "averted": "eye-averted", "shut": "eye-closed"}


def token_of(figure: Figure, scene: Scene) -> Token:
    if figure.hp is None or figure.max_hp is None:
        senses = dict.fromkeys(Badge(SENSE_ICONS[sense_of(rule)]) for rule in scene.located_by.get(figure.id, ()))
        return Token("", figure.at[:2], figure.space, True, state="unseen", badges=tuple(senses), height=figure.at[2])
    states = [state for condition, state in _STATES.items() if condition in figure.conditions]
    state: State = states[0] if states else "up"
    badges = [badge for condition, badge in _BADGES.items() if condition in figure.conditions]
    guises: dict[Guise, bool] = {
        "incorporeal": "incorporeal" in figure.conditions,
        "gaseous": "gaseous" in figure.conditions,
        "hiding": figure.id in scene.hiding,
        "floured": figure.id in scene.floured,
    }
    badges += [Badge("hide")] * guises["hiding"] + [Badge("flour")] * guises["floured"]
    if state != "up":
        badges = [] if state == "dead" else [badge for badge in badges if badge.icon != "prone"]
    elif figure.gazes or figure.eyes != "open":
        badges.insert(0, Badge(EYE_ICONS.get(figure.eyes, "eye-closed"), GAZE if figure.gazes else TEXT))
    return Token(
        figure.art.replace(" ", "-"),
        figure.at[:2],
        figure.space,
        foe=figure.side != scene.side,
        hp=(figure.hp, figure.max_hp),
        state=state,
        translucent="invisible" in figure.conditions or scene.is_in_the_ether(figure),
        badges=tuple(badges),
        guises=frozenset(guise for guise, worn in guises.items() if worn),
        height=figure.at[2],
    )


def color_of(figure: Figure, side: str) -> Color:
    return ALLY if figure.side == side else FOE
