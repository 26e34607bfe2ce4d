"""Fear, and the flight that it brings."""

from ..engine.plugin import Plugin

plugin = Plugin("fear")
