from importlib.resources import files

import pygame
import pytest
from pygame import Rect, Surface

from stonegaze.demo import widgets
from stonegaze.demo.widgets import Button, ScrollList, Span, emblem, icon, render_text
from stonegaze.demo.widgets.palette import ALLY, FOE
from stonegaze.demo.widgets.text import _lay_out


def wrap(words, width=None, lines=None):
    """The lines that `render_text` would draw."""
    return ["".join(letter for letter, _ in line) for line in _lay_out((Span(words),), widgets.BODY, width, lines)]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def count(surface, color):
    return pygame.mask.from_threshold(surface, color, (12, 12, 12, 255)).count()


def art_names(folder):
    return [file.name.removesuffix(".svg") for file in (files("stonegaze") / "assets" / "art" / folder).iterdir()]


@pytest.mark.parametrize(("folder", "load"), [("icons", icon), ("emblems", emblem)])
def test_every_picture_is_visible_and_unlike_the_others(folder, load):
    images = [load(name, 40) for name in art_names(folder)]
    assert all(image.get_size() == (40, 40) and pygame.mask.from_surface(image).count() > 30 for image in images)
    assert len(set(map(pixels, images))) == len(images) > 10


def test_unknown_names_fall_back():
    assert pixels(emblem("../icons/move", 40)) == pixels(emblem("unknown", 40))
    assert pixels(emblem("Phase Spider", 40)) == pixels(emblem("phase-spider", 40))
    assert pixels(icon("no such icon", 20)) == pixels(icon("dot", 20))


def test_icons_take_their_tint():
    assert icon("cone", 24, FOE).get_at((14, 12)) == (*FOE, 255)
    assert icon("cone", 24, ALLY).get_at((14, 12)) == (*ALLY, 255)


@pytest.mark.parametrize("width", [60, 100, 170])
def test_wrapping_keeps_every_word_inside_the_width(width):
    sentence = "The medusa turns her gaze on the rogue and the cleric"
    assert " ".join(wrap(sentence, width=width)) == sentence
    assert render_text(sentence, width=width).get_width() <= width


def test_a_long_word_is_broken_and_a_no_break_space_is_not():
    lines = wrap("x" * 80, width=100)
    assert len(lines) > 1 and "".join(lines) == "x" * 80
    assert wrap("portée 30\u00a0m", width=render_text("portée 30").get_width() + 2) == ["portée", "30\u00a0m"]


def test_the_last_line_ends_in_an_ellipsis_only_when_text_is_cut():
    assert wrap("short", width=100, lines=1) == ["short"]
    assert wrap("one\ntwo\nthree", lines=2) == ["one", "two…"]
    (line,) = wrap("A " + "x" * 80, width=100, lines=1)
    assert line.startswith("A xxx") and line.endswith("…") and render_text(line).get_width() <= 100


def test_spans_keep_their_colours_and_markup_stays_text():
    image = render_text([Span("HHH", ALLY, "bold"), Span("HHH", FOE, "bold")])
    left, right = (image.subsurface(x, 0, 20, image.get_height()) for x in (0, image.get_width() - 20))
    assert count(left, ALLY) and count(right, FOE) and not count(left, FOE)
    assert wrap("<b>{0}</b> %s") == ["<b>{0}</b> %s"]


@pytest.mark.parametrize(
    "text",
    ["", "\0", "a\0b\x1b\r\t", "\ud800", "\u200b", "\u0301", "🐍", "\n\n", pytest.param("w" * 50_000, id="long")],
)
@pytest.mark.parametrize("width", [None, -5, 0, 80])
def test_odd_text_still_draws(text, width):
    assert render_text(text, width=width, lines=3).get_height() > 0


def test_text_survives_a_restart_of_pygame():
    width = render_text("12").get_width()
    pygame.quit()
    assert render_text("21").get_width() == width


def test_each_button_state_looks_different():
    def drawn(hover=False, **state):
        surface = Surface((70, 72))
        Button(surface.get_rect(), "Attack", "attack", "2", **state).draw(surface, hover)
        return pixels(surface)

    assert len({drawn(), drawn(hover=True), drawn(selected=True), drawn(disabled=True), drawn(primary=True)}) == 5
    assert drawn(hover=True, disabled=True) == drawn(disabled=True)


@pytest.mark.parametrize("size", [(67, 72), (120, 32), (142, 72)])
def test_a_long_label_stays_on_its_button(size):
    surface, rect = Surface((400, 200), pygame.SRCALPHA), Rect((100, 50), size)
    Button(rect, "Attaque à outrance avec deux armes", "attack", "2").draw(surface)
    assert surface.get_bounding_rect() == rect


def test_the_hp_bar_tells_one_from_none_and_nearly_full_from_full():
    def filled(hp):
        surface = Surface((102, 10))
        widgets.draw_hp_bar(surface, surface.get_rect(), hp, 1000)
        return sum(surface.get_at((x, 5)).b > 120 for x in range(102))

    assert filled(-5) == filled(0) == 0 < filled(1) < filled(999) < filled(1000) == filled(2000)
    assert filled(500) == pytest.approx(50, abs=2)


def test_dice_show_their_kind_and_value():
    def drawn(sides, value):
        surface = Surface((40, 40))
        widgets.draw_die(surface, (20, 20), sides, value)
        return pixels(surface)

    assert len({drawn(sides, value) for sides in (4, 6, 8, 10, 12, 20) for value in (1, 2)}) == 12


@pytest.mark.parametrize("corner", [(0, 0), (380, 0), (0, 280), (380, 280)])
def test_a_tooltip_stays_on_screen_and_off_its_subject(corner):
    surface, subject = Surface((400, 300)), Rect(corner, (20, 20))
    rect = widgets.draw_tooltip(surface, subject, "Charge", ["Move twice your speed and attack. " * 3])
    assert surface.get_rect().contains(rect) and not rect.colliderect(subject)


def test_a_list_draws_only_its_visible_rows():
    rows, drawn = ScrollList(Rect(0, 10, 100, 50)), []
    rows.set_rows([20] * 2000)
    rows.scroll(205)
    rows.draw(Surface((100, 100)), lambda row, rect: drawn.append((row, rect.top)))
    assert drawn == [(10, 5), (11, 25), (12, 45)]
    assert (rows.row_at((5, 25)), rows.row_at((5, 70))) == (11, None)
    rows.reveal(100)
    assert rows.row_at((5, 59)) == 100


def test_a_log_follows_its_end_until_the_reader_scrolls_away():
    log = ScrollList(Rect(0, 0, 100, 50), follow=True)
    log.set_rows([20] * 5)
    assert log.offset == 50
    log.scroll(-10)
    log.append(20)
    assert log.offset == 40
    log.scroll(999)
    log.append(20)
    assert log.offset == 90


def test_typing_in_a_prompt_brings_its_chosen_row_back_into_view():
    prompt = widgets.Prompt("Which?", [widgets.Option(f"row {number}", lambda: None) for number in range(100)])
    surface, controls = Surface((800, 700)), widgets.Controls()
    prompt.draw(surface, controls, "Yes", "No")
    controls.for_key("up").press()
    prompt.entry.type("r")
    prompt.draw(surface, controls, "Yes", "No")
    assert "row 0" in [control.name for control in controls.listed]
