"""Telling the format from the content: names such as .lif say nothing."""

from termgrid.inputs.decoding import decode
from termgrid.life.field import USUAL_FIELD, Field
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.typed import read_typed


def read_pattern(content: str | bytes, field: Field = USUAL_FIELD) -> Pattern:
    """Read any format. `field` is the one that a typed grid is taken to be drawn for."""
    text = decode(content)
    return read_typed(text, field if field.is_finite else USUAL_FIELD)
