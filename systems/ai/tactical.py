"""The full AI."""

from collections.abc import Generator

from ...components.turns import Action
from ...engine.choices import Choice
from ...engine.play import Play
from . import simple


def answer(belief: Play, choice: Choice) -> str:
    return simple.answer(choice)


def think(belief: Play, actor: int) -> Generator[None, None, Action]:
    yield
    return simple.next_action(belief, actor)
