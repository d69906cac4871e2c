"""Random roads, with cars, buses and lorries spaced to suit each lane."""

import random

from termgrid.frogger.road import COLUMNS, EAST, LANES, Road

MIN_FRAMES = LANES[1].frames_to_clear(1)

# Drawn facing east. One-cell vehicles are motorbikes.
_VEHICLES = ("o", "8", "o>", "[=>", "(o)", "[o=>", "(oo>", "[o-o>", "[##|>", "[oooo)", "[###]=>")
_MIRROR = str.maketrans("[]()<>", "][)(><")
_GAPS = {"express": (3, 12), "free-flowing": (2, 8), "gridlock": (1, 4)}
_MAX_CROWDING = 0.8


def generate_traffic(frames: int, seed: int) -> Road:
    """Return a random road that lasts exactly `frames`, which is at least `MIN_FRAMES`."""
    rng = random.Random(seed)
    lines = []
    crowding = _MAX_CROWDING * rng.random()  # traffic density varies with the seed
    for lane in LANES.values():
        length = frames * lane.pace // 2 - COLUMNS  # its tail must cross the whole road in time
        line = _queue(length, _GAPS[lane.name], crowding, rng)
        lines.append(line if lane.direction == EAST else line[::-1].translate(_MIRROR))
    return Road(lines)


def _queue(length: int, gaps: tuple[int, int], crowding: float, rng: random.Random) -> str:
    """Return `length` cells of eastbound vehicles. `crowding` is the chance of leaving no gap."""
    pieces = []
    room = length
    while room > 0:
        vehicle = rng.choice([fitting for fitting in _VEHICLES if len(fitting) <= room])
        room -= len(vehicle)
        widest_gap = max(room - 1, 0)  # the line must end in a vehicle
        gap = 0 if rng.random() < crowding else min(rng.randint(*gaps), widest_gap)
        pieces += [vehicle, " " * gap]
        room -= gap
    return "".join(pieces)
