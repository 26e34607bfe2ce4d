"""Ability damage and drain."""

from ..engine.plugin import Plugin

plugin = Plugin("ability loss")
