"""What a menu is made of."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...components.base import type_name
from ...components.turns import Action
from .orders import Orders


class Entry(NamedTuple):
    """A row. Choosing it gives the menu to show next, or None to close."""

    label: str
    icon: str
    choose: "Callable[[], Menu | None]"
    detail: str = ""
    refusal: str = ""
    note: str = ""
    """What it does, shown while it is the chosen row."""


class Menu(NamedTuple):
    title: str
    entries: list[Entry]
    lead: str = ""
    """What the rows draw on, such as slots. It stays in sight while they scroll."""


def doing(orders: Orders, action: Action, icon: str, label: str = "") -> Entry:
    label = label or orders.words(f"do.{type_name(type(action).__name__)}")
    return Entry(label, icon, partial(orders.give, action), refusal=orders.advice.refusal(action))
