"""A game as one JSON file: the game's own state, with each floor's encounter inside as Stonegaze dumps it."""

import json
from dataclasses import astuple
from pathlib import Path
from typing import Any

import esper
import numpy as np
from game_map import GameMap
from message_log import Message
from referee import Referee, StonegazeError

from components import Actor, Appearance, Monster, Remains
from engine import Engine, Floor

FORMAT = 1
_COMPONENTS: dict[str, type[Any]] = {kind.__name__: kind for kind in (Actor, Appearance, Monster, Remains)}


class SaveError(Exception):
    pass


def save(engine: Engine, path: Path) -> None:
    entities = sorted((entity for entity, _ in esper.get_component(Appearance)), key=lambda e: e != engine.player)
    game = {
        "format": FORMAT,
        "seed": engine.seed,
        "turns": engine.turns,
        "log": [astuple(message) for message in engine.log.messages],
        "entities": [_written(entity) for entity in entities],
        "floors": [{"map": _written_map(floor.map), "rules": floor.referee.fight.dumps()} for floor in engine.floors],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(json.dumps(game), encoding="utf-8")
    draft.replace(path)


def _written(entity: int) -> dict[str, tuple[Any, ...]]:
    return {name: astuple(part) for name, kind in _COMPONENTS.items() if (part := esper.try_component(entity, kind))}


def _written_map(game_map: GameMap) -> dict[str, Any]:
    return vars(game_map) | {
        "tiles": game_map.tiles.tolist(),
        "explored": game_map.explored.tolist(),
        "items_seen": list(game_map.items_seen.items()),
        "visited": list(game_map.visited),
    }


def load(path: Path) -> Engine:
    engine = Engine(0)
    try:
        game = json.loads(path.read_text(encoding="utf-8"))
        if game["format"] != FORMAT:
            raise ValueError(f"it is of format {game['format']!r}, and this game reads {FORMAT}")
        _fill(engine, game)
    except (OSError, ValueError, LookupError, TypeError, StonegazeError) as error:
        engine.close()
        raise SaveError(f"{path} cannot be loaded ({error}). Start again with --new.") from error
    return engine


def _fill(engine: Engine, game: dict[str, Any]) -> None:
    engine.seed, engine.turns = game["seed"], game["turns"]
    engine.log.messages = [Message(*message) for message in game["log"]]
    for number, parts in enumerate(game["entities"]):
        entity = esper.create_entity() if number else engine.player
        for name, fields in parts.items():
            esper.add_component(entity, _COMPONENTS[name](*_tuples(fields)))
    for depth, floor in enumerate(game["floors"]):
        entities = {actor.id: entity for entity, actor in esper.get_component(Actor) if actor.depth == depth}
        engine.floors.append(Floor(_read_map(floor["map"]), Referee.load(floor["rules"], entities, engine.tell)))
    engine.look_around()


def _read_map(saved: dict[str, Any]) -> GameMap:
    tiles, explored = np.array(saved["tiles"], np.uint8), np.array(saved["explored"], bool)
    up, down, braziers, items, visited = (
        _tuples(saved[k]) for k in ("up", "down", "braziers", "items_seen", "visited")
    )
    return GameMap(tiles, up, down, list(braziers), explored, dict(items), set(visited))


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
