"""Life and other rules on the plane, beside the best of bgolly's algorithms.

usage: python -m benchmarks.plane [FILE:POWER ...]

It runs each file for 2**POWER generations: any that are named, and then two sets from Golly's
collection. The core was tuned on the first set. The second was picked afterwards.
"""

import statistics
import sys
from pathlib import Path

from benchmarks.golly import race
from benchmarks.measure import report

GOLLYS = Path("/usr/share/golly/Patterns")
TUNED = {
    "Life/Methuselahs/ark1.rle": 20,
    "Life/Methuselahs/lidka-predecessor.rle": 15,
    "WireWorld/primes.mc": 15,
    "Loops/Evoloop.rle": 13,
    "Loops/Langtons-Loops.rle": 14,
    "Self-Rep/Devore/Devore-rep.rle": 18,
    "Self-Rep/Codd/golly-constructor.rle.gz": 22,
    "Turmites/ComputerArt.rle": 18,
    "Generations/Delta.rle": 12,
    "Other-Rules/HPP-demo.rle": 8,
    "Non-Totalistic/horiship-guns.rle": 18,
    "Non-Totalistic/pondpuffer-spaceship.rle": 14,
    "Non-Totalistic/limited-spacefiller.rle": 15,
    "Non-Totalistic/Sierpinski-builder.rle": 20,
    "Life-Like/spiral-growth.rle": 18,
}
# Drawn at random, each with the least even power for which bgolly takes over 0.1 s.
UNTUNED = {
    "Margolus/TMGas.rle": 14,
    "Life/Guns/Cordership-gun-p784.rle": 12,
    "Life/Signal-Circuitry/reflectors2.rle": 16,
    "Life/Oscillators/phase-shift.rle": 20,
    "Self-Rep/Codd/Goucher-replicator.mc.gz": 16,
    "Patersons-Worms/worm-1040512.rle": 20,
    "Life/Puffers/puffer-train.rle": 14,
    "HashLife/catacryst.mc": 12,
    "Other-Rules/life-on-the-slope.rle": 10,
    "Life/Miscellaneous/fermat-primes.rle": 16,
}


def race_all(title: str, powers: dict[Path, int]) -> None:
    ratios = [race(path, 2**power) for path, power in powers.items()]
    mean = statistics.geometric_mean(ratios)
    report(title, f"geometric mean {mean:.2f} times as fast; the slowest {min(ratios):.2f}")


def main() -> None:
    named = (argument.rpartition(":") for argument in sys.argv[1:])
    powers = {Path(name): int(power) for name, _, power in named}
    race_all("tuned", powers | {GOLLYS / name: power for name, power in TUNED.items()})
    race_all("untuned", {GOLLYS / name: power for name, power in UNTUNED.items()})


if __name__ == "__main__":
    main()
