"""The data and the markup of the notebook's player."""

import base64
import json
import re
import zlib

import numpy as np
import pytest

from termgrid.frames.coloring import Coloring
from termgrid.frames.converter import FrameConverter
from termgrid.frames.notebook.page import NotebookFrames
from tests.pixels.decoding import rgb_of_png


def html_of(frames):
    coloring = Coloring.of(None, None)
    converter, collected = FrameConverter(coloring), NotebookFrames(coloring, None)
    for number, frame in enumerate(frames):
        collected.add(converter.yielded(frame, number, None))
    return collected.html()


def frames_in(html):
    """Decode each frame, giving each layer its cells' values as `shown`."""
    frames = []
    for data in json.loads(re.search(r'{"frames".*}', html)[0])["frames"]:
        header, _, planes = zlib.decompress(base64.b64decode(data)).partition(b"\n")
        frames.append(json.loads(header))
        layers, (_, _, width, height) = frames[-1]["layers"], frames[-1]["box"]
        planes = np.frombuffer(planes, np.uint8).reshape(len(layers), 2, height, width)
        for layer, (low, high) in zip(layers, planes.cumsum(axis=2, dtype=int) % 256, strict=True):
            layer["shown"] = np.array(layer["values"], str)[low + 256 * high].tolist()
    return frames


@pytest.mark.parametrize(
    ("frame", "values"),
    [
        ([[1.5, -2.0], [0.25, 1.5]], [["1.5", "-2.0"], ["0.25", "1.5"]]),
        ({(0, 0): 7, (1, 1): 900}, [["7", ""], ["", "900"]]),
        (["a#", "<."], [["'a'", "'#'"], ["'<'", "'.'"]]),
        (np.array([[[1, 2, 3], [1, 2, 4]]]), [["(1, 2, 3)", "(1, 2, 4)"]]),
        (set(), []),
    ],
)
def test_notebook_html_preserves_cell_values(frame, values):
    (decoded,) = frames_in(html_of([frame]))
    assert decoded["layers"][0]["shown"] == values


def test_many_distinct_values_are_quantized_and_flagged_inexact():
    values = np.arange(10_000.0).reshape(100, 100)
    (layer,) = frames_in(html_of([values]))[0]["layers"]
    assert not layer["isExact"] and abs(np.array(layer["shown"], float) - values).max() < 50


def test_frame_text_is_html_escaped():
    html = html_of([(["</script><b>", "<!-- &amp; x"], "<img src=x>")])
    assert html.count("</script>") == 1 and "<b>" not in html and "<img" not in html
    assert "&lt;img src=x&gt;" in html and frames_in(html)[0]["caption"] == "<img src=x>"


def test_last_frame_is_embedded_as_png_fallback():
    html = html_of([np.zeros((3, 3), bool), np.eye(3, dtype=bool)])
    pixels = rgb_of_png(base64.b64decode(re.search(r'base64,(.*?)"', html)[1]))
    assert ((pixels.max(axis=2) > 200) == np.eye(3)).all()


def test_long_run_is_downsampled_evenly_and_keeps_last_frame():
    numbers = [frame["number"] for frame in frames_in(html_of([[n, 0, 0]] for n in range(1010)))]
    assert numbers == [*range(0, 1010, 2), 1009]


def test_incompressible_frames_are_downsampled_below_5_mb():
    rng = np.random.default_rng(0)
    assert 2e6 < len(html_of(rng.random((200, 300)) for _ in range(70))) < 5e6
