"""Fast healing and regeneration."""

from ..engine.plugin import Plugin

plugin = Plugin("regeneration")
