"""`--search`: running many random patterns (soups), and reporting the objects that they leave."""

from functools import partial
from pathlib import Path

from termgrid.base import finish
from termgrid.life.analysis.census.survey import check_countable
from termgrid.life.cli.start import chosen_rule, small_soup_seed
from termgrid.life.field import Field
from termgrid.life.rules.rule import LIFE, rule_folders
from termgrid.life.search.pool import SoupSearch, usable_cores
from termgrid.life.search.worker import Plan
from termgrid.life.ui.search_scene import SearchScene, SoupOpener
from termgrid.scene import Launch, Report, Scene

_WORKER_FAILED = 70  # the exit code, as for a crash
_NOT_CATAGOLUES = "C1 soups with a number for seed are not Catagolue's; put a letter in --seed"


def search(launch: Launch, open_soup: SoupOpener) -> Scene | Report:
    """Start the search, and return a scene that shows it, or else wait for its report."""
    running = SoupSearch(_plan(launch), launch.options.jobs or usable_cores())
    result = partial(_result, running, launch)
    launch.result_so_far = result
    if launch.animated:
        return SearchScene(running, open_soup, result)
    finish(running.waiting(), "searching")
    return result()


def _plan(launch: Launch) -> Plan:
    options = launch.options
    rule = chosen_rule(launch, rule_folders(Path())) or LIFE
    check_countable(rule, Field.infinite())
    plan = Plan(options.search, options.symmetry or "C1", small_soup_seed(launch), rule)
    if not plan.soup(plan.soups - 1).is_catagolues:
        launch.notes.append(_NOT_CATAGOLUES)
    return plan


def _result(running: SoupSearch, launch: Launch) -> Report:
    """Stop the search if it is still going, and return its tally."""
    running.stop()
    if running.failure:
        launch.notes += running.traceback.splitlines()
        launch.notes.append(f"{running.failure}, so some soups are missing")
    with running.tally() as tally:
        data = {"rule": str(tally.plan.rule), "search": tally.data()}
        return Report(list(tally.lines()), data, exit_code=_WORKER_FAILED if running.failure else 0)
