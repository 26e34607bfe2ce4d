"""The plain conditions that hinder: entangled, fatigued, nauseated, paralyzed and the like."""

from ..engine.plugin import Plugin

plugin = Plugin("ailments")
