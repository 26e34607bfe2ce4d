"""Natural healing, first aid, and waking from the brink."""

from ..engine.plugin import Plugin

plugin = Plugin("recovery")
