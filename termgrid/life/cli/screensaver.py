"""Building the `--screensaver` scene from the command-line options."""

from pathlib import Path

from termgrid.base import only_for
from termgrid.life.cli.start import chosen_rule, whole_soup_seed
from termgrid.life.rules.rule import LIFE, rule_folders
from termgrid.life.soups import DEFAULT_DENSITY
from termgrid.life.ui.screensaver import Screensaver
from termgrid.scene import Launch


def open_screensaver(launch: Launch) -> Screensaver:
    options = launch.options
    if not launch.animated:
        raise only_for("--screensaver", "a terminal or --record")
    rule = chosen_rule(launch, rule_folders(Path())) or LIFE
    density = DEFAULT_DENSITY if options.random is None else options.random
    seed = whole_soup_seed(launch)
    launch.notes.clear()  # a screensaver shows no text, and leaves none behind
    return Screensaver(rule, density, seed)
