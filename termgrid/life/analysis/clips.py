"""Choosing the generations and the view of an animation, so that it loops without a jump."""

from math import gcd
from typing import NamedTuple

import numpy as np

from termgrid.base import NO_BOX, Box, Cell, InputError, Work
from termgrid.life.analysis.escaping_ships import box_without_escaping_ships
from termgrid.life.analysis.fate import search_fate
from termgrid.life.analysis.fate.changes import digest
from termgrid.life.analysis.fate.verdict import Fate
from termgrid.life.engines.world import World
from termgrid.life.run import Run

MAX_FRAMES = 2000
DEFAULT_FRAMES = 120  # whole periods of the commonest guns
_REACH = 24  # cells beyond a gun's or puffer's initial bounding box to search for its engine
_MARGIN = 8  # cells around an engine, to show some of its output
_STEADY_STATE_AGE = 2**12  # generations by which an engine has usually become periodic
_JUMPS = "so the GIF jumps as it loops"


class Subject(NamedTuple):
    """The input for an animation: the `world` to start from, and its frame number, `frame`.

    `first` is the same pattern `age` generations earlier. `step` is the generations per picture.
    """

    world: World
    frame: int
    first: World
    age: int = 0
    step: int = 1
    # whether the request is from the command line, so notes may name options
    has_options: bool = False


class Selection(NamedTuple):
    """Selected part of a world, to be animated instead of the whole."""

    box: Box
    alone: World  # its cells by themselves, on the plane


