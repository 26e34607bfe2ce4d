import os
import wave
from array import array
from io import BytesIO

import pygame
import pytest

from stonegaze import InvalidValueError
from stonegaze.demo import folders, sounds
from stonegaze.demo.game.words import Words
from stonegaze.demo.settings import Settings
from stonegaze.formats.lengths import lengths_in


def written(text):
    path = folders.settings_folder() / "settings.toml"
    folders.keep(path, text)
    return path


def test_settings_persist_but_an_override_does_not():
    settings = Settings.load()
    settings.override(language="fr")
    settings.change(speed="fast", muted=True, window=(1300, 800))
    again = Settings.load()
    assert (again.language, again.speed, again.muted, again.window) == (None, "fast", True, (1300, 800))
    assert str(again.path.parent) == os.environ["STONEGAZE_HOME"]
    assert again.trouble == ""


@pytest.mark.parametrize("text", [b"speed = [", b"\0\1\2", b"format = 99\nspeed = 'fast'", b"format = 1\nspeed = 7"])
def test_a_damaged_file_is_named_and_kept(text):
    path = written(text)
    settings = Settings.load()
    assert settings.speed == "normal"
    assert str(path) in settings.trouble
    settings.change(muted=True)
    kept = path.with_name("settings-unreadable.toml")
    assert kept.read_bytes() == text
    assert str(kept) in settings.trouble
    assert (Settings.load().muted, Settings.load().trouble) == (True, "")


def test_one_bad_value_spoils_no_other_and_unknown_keys_survive():
    path = written(b"format = 1\nvolume = 900\nlanguage = 'fr'\nhaptics = true")
    settings = Settings.load()
    assert (settings.volume, settings.lang) == (60, "fr")
    assert "valeur incorrecte" in settings.trouble
    settings.change(muted=True)
    assert "haptics = true" in path.read_text()


def test_a_folder_that_cannot_be_written_is_said_and_the_change_still_holds(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("STONEGAZE_HOME", str(tmp_path / "file" / "home"))
    settings = Settings.load()
    settings.change(language="en", speed="slow")
    assert settings.speed == "slow"
    assert "could not be saved" in settings.trouble


def test_a_bad_change_is_refused_whole():
    settings = Settings()
    with pytest.raises(InvalidValueError, match="volume"):
        settings.change(muted=True, volume=-1)
    assert not settings.muted


@pytest.mark.parametrize(
    ("lang", "unit", "one", "three"),
    [
        ("en", "feet", "5 ft", "15 ft"),
        ("en", "metres", "1.5 m", "4.5 m"),
        ("en", "squares", "1 square", "3 squares"),
        ("fr", "feet", "5 pieds", "15 pieds"),
        ("fr", "metres", "1,5 m", "4,5 m"),
        ("fr", "squares", "1 case", "3 cases"),
    ],
)
def test_lengths_follow_the_unit(lang, unit, one, three):
    with lengths_in(unit):
        assert [Words(lang).length(n).replace("\u00a0", " ") for n in (1, 3)] == [one, three]


def test_each_sound_is_audible_short_and_ends_in_silence():
    for sound in sounds.SCORES:
        with wave.open(BytesIO(sounds.recording(sound))) as reader:
            samples = array("h", reader.readframes(reader.getnframes()))
            assert len(samples) < 1.5 * reader.getframerate()
        assert max(samples) > 3000, sound
        assert abs(samples[0]) + abs(samples[-1]) < 50, sound


@pytest.mark.parametrize(
    ("driver", "muted", "heard"), [("dummy", False, True), ("dummy", True, False), ("none", False, False)]
)
def test_a_sound_plays_unless_it_is_muted_or_there_is_no_device(monkeypatch, driver, muted, heard):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    pygame.mixer.quit()
    sounds._sounds.cache_clear()
    sounds.play("victory", Settings(muted=muted))
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == heard
    sounds._sounds.cache_clear()
