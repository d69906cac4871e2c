import random

from termgrid import Canvas
from termgrid.graphics.layout import REST, columns, inset, middle, rows
from termgrid.graphics.style import PLAIN
from termgrid.graphics.widgets import draw_line, draw_list, draw_panel
from tests.support import picture


def test_flexible_columns_share_space_left_by_fixed_ones():
    canvas = Canvas(13, 3)
    parts = columns(rows(canvas, 1, REST)[1], REST, 2, REST, gap=1)
    for part, char in zip(parts, "abc", strict=True):
        part.fill(char)
    assert canvas.lines() == ["", "aaaa bb ccccc", "aaaa bb ccccc"]
    assert parts[2].box == (8, 1, 5, 2)


def test_rows_partition_canvas_without_gaps_or_overlap():
    rng = random.Random(1)
    for _ in range(200):
        sizes = [rng.choice([0, 1, 5, REST]) for _ in range(rng.randrange(4))] + [REST]
        canvas = Canvas(1, rng.randrange(20))
        for part in rows(canvas, *rng.sample(sizes, len(sizes))):
            part.styles[:] += 1
        assert (canvas.styles == 1).all()


def test_panel_with_list_and_status_line_matches_snapshot():
    canvas = Canvas(26, 7)
    inside = draw_panel(middle(canvas, width=24), "漢字", "a note", "the foot")
    listing, last = rows(inset(inside), REST, 1)
    draw_list(listing, range(100), 50, lambda row, number: row.text(0, 0, str(number)))
    draw_line(last, [("one", PLAIN)], [("two", PLAIN)])
    assert [line[1:] for line in canvas.lines()] == picture("""
        +- 漢字 ------ a note -+
        | 48                   |
        | 49                   |
        | 50                   |
        | 51                   |
        | one              two |
        +------ the foot ------+
    """)
