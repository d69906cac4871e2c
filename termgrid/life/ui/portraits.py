"""`--cell-size`: which generations go into a GIF of just the cells, and in which colours."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from termgrid.cli.arguments import whole_option
from termgrid.errors import InputError, only_for
from termgrid.files.launch import Launch
from termgrid.files.progress import finish
from termgrid.graphics.pixels import Animation, Pixels
from termgrid.life.engines.world import World
from termgrid.life.fate import search_fate
from termgrid.life.portrait import Glide, framing, generations, picture
from termgrid.life.ui.inks import inks_of

MAX_FRAMES = 2000
USUAL_FRAMES = 120  # whole periods of the commonest guns
_LARGEST_CELL = 100
_PAPER, _GRID = (16, 20, 24), (36, 42, 50)


def add_portrait_option(parser: ArgumentParser) -> None:
    size, about = whole_option(1, _LARGEST_CELL), "record just the cells, as a GIF that loops"
    parser.add_argument("--cell-size", type=size, metavar="PIXELS", help=about)


def refuse_bad_portrait(options: Namespace) -> None:
    if not options.cell_size:
        return
    if not (options.record and options.record.suffix.lower() == ".gif"):
        raise only_for("--cell-size", "--record with a .gif")
    if options.picture_size or options.records_moments:
        raise InputError("--cell-size frames the cells by itself; leave out --size and --glide")
    if (options.frames or 0) > MAX_FRAMES:
        raise InputError(f"--cell-size records up to {MAX_FRAMES:,} frames; lower --frames")


def portrait(world: World, frame: int, launch: Launch) -> Animation:
    """From `world`, which stands at `frame`."""
    scale = launch.options.cell_size
    finish(framing(world, 1, Glide(), scale))  # what is too large already needs no search
    count, glide, note = _plan(world, frame, launch.options.frames)
    view = finish(framing(world, count, glide, scale), "framing")
    launch.notes.append(note)

    def pictures(frames: range) -> Iterator[Pixels]:
        for step, later in generations(world, range(0, count, frames.step)):
            yield picture(later, view, glide.after(step, scale), scale)

    inks = inks_of(world.rule, is_solid=False)[: world.rule.states - 1]
    colors = [ink.style.color for ink in inks if isinstance(ink.style.color, tuple)]
    return Animation([_PAPER, *colors, _GRID][:256], range(frame, frame + count), pictures)


def _plan(world: World, frame: int, wanted: int | None) -> tuple[int, Glide, str]:
    """How many frames, how the view moves, and a note on whether they loop."""
    fate = finish(search_fate(world, frame), "finding the period")
    period = fate.period if fate.kind in ("still life", "oscillator", "spaceship") else None
    if not period or fate.from_generation != frame:
        cause = "it was not found to repeat as a whole"
        if period:
            cause = f"it repeats only from --at {fate.from_generation}"
        length = "" if wanted else f"; --frames sets its length, which is otherwise {USUAL_FRAMES}"
        return wanted or USUAL_FRAMES, Glide(), f"{cause}, so the GIF jumps as it loops{length}"
    count = wanted or period
    if count > MAX_FRAMES:
        cause = f"its period of {period:,} is over the limit of {MAX_FRAMES:,} frames"
        raise InputError(f"{cause}; give --frames to record a part")
    ending = "jumps unless --frames is a multiple of that" if count % period else "loops seamlessly"
    return count, Glide(fate.shift or (0, 0), period), f"period {period}, so the GIF {ending}"
