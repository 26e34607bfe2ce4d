"""Special attacks that are a creature's own: stench, song, blood drain and the like."""

from ..engine.plugin import Plugin

plugin = Plugin("monster attacks")
