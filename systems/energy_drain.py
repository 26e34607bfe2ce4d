"""Negative levels."""

from ..engine.plugin import Plugin

plugin = Plugin("energy drain")
