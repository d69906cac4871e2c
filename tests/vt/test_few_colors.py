"""A program's colours, on a terminal that has fewer."""

import numpy as np
import pytest

from termgrid.graphics.color import INDEXED, TRUE
from termgrid.graphics.style import BACKGROUND_SHIFT, FAINT_BIT, REVERSE_BIT
from termgrid.terminal.pens import pens_for

DARK_GREYS = [INDEXED | 8, INDEXED | 238, INDEXED | 242, TRUE | 0x505050]


@pytest.mark.parametrize("grey", DARK_GREYS)
def test_dark_grey_text_becomes_faint_in_8_colours(grey):
    assert pens_for(np.array([grey]), 8).tolist() == [FAINT_BIT]


@pytest.mark.parametrize("grey", DARK_GREYS)
def test_dark_grey_background_becomes_reverse_video_in_8_colours(grey):
    assert pens_for(np.array([grey << BACKGROUND_SHIFT]), 8).tolist() == [REVERSE_BIT]


def test_explicit_black_is_preserved_in_8_colours():
    styles = [INDEXED, INDEXED << BACKGROUND_SHIFT]
    assert pens_for(np.array(styles), 8).tolist() == styles
