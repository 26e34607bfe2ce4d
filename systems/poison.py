"""Poisons."""

from ..engine.plugin import Plugin

plugin = Plugin("poison")
