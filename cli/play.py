"""`stonegaze play`."""

from . import options


def play(scenario: options.ScenarioArgument = "temple") -> None:
    """Play a scenario in a window."""
