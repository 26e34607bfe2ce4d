"""The game and the inspector in a window, with the kit that they share in `board` and `widgets`.

pygame is not imported here, so that `installation` can speak up when it cannot be loaded.
"""

from pathlib import Path

from ..api.arguments import check_instance
from ..api.encounter import Encounter
from ..formats.files import FilePath
from ..formats.messages import Messages, user_language
from .installation import require_pygame

__all__ = ["inspect"]


def inspect(
    fight: Encounter, *, event: int | None = None, lang: str | None = None, screenshot: FilePath | None = None
) -> None:
    """Open the rule inspector on a fight, at one of its events or the latest, and return once it is closed.

    The fight is left as it was, and so is a pygame window of the host's. With `screenshot`, a picture is written and
    no window opens.
    """
    check_instance(fight, Encounter, "an Encounter")
    say = Messages(lang or user_language())
    require_pygame(say.lang)
    from .inspector import Inspector
    from .window import present

    present(Inspector(fight, say.lang, event=event), say, None if screenshot is None else Path(screenshot))
