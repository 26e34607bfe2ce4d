"""Making sure that the `pygame` on the path is a whole pygame-ce."""

import os
from importlib import import_module, metadata

from ..errors import StonegazeError
from ..formats.messages import Messages


def require_pygame(lang: str) -> None:
    """Load pygame without its greeting, or raise a `StonegazeError` that says how to mend the install."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    say = Messages(lang)
    if _is_installed("pygame") and _is_installed("pygame-ce"):
        raise StonegazeError(say("game.install.mixed"))
    try:
        pygame = import_module("pygame")
    except ImportError:
        pygame = None
    # Uninstalling one of the two can leave an empty folder, which still imports.
    if not hasattr(pygame, "Surface"):
        raise StonegazeError(say("game.install.missing"))
    if not getattr(pygame, "IS_CE", False):
        raise StonegazeError(say("game.install.classic"))


def _is_installed(distribution: str) -> bool:
    try:
        metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return False
    return True
