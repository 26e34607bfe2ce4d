"""Tripping."""

from ..engine.plugin import Plugin

plugin = Plugin("tripping")
