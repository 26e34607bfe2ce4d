"""Fascination."""

from ..engine.plugin import Plugin

plugin = Plugin("fascination")
