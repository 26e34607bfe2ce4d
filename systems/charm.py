"""Charms and compulsions."""

from ..engine.plugin import Plugin

plugin = Plugin("charm")
