"""Grappling."""

from ..engine.plugin import Plugin

plugin = Plugin("grappling")