class Glide(NamedTuple):
    """Steady motion of the view: `shift` cells every `period` generations."""

    shift: Cell = (0, 0)
    period: int = 1

    def after(self, generations: int, scale: int = 1) -> Cell:
        """Return the view's offset after `generations`, in whole pixels at `scale` per cell."""
        x, y = ((part * generations * scale + self.period // 2) for part in self.shift)
        return x // self.period, y // self.period


class Clip(NamedTuple):
    """The plan of an animation: its starting world, the generations to draw, and the view.

    `world` has frame number `frame`. One picture is drawn for each number in `ages`, showing the
    world that many generations later.
    """

    world: World
    frame: int
    ages: range
    glide: Glide = Glide()
    view: Box | None = None  # in the first frame; None fits the view to all the cells
    note: str = ""  # tells the user whether the clip loops
    loops: bool = False


def clip_of(subject: Subject, count: int | None = None) -> Work[Clip]:
    """Return the frames to animate: `count` of them, or by default one seamless loop.

    If the subject is not found to repeat, the default is `DEFAULT_FRAMES`, and the clip's note says
    why the loop is not seamless.
    """
    world = subject.world
    frame = subject.frame
    fate = yield from search_fate(world, frame)
    is_periodic = fate.kind in ("still life", "oscillator", "spaceship")
    if is_periodic and fate.from_generation == frame:
        return _looping(Clip(world, frame, range(0), _glide_of(fate)), subject.step, count)
    if engine := (yield from _clip_of_engine(subject, fate)):
        return _looping(engine, subject.step, count)
    repeats_from = fate.from_generation if is_periodic else None
    note = f"{_why_it_jumps(subject, repeats_from)}, {_JUMPS}"
    if subject.has_options and not count:
        note += f"; --frames sets its length, which is otherwise {DEFAULT_FRAMES}"
    ages = range(0, (count or DEFAULT_FRAMES) * subject.step, subject.step)
    return Clip(world, frame, ages, note=note)


def _why_it_jumps(subject: Subject, repeats_from: int | None) -> str:
    if repeats_from is None:
        return "it was not found to repeat as a whole"
    if subject.has_options:
        return f"it repeats only from --at {repeats_from}"
    return f"it repeats only after {repeats_from - subject.frame:,} more generations"


def clip_of_selection(subject: Subject, selection: Selection) -> Work[Clip]:
    """Return an animation clip of the selected box, looping if possible.

    If the box does not repeat but its cells loop when run alone, the clip shows them alone.
    """
    world = subject.world
    frame = subject.frame
    step = subject.step
    box, alone = selection
    if period := (yield from _period_within(world, box)):
        return _looping(Clip(world, frame, range(0), Glide(period=period), box), step, None)
    clip = yield from clip_of(Subject(alone, frame, alone, step=step))
    if clip.loops:
        return clip._replace(note=f"the selection alone has {clip.note}")
    note = f"the selection was not found to repeat, {_JUMPS}"
    return Clip(world, frame, range(0, DEFAULT_FRAMES * step, step), view=box, note=note)


def _glide_of(fate: Fate) -> Glide:
    return Glide(fate.shift or (0, 0), fate.period or 1)


def _looping(clip: Clip, step: int, wanted: int | None) -> Clip:
    """Return a periodic clip with its frames chosen, and a note on whether it loops.

    The frames are `step` generations apart. There are `wanted` of them, or else enough for one
    loop. More than `MAX_FRAMES` is an `InputError`.
    """
    period = clip.glide.period
    needed = period // gcd(period, step)
    count = wanted or needed
    if count > MAX_FRAMES:
        cause = f"its period of {period:,} is over the limit of {MAX_FRAMES:,} frames"
        raise InputError(f"{cause}; take a longer step, or record a part with --frames")
    loops = count % needed == 0
    if needed == 1 and period > 1:
        ending = f"is still, at a step of {step:,}"
    elif not loops:
        ending = f"jumps unless --frames is a multiple of {needed}"
    else:
        ending = "loops seamlessly"
    note = f"period {period}{clip.note}, so the GIF {ending}"
    return clip._replace(ages=range(0, count * step, step), note=note, loops=loops)


def _clip_of_engine(subject: Subject, fate: Fate) -> Work[Clip | None]:
    """Plan an animation of the periodic part of a gun or puffer, which emits the ships or debris.

    Return None for any other pattern, or if that part does not reach a steady state.
    """
    if not subject.world.field.is_plane:
        return None
    if subject.age:  # classify the first world, since a long trail would hide the pattern's kind
        fate = yield from search_fate(subject.first, subject.frame - subject.age)
    if fate.kind not in ("gun", "puffer"):
        return None
    clip = yield from _clip_once_steady(subject, _glide_of(fate))
    return clip._replace(note=" around its engine") if clip else None


def _clip_once_steady(subject: Subject, glide: Glide) -> Work[Clip | None]:
    """Return a clip that starts once a gun or puffer has reached its steady state, or None.

    It is steady when the cells in view match those of a much later generation.
    """
    run = Run(subject.world)
    old_age = glide.period << (_STEADY_STATE_AGE // glide.period).bit_length()
    old = yield from run.go(old_age)
    home = _box_of_machine(subject.first).moved(*glide.after(subject.age + old_age))
    old_view = _view_of_engine(old, home, glide.shift)
    steady = old.window(old_view)
    age = 0
    while age < old_age:
        start = yield from run.go(age)
        view = old_view.moved(*glide.after(age - old_age))
        end = yield from run.go(age + glide.period)
        windows = start.window(view), end.window(view.moved(*glide.shift))
        if all(np.array_equal(window, steady) for window in windows):
            return Clip(start, subject.frame + age, range(0), glide, view)
        age = 2 * age or glide.period
    return None


def _box_of_machine(world: World) -> Box:
    """Return the bounding box, excluding escaping ships that are already far away."""
    near = (box_without_escaping_ships(world) or NO_BOX).grown(_REACH)
    return near.overlap(world.bounds() or NO_BOX) or NO_BOX


def _view_of_engine(old: World, home: Box, shift: Cell) -> Box:
    """Return the box in which to show a gun's or puffer's engine in the late generation `old`.

    `home` is where the pattern's first cells would be by now, and is included if it is near. The
    engine is elsewhere if it took a while to form. A puffer's is then found at its front.
    """
    whole = box_without_escaping_ships(old) or NO_BOX
    reach = home.grown(_REACH)
    # Along each axis on which the pattern moves, line `reach` up with the pattern's front.
    x = {1: whole.right - reach.right, -1: whole.left - reach.left}.get(np.sign(shift[0]), 0)
    y = {1: whole.bottom - reach.bottom, -1: whole.top - reach.top}.get(np.sign(shift[1]), 0)
    engine = reach.moved(x, y).overlap(whole) or home
    return (engine.union(home) if reach.overlap(engine) else engine).grown(_MARGIN)


def _period_within(world: World, box: Box) -> Work[int | None]:
    """Return the shortest period with which the cells in `box` repeat at least twice, or None."""
    run = Run(world)
    seen: list[bytes] = []
    last_alive = 0
    for age in range(2 * MAX_FRAMES):
        cells = (yield from run.go(age)).window(box)
        seen.append(digest(cells))
        if cells.any():
            last_alive = age
        if age - last_alive > DEFAULT_FRAMES:  # a ship has left, though it may return on a torus
            break
        if age >= 2 * DEFAULT_FRAMES and age % DEFAULT_FRAMES == 0:
            periods = (n for n in range(1, age // 2 + 1) if seen[n] == seen[0])
            if period := next((n for n in periods if seen[n:] == seen[:-n]), None):
                return period
        yield age / (2 * MAX_FRAMES)
    return None
