"""Death attacks, and coming back from the dead."""

from ..engine.plugin import Plugin

plugin = Plugin("death")
