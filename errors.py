"""Every way in which Stonegaze says no. A refusal changes nothing, not even the dice."""


class StonegazeError(Exception):
    """A refusal that says what was asked and why it cannot be done."""


class InvalidValueError(StonegazeError, ValueError):
    """A value that means nothing here: a cell off the map, bad dice, an unknown name."""


class FileError(StonegazeError):
    """A file that cannot be read or written. The message names it."""


class IllegalActionError(StonegazeError):
    """An action that the rule `rule` forbids.

    `reason` is the key of a message and `details` fill it in, so that a screen can say it in any language.
    """

    def __init__(self, rule: str, reason: str, /, **details: object) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason
        self.details = details
        self.sentence = reason

    def __str__(self) -> str:
        return f"{self.sentence} [{self.rule}]"


class UnreadBlockWarning(UserWarning):
    """One stat block of a file could not be read, though others were."""
