"""Finishing off the helpless."""

from ..engine.plugin import Plugin

plugin = Plugin("coup de grace")
