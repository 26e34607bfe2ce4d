"""Diseases."""

from ..engine.plugin import Plugin

plugin = Plugin("disease")
