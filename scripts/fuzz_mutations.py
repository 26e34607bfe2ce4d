"""Changes to an input that mostly keep it well formed, so that it gets past the parser to the code behind."""

import copy
import json
import random
import re
import tomllib

import atheris
import tomli_w

NUMBERS = (0, 1, -1, 2, 7, 64, 999, 1000, 1025, 65536, 2**31, -(2**31), 2**63, 10**30, 0.5, -0.0, 1e308, 1e-320)
WORDS = ("", " ", "none", "\x1b[2J", "../x", "{0}", "%s", "<b>", "é", "²", "٣", "1d0", "0d6", "1000d1000", "a" * 300)
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.", re.DOTALL)


def mutated(data, max_size, seed):
    dice = random.Random(seed)
    if dice.random() < 0.15:
        return atheris.Mutate(data, max_size)
    text = data.decode(errors="replace")
    changed = (dice.random() < 0.85 and _as_a_tree(text, dice)) or _as_words(text, dice)
    return changed.encode(errors="replace")[:max_size]


def _as_a_tree(text, dice):
    for load, dump in ((json.loads, json.dumps), (tomllib.loads, tomli_w.dumps)):
        try:
            tree = load(text)
            for _ in range(dice.choice((1, 1, 2))):
                _graft(list(_places(tree)), dice)
            return dump(tree)
        except (ValueError, TypeError, IndexError, RecursionError):
            continue
    return None


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _places(node[key])


def _graft(places, dice):
    node, key = dice.choice(places)
    old, roll = node[key], dice.random()
    alike = [other[name] for other, name in dice.sample(places, min(60, len(places))) if type(other[name]) is type(old)]
    if roll < 0.2:
        del node[key]
    elif roll < 0.5 and alike:
        node[key] = copy.deepcopy(dice.choice(alike))
    elif roll < 0.6 and isinstance(node, list):
        node.insert(key, copy.deepcopy(old))
    elif roll < 0.9 and isinstance(old, int | float | str):
        node[key] = dice.choice(WORDS if isinstance(old, str) else NUMBERS)
    else:
        node[key] = dice.choice((None, True, [], {}, [old], *NUMBERS[:3], *WORDS[:3]))


def _as_words(text, dice):
    parts = text.splitlines(keepends=True) if dice.random() < 0.2 else _TOKEN.findall(text)
    for _ in range(dice.choice((1, 2, 4, 8))):
        parts = parts or ["1"]
        numbers = [place for place, part in enumerate(parts) if part.isdigit()]
        at, other, roll = dice.randrange(len(parts)), dice.randrange(len(parts)), dice.random()
        if roll < 0.3 and numbers:
            parts[dice.choice(numbers)] = str(dice.choice((*NUMBERS, "9" * 5000)))
        elif roll < 0.55:
            del parts[at : at + dice.choice((1, 1, 3, 12))]
        elif roll < 0.85:
            parts[at:at] = parts[other : other + dice.choice((1, 3, 12))]
        elif roll < 0.88:
            parts[at:at] = parts[at : at + dice.choice((1, 2, 3))] * 300
        else:
            parts[at] = dice.choice(WORDS)
    return "".join(parts)
