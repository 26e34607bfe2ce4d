"""What the person is looking at: the action under the pointer, or a creature. It picks the one card to show."""

from ...systems.views import Figure
from ..game.advice import Preview
from ..game.clues import clues_at
from ..game.orders import Orders, Spot
from .action_cards import bows_in_the_pack, card_meanwhile
from .card_texts import creature_card, with_clues
from .cards import Card
from .outlook import Outlook, ask_for_outlook
from .pointer import Pointer


class Attention:
    def __init__(self, orders: Orders, pointer: Pointer) -> None:
        self._orders, self._pointer = orders, pointer
        self.preview: Preview | None = None
        self.outlook: Outlook | None = None
        """Of the preview, once it has been worked out."""
        self.clicked: Spot | None = None
        self._pinned: int | None = None

    @property
    def pointed(self) -> Figure | None:
        spot = self._pointer.spot
        return self._orders.match.playback.scene.figure_at(spot.cell) if spot else None

    @property
    def pinned(self) -> Figure | None:
        """The creature whose card stays open."""
        return self._orders.match.playback.scene.figures.get(self._pinned or 0)

    def pin(self, creature: int | None) -> None:
        """A second time lets it go."""
        self._pinned = creature if creature != self._pinned else None

    def refresh(self, *, in_a_menu: bool) -> None:
        orders, spot = self._orders, self._pointer.spot
        preview = orders.preview_at(spot) if spot and orders.match.hero is not None and not in_a_menu else None
        self.outlook = ask_for_outlook(orders, preview, self.pointed) if preview and not preview.refusal else None
        self.preview = preview

    def card(self, *, in_a_menu: bool) -> Card | None:
        orders, spot, preview, pointed = self._orders, self._pointer.spot, self.preview, self.pointed
        scene, say, pinned = orders.match.playback.scene, orders.words, self.pinned
        card = self.outlook.card if self.outlook else preview and card_meanwhile(orders, preview, pointed)
        if card and preview and (preview.reason == "out-of-reach" or card.footer == say("card.approach")):
            card = card._replace(warning=card.warning or bows_in_the_pack(orders))
        if in_a_menu or (orders.match.hero is None and spot == self.clicked):
            pointed = None  # the pointer was only left there, and a card would hide what comes of the click
        if card is None and (figure := pointed or pinned):
            footer = say("card.examine" if pointed else "card.examine-pinned")
            card = creature_card(scene, say, figure)._replace(footer=footer)
        return with_clues(card, say, clues_at(scene, say, spot.cell) if spot else [])

    def refusal(self) -> str:
        """Of the action under the pointer. A wall needs no explaining."""
        spot, rows = self._pointer.spot, self._orders.match.scene.grid.rows
        return self.preview.refusal if self.preview and spot and rows[spot.cell[1]][spot.cell[0]] != "#" else ""
