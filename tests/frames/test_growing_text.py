"""Text frames in a window that is larger or smaller than they are."""

import pytest

from termgrid.graphics.color import rgb_of
from termgrid.graphics.style import BACKGROUND_SHIFT, COLOR_BITS
from tests.support import screen, watch


def inside(player):
    """Return the lines inside the picture's border."""
    return [line.strip()[1:-1] for line in screen(player)[:-2] if line.strip().startswith("|")]


def twice(text):
    return f"{text}\n\n{text}\n"


def test_text_picture_is_scaled_up_only_in_wider_window(file):
    path = file(twice("\n".join(["#~" * 20] + ["~#" * 20] * 6)))
    assert inside(watch("play", path))[:2] == ["#~" * 20, "~#" * 20]
    assert inside(watch("play", path, size=(100, 24)))[:3] == ["##~~" * 20] * 2 + ["~~##" * 20]


def test_maze_scales_up_in_large_window():
    lines = inside(watch("play", "maze", size=(200, 55)))
    assert (len(lines[0]), len(lines)) == (154, 38)


def test_scaling_does_not_repeat_letters_of_words(file):
    path = file(twice("\n".join(["#" * 40, "#to" + "#" * 37, "#" * 40])))
    assert [line[:8] for line in inside(watch("play", path, size=(100, 24)))[2:4]] == [
        "##t o ##",
        "##    ##",
    ]


@pytest.mark.parametrize("row", ["| Hello |", "|  /|\\  |"])
def test_text_with_words_or_line_art_is_not_scaled(file, row):
    path = file(twice("\n".join([row, *["|  ###  |"] * 3])))
    assert inside(watch("play", path, size=(200, 55)))[0] == row


@pytest.mark.parametrize("columns", [100, 130])
def test_scaling_keeps_emoji_intact(file, columns):
    times = columns // 40
    lines = inside(watch("play", file(twice("\n".join(["🟥🟦" * 10] * 3))), size=(columns, 24)))
    assert lines == [("🟥" * times + "🟦" * times) * 10] * 3 * times


def test_downscaled_emoji_keep_their_colours(file):
    styles = watch("play", file(twice("\n".join(["🟥" * 30 + "🌲" * 30] * 20)))).draw().styles
    colors = rgb_of(styles[11, [10, 70]] >> BACKGROUND_SHIFT & COLOR_BITS)
    assert colors.tolist() == [[215, 0, 0], [0, 175, 0]]


@pytest.mark.parametrize("text", ["(4242,)", "########", "(4242,)\n(17, 5)"])
def test_non_picture_text_is_not_scaled(file, text):
    assert inside(watch("play", file(twice(text)), size=(100, 32))) == text.split("\n")


def test_status_line_reports_downscaled_text(file):
    path = file("\n".join(["#.O@." * 10] * 50))
    assert "shrunk; z zooms in" in screen(watch("play", path, size=(100, 32)))[-1]
    assert "shrunk" not in screen(watch("play", path, size=(100, 55)))[-1]
