"""A few short sounds, made from sines and noise. With no audio device they are simply not heard."""

import math
import os
import random
import wave
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from io import BytesIO
from typing import Literal, NamedTuple, TypeAlias

import pygame

from .settings import Settings

Sound: TypeAlias = Literal[
    "click", "refused", "step", "hit", "critical", "miss", "spell", "heal", "gaze", "fall", "turn", "victory", "defeat"
]
_RATE = 22050
_ATTACK = 0.004  # seconds; a note that starts at once clicks


class _Note(NamedTuple):
    """A tone that dies away. Noise has no pitch, so there `hertz` is how bright it is."""

    hertz: float
    seconds: float
    loudness: float
    start: float = 0
    glide: float = 1
    """How many times higher it ends."""
    is_noise: bool = False


def _tune(pitches: tuple[float, ...], gap: float, seconds: float, loudness: float) -> tuple[_Note, ...]:
    return tuple(_Note(hertz, seconds, loudness, place * gap) for place, hertz in enumerate(pitches))


_BLOW = (_Note(170, 0.16, 0.6, glide=0.4), _Note(2600, 0.09, 0.6, glide=0.3, is_noise=True))
SCORES: dict[Sound, tuple[_Note, ...]] = {
    "click": (_Note(880, 0.04, 0.2, glide=0.8),),
    "refused": _tune((196, 165), 0.08, 0.1, 0.35),
    "step": (_Note(500, 0.06, 0.5, glide=0.5, is_noise=True),),
    "hit": _BLOW,
    "critical": (*_BLOW, _Note(1245, 0.35, 0.18), _Note(1865, 0.25, 0.12)),
    "miss": (_Note(700, 0.2, 0.4, glide=6, is_noise=True),),
    "spell": (_Note(330, 0.4, 0.25, glide=3), _Note(495, 0.36, 0.18, 0.05, glide=3)),
    "heal": _tune((523, 659, 784), 0.07, 0.25, 0.2),
    "gaze": (_Note(233, 0.5, 0.25, glide=0.7), _Note(247, 0.5, 0.25, glide=0.7)),
    "fall": (_Note(130, 0.4, 0.6, glide=0.35), _Note(400, 0.25, 0.6, 0.08, glide=0.3, is_noise=True)),
    "turn": _tune((587, 880), 0.08, 0.22, 0.16),
    "victory": (*_tune((392, 523, 659), 0.13, 0.3, 0.25), _Note(784, 0.7, 0.3, 0.39), _Note(523, 0.7, 0.2, 0.39)),
    "defeat": (*_tune((330, 311, 262), 0.22, 0.4, 0.28), _Note(196, 0.7, 0.35, 0.66)),
}


def play(sound: Sound, settings: Settings) -> None:
    """At the player's volume, unless it is muted."""
    if not settings.muted and settings.volume and (made := _sounds().get(sound)):
        made.set_volume(settings.volume / 100)
        made.play()


def prepare(settings: Settings) -> None:
    """Open the device and make the sounds now, so that no frame of a fight waits for it."""
    if not settings.muted:
        _sounds()


@cache
def _sounds() -> dict[Sound, "pygame.mixer.Sound"]:
    pygame.register_quit(_sounds.cache_clear)  # a sound does not outlive `pygame.quit`
    try:
        if not pygame.mixer.get_init():
            with _hushed():
                pygame.mixer.init(_RATE)
        return {sound: pygame.mixer.Sound(BytesIO(recording(sound))) for sound in SCORES}
    except (pygame.error, NotImplementedError):  # no device, or a pygame built without a mixer
        return {}


@contextmanager
def _hushed() -> Iterator[None]:
    """Audio libraries write lines of complaint straight to stderr when there is no device."""
    kept = None
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        kept = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        if kept is not None:
            os.dup2(kept, 2)
            os.close(kept)


@cache
def recording(sound: Sound) -> bytes:
    """As a WAV file, which the mixer converts to whatever its device wants."""
    notes = SCORES[sound]
    mix = [0.0] * (round(_RATE * max(note.start + note.seconds for note in notes)) + 1)
    for note in notes:
        for place, sample in enumerate(_samples(note), int(note.start * _RATE)):
            mix[place] += sample
    file = BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes(array("h", [int(32767 * math.tanh(sample)) for sample in mix]).tobytes())
    return file.getvalue()


def _samples(note: _Note) -> Iterator[float]:
    total, noise = int(note.seconds * _RATE), random.Random(0).random
    turn, rise = math.tau * note.hertz / _RATE, note.glide ** (1 / total)
    state = 0.0
    for place in range(total):
        turn *= rise
        if note.is_noise:
            state += (2 * noise() - 1 - state) * turn / (1 + turn)  # a low-pass filter
        else:
            state += turn
        envelope = min(place / (_ATTACK * _RATE), 1) * (1 - place / total) ** 2
        yield note.loudness * envelope * (2 * state if note.is_noise else math.sin(state))
