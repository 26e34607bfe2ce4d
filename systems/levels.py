"""Losing and gaining levels."""

from ..engine.plugin import Plugin

plugin = Plugin("levels")
