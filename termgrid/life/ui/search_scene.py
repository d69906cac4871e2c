"""The screen for a search of random patterns: counts of the objects found, and a picture of one."""

from collections.abc import Callable, Iterator, Sequence

from termgrid.base import NO_BOX
from termgrid.base.arrays import Array
from termgrid.base.text import clipped
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.dots import Ink
from termgrid.graphics.grid import draw_grid
from termgrid.graphics.layout import REST, columns, inset, middle, rows
from termgrid.graphics.style import BOLD, FAINT, PLAIN, REVERSE, Style
from termgrid.graphics.widgets import draw_centered, draw_line, draw_list, draw_panel
from termgrid.life.analysis.census.apgcode import shape_of_apgcode
from termgrid.life.analysis.census.survey import AshObject
from termgrid.life.field import Field
from termgrid.life.field_choice import FieldOptions
from termgrid.life.formats.pattern import Pattern
from termgrid.life.formats.writer import rle_text
from termgrid.life.opening import Start, open_pattern
from termgrid.life.search.birth import birth_of
from termgrid.life.search.pool import SoupSearch
from termgrid.life.search.tally import Kind, Tally
from termgrid.life.search.worker import Plan
from termgrid.life.shapes.shape import Shape
from termgrid.scene import DIRECTIONS, Binding, Controls, Report, Scene

_MAX_TALLY_WIDTH = 44
_COMMONEST_SHOWN = 6
_MIN_PICTURE = 12  # cells a side, so that a small object is not drawn huge
_MAX_UNSETTLED = 50
_UNSETTLED = "not settled"
_RETURN_HINT = "q goes back to the search, which runs meanwhile"
_SOUP_INK = Ink(Style(Color.MAGENTA, Color.MAGENTA))
_INKS = {
    "xs": Ink(Style(Color.CYAN, Color.CYAN)),
    "xp": Ink(Style(Color.AMBER, Color.AMBER)),
    "xq": Ink(Style(Color.GREEN, Color.GREEN)),
}


# Opens a soup's scene, given any object to mark and the generation at which it forms.
SoupOpener = Callable[[Controls, Start, AshObject | None, int], Scene]


