from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

PLAIN, GOOD, BAD, NOTE = "plain", "good", "bad", "note"
_KEPT = 200


@dataclass
class Message:
    text: str
    tone: str = PLAIN
    dice: str = ""
    count: int = 1


@dataclass
class MessageLog:
    messages: list[Message] = field(default_factory=list)
    read: int = 0
    """How many of them came before the player's latest key."""

    def add(self, text: str, tone: str = PLAIN, dice: str = "") -> None:
        if self.messages and (self.messages[-1].text, self.messages[-1].dice) == (text, dice):
            self.messages[-1].count += 1
            self.read = min(self.read, len(self.messages) - 1)
        else:
            self.messages.append(Message(text, tone, dice))

    @contextmanager
    def muted(self) -> Iterator[None]:
        kept, self.messages = self.messages, []
        try:
            yield
        finally:
            self.messages = kept

    def mark_read(self) -> None:
        del self.messages[:-_KEPT]
        self.read = len(self.messages)
