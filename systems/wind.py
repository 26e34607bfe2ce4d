"""What strong wind does to creatures and to shots."""

from ..engine.plugin import Plugin

plugin = Plugin("wind")