class SearchScene(Scene):
    """Shows a running search's tally beside a picture of the chosen object."""

    length = 0
    has_timeline = False

    def __init__(
        self,
        search: SoupSearch,
        open_soup: SoupOpener,
        result: Callable[[], Report],
    ) -> None:
        self._search = search
        self._open_soup = open_soup
        self._result = result
        self._chosen: str | None = None  # a row's apgcode, or None to follow the rarest
        self._has_ended = False

    def seek(self, frame: int) -> None:
        """Do nothing, as the picture depends only on the search."""

    def draw(self, canvas: Canvas) -> None:
        heading, body = rows(canvas, 1, REST)
        listing, picture = columns(body, min(canvas.width * 2 // 5, _MAX_TALLY_WIDTH), REST)
        with self._search.tally() as tally:
            self._draw_heading(inset(heading), tally)
            if kind := self._kind_shown(tally):
                _draw_tally(listing, tally, kind)
                _draw_find(inset(picture), tally, kind)
            else:
                draw_centered(middle(body, height=1), [("no soup has left an object", FAINT)])

    def status(self) -> Sequence[str]:
        return ["enter plays its soup", "y copies it", "q prints the tally", "? help"]

    def bindings(self) -> Sequence[Binding]:
        return [
            Binding(("enter",), "play a soup that makes it", self._play_soup, is_basic=True),
            Binding(("up", "down", "k", "j"), "commoner, rarer", self._choose, is_basic=True),
            Binding(("y",), "copy it as RLE", self._copy, is_basic=True),
            Binding(("0",), "follow the rarest again", self._follow_the_rarest),
        ]

    def awaited_descriptor(self) -> int | None:
        return None if self._has_ended else self._search.update_descriptor

    def on_readable(self, controls: Controls) -> None:
        self._search.wait_for_update()
        self._has_ended = self._search.is_over
        if self._search.failure:
            controls.say(self._search.failure)

    def wind_up(self) -> Report:
        return self._result()

    def _draw_heading(self, canvas: Canvas, tally: Tally) -> None:
        plan = tally.plan
        done = f"{tally.soups:,} of {plan.soups:,} {plan.symmetry} soups"
        pace = "done" if self._has_ended else f"{self._search.soups_a_second:,.0f} a second"
        unsettled = f", {len(tally.unsettled):,} not settled" if tally.unsettled else ""
        progress = [(done, BOLD), (f", {pace}{unsettled}", PLAIN)]
        draw_line(canvas, progress, [(plan.rule.title, FAINT)])

    def _kind_shown(self, tally: Tally) -> Kind | None:
        chosen = [kind for kind in _rows_of(tally) if kind.apgcode == self._chosen]
        return next(iter(chosen or tally.rarest_last()[-1:] or _rows_of(tally)), None)

    def _choose(self, _controls: Controls, key: str) -> None:
        """Move up or down the tally, to the next commoner or rarer object."""
        with self._search.tally() as tally:
            if kind := self._kind_shown(tally):
                ranking = _rows_of(tally)
                rank = ranking.index(kind) + DIRECTIONS[key][1]
                self._chosen = ranking[min(max(rank, 0), len(ranking) - 1)].apgcode

    def _follow_the_rarest(self, _controls: Controls, _key: str) -> None:
        self._chosen = None

    def _copy(self, controls: Controls, _key: str) -> None:
        with self._search.tally() as tally:
            if kind := self._kind_shown(tally):
                controls.copy(rle_text(_shape_of(kind, tally.plan), tally.plan.rule))
                controls.say(f"copied {'it' if _encodes_cells(kind) else 'its soup'} as RLE")

    def _play_soup(self, controls: Controls, _key: str) -> None:
        with self._search.tally() as tally:
            if not (kind := self._kind_shown(tally)):
                return
            soup = tally.plan.soup(kind.numbers[0])
            has_settled = kind.numbers[0] not in tally.unsettled
        pattern = Pattern(soup.shape(), name=soup.name)
        start = open_pattern(pattern, tally.plan.rule, FieldOptions(Field.infinite()))
        if has_settled:
            controls.work("finding it in the soup", self._visiting(controls, start, kind.apgcode))
        else:
            controls.visit(self._open_soup(controls, start, None, 0), _RETURN_HINT)

    def _visiting(self, controls: Controls, start: Start, apgcode: str) -> Iterator[float]:
        """Open the random pattern `start`, to show the object `apgcode` forming in it.

        Yield progress while searching for the generation at which it forms.
        """
        generation, found = yield from birth_of(apgcode, start.world)
        scene = self._open_soup(controls, start, found, generation)
        controls.visit(scene, f"0 shows the whole soup; {_RETURN_HINT}")


def _rows_of(tally: Tally) -> list[Kind]:
    """Return the rows of the results list: each type of object found, the commonest first.

    After them come the first few random patterns (soups) that did not settle.
    """
    seeds = {tally.plan.seed(number): number for number in tally.unsettled[:_MAX_UNSETTLED]}
    soups = [Kind(f"soup {seed}", _UNSETTLED, 1, [number]) for seed, number in seeds.items()]
    return [*tally.rarest_last(), *soups]


def _encodes_cells(kind: Kind) -> bool:
    return kind.apgcode[:2] in _INKS


def _shape_of(kind: Kind, plan: Plan) -> Shape:
    """Return the cells to draw for a found object, decoded from its identifier (apgcode).

    If that does not encode the cells, return the random starting pattern that produced it.
    """
    if _encodes_cells(kind):
        return shape_of_apgcode(kind.apgcode)
    return plan.soup(kind.numbers[0]).shape()


def _draw_tally(canvas: Canvas, tally: Tally, chosen: Kind) -> None:
    """Draw the list of objects found, with their counts, and highlight `chosen`.

    The commonest stay at the top, and the rest scroll beneath them.
    """
    ranking = _rows_of(tally)
    inside = inset(draw_panel(canvas, "tally", footer=f"{len(tally.kinds):,} kinds"))
    shown = min(_COMMONEST_SHOWN, inside.height // 2)

    def draw_row(row: Canvas, kind: Kind) -> None:
        count = f"{kind.count:,}"
        name = clipped(kind.name or kind.apgcode, row.width - len(count) - 1)
        style = REVERSE if kind == chosen else PLAIN
        row.fill(" ", style)
        draw_line(row, [(name, style)], [(count, style)])

    most_common, _, others = rows(inside, shown, 1, REST)
    draw_list(most_common, ranking[:shown], 0, draw_row)
    draw_list(others, ranking[shown:], ranking.index(chosen) - shown, draw_row)


def _draw_find(canvas: Canvas, tally: Tally, kind: Kind) -> None:
    title, picture, code, rarity, seed = rows(canvas, 1, REST, 1, 1, 1)
    draw_centered(title, [(clipped(_title_of(kind), canvas.width), BOLD)])
    ink = _INKS.get(kind.apgcode[:2], _SOUP_INK)
    draw_grid(picture, _cells_of(_shape_of(kind, tally.plan)), [ink])
    draw_centered(code, [(clipped(kind.apgcode, canvas.width), FAINT)])
    draw_centered(rarity, [(f"{kind.count:,} in {tally.soups:,} soups", PLAIN)])
    options = f"--symmetry {tally.plan.symmetry} --seed {tally.plan.seed(kind.numbers[0])}"
    draw_centered(seed, [(options, FAINT)])


def _title_of(kind: Kind) -> str:
    """Return the object's name, if it has one, and the type that its apgcode indicates."""
    if not kind.apgcode.startswith(("x", "ov_")):
        return f"{kind.name}: its soup"
    prefix = kind.apgcode.removeprefix("ov_").removeprefix("x").partition("_")[0]
    letter = prefix[0]
    number = prefix[1:]
    what = {
        "s": f"still life of {number} cells",
        "p": f"oscillator of period {number}",
        "q": f"spaceship of period {number}",
    }[letter]
    return f"{kind.name}: {what}" if kind.name else what


def _cells_of(shape: Shape) -> Array:
    box = shape.bounds() or NO_BOX
    margin = max((_MIN_PICTURE - max(box.size)) // 2, 1)
    return shape.window(box.grown(margin))
