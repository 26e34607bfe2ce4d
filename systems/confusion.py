"""Confusion."""

from ..engine.plugin import Plugin

plugin = Plugin("confusion")
