"""Sixel and PNG encoding, checked with third-party decoders, and colour quantization."""

import numpy as np
import pytest

from termgrid.graphics.image import Image
from termgrid.graphics.png import png_of
from termgrid.graphics.raster import sampled
from termgrid.graphics.viewport import pooled
from termgrid.terminal.sixel import sixel_of
from tests.pixels.decoding import rgb_of_png, rgb_of_sixel


def random_image(seed):
    """Return an image with runs of many lengths."""
    rng = np.random.default_rng(seed)
    colors = rng.choice([1, 2, 5, 15, 16, 255])
    height, width = rng.choice([1, 5, 6, 7, 40]), rng.choice([1, 5, 6, 11, 101, 1200])
    runs = rng.integers(colors, size=(height, width)).repeat(rng.choice([1, 5, 6, 7, 100]), 1)
    palette = rng.integers(256, size=(colors, 3)).astype(np.uint8)
    return Image(runs[:, :width].astype(np.uint8), palette)


@pytest.mark.parametrize("seed", range(30))
def test_sixel_and_png_decode_to_original_image(seed):
    image = random_image(seed)
    rgb = image.palette[image.indices]
    assert (rgb_of_png(png_of(image)) == rgb).all()
    assert abs(rgb_of_sixel(sixel_of(image)) - rgb).max() <= 2  # its colours are in percent


def test_masked_pixels_are_left_unpainted():
    image = Image(np.eye(13, dtype=np.uint8), np.array([[255, 0, 0], [255, 255, 0]], np.uint8))
    is_opaque = np.tri(13, dtype=bool)[::-1]
    assert ((rgb_of_png(png_of(image, is_opaque), "RGBA")[..., 3] > 0) == is_opaque).all()
    assert ((rgb_of_sixel(sixel_of(image, is_opaque))[..., 0] > 250) == is_opaque).all()


def test_png_supports_over_256_colours():
    palette = np.random.default_rng(0).integers(256, size=(600, 3)).astype(np.uint8)
    image = Image(np.arange(600).reshape(20, 30), palette)
    assert (rgb_of_png(png_of(image)) == palette[image.indices]).all()


def test_sixel_encoding_compresses_long_runs_of_one_colour():
    image = Image(np.zeros((60, 1000), np.uint8), np.zeros((1, 3), np.uint8))
    assert len(sixel_of(image)) < 200


@pytest.mark.parametrize(("colors", "error"), [(255, 6), (16, 40)])
def test_quantized_gradient_has_bounded_colour_error(colors, error):
    ramp = np.linspace([0, 40, 255], [255, 200, 0], 2000).reshape(20, 100, 3)
    ramp[0, 0] = np.nan
    indices, palette = Image.of_rgb(ramp).with_at_most(colors)
    assert len(palette) <= colors and np.count_nonzero(indices == 0) == 1
    assert np.nanmax(abs(palette[indices] - ramp)) < error


@pytest.mark.parametrize("quarters", [4, 5, 6, 7])
def test_fast_grid_downsampling_gives_same_result_as_max_pooling(quarters):
    cells = np.random.default_rng(quarters).integers(200, size=(37, 50))
    assert (sampled(cells, quarters, np.maximum) == pooled(cells, quarters, np.maximum)).all()
