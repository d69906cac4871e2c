import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.life.test_census import GUN

GLIDER = "bo$2bo$3o!"
LOOPS = {
    "glider on the plane": (GLIDER, 4, ["--field", "infinite"]),
    "glider going up and left": ("3o$o$bo!", 4, ["--field", "infinite", "--at", "1e15"]),
    "glider across the seam": (GLIDER, 4, ["--field", "20x20", "--at", 38]),
    "lightweight spaceship": ("bo2bo$o$o3bo$4o!", 4, []),
    "glider on a tube": (GLIDER, 4, ["--rule", "B3/S23:T20,0"]),
    "blinker": ("3o!", 2, ["--field", "3x3", "--no-wrap"]),
    "three states": ("2A$2B!", 1, ["--rule", "BriansBrain", "--field", "infinite"]),
}


@pytest.fixture
def record(run, file, tmp_path):
    def record(cells, *options):
        source, path = file(f"x = 0, y = 0\n{cells}\n"), tmp_path / "out.gif"
        result = run("life", source, "--record", path, "--cell-size", 7, *options)
        assert result.code == 0, result
        with Image.open(path) as gif:
            frames = [
                (np.array(f.convert("RGB")), f.info["duration"])
                for f in ImageSequence.Iterator(gif)
            ]
        return [pixels for pixels, _ in frames], sum(time for _, time in frames), result.err

    return record


@pytest.mark.parametrize("name", LOOPS)
def test_gif_of_periodic_pattern_loops_seamlessly(record, name):
    cells, period, options = LOOPS[name]
    loop, _, note = record(cells, *options)
    longer, _, _ = record(cells, *options, "--frames", period + 1)
    assert len(loop) == period and "seamlessly" in note
    assert np.array_equal(longer, [*loop, loop[0]])
    assert max(loop[0].shape) <= 10 * 7 and loop[0].max() > 200


GROWERS = {
    "gun": (GUN, 30, []),
    "gun, three at a time": (GUN, 10, ["--step", 3]),
    "gun long after its start": (GUN, 30, ["--at", 30_001, "--field", "infinite"]),
    "puffer": ("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!", 140, []),
}


@pytest.mark.parametrize("name", GROWERS)
def test_gif_of_gun_or_puffer_loops_cropped_to_engine(record, name):
    cells, count, options = GROWERS[name]
    loop, _, note = record(cells, *options)
    longer, _, _ = record(cells, *options, "--frames", count + 1)
    assert len(loop) == count and "around its engine" in note and "seam has" not in note
    assert np.array_equal(longer, [*loop, loop[0]]) and max(loop[0].shape) < 100 * 7
    assert min((pixels[..., 2] > 200).sum() for pixels in loop) >= 36 * 6 * 6


def test_step_equal_to_period_gives_still_gif_with_note(record):
    pictures, _, note = record("3o!", "--step", 2)
    assert len(pictures) == 1 and "is still, at a step of 2" in note


def test_gif_keeps_all_glider_cells_across_torus_edge(record):
    for at in range(30, 46, 3):
        pictures, _, _ = record(GLIDER, "--field", "20x20", "--at", at)
        assert [(pixels[..., 2] > 200).sum() for pixels in pictures] == [5 * 6 * 6] * 4


@pytest.mark.parametrize(("fps", "count", "milliseconds"), [(5, 4, 800), (100, 2, 40)])
def test_gif_duration_matches_fps(record, fps, count, milliseconds):
    pictures, time, _ = record(GLIDER, "--fps", fps)
    assert (len(pictures), time) == (count, milliseconds)


def test_gif_of_not_yet_periodic_pattern_suggests_at_option(record):
    pictures, _, note = record("2o$o!")
    assert len(pictures) == 120 and "only from --at 1," in note


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--record", "a.cast"], "--record with a .gif"),
        ([], "--record with a .gif"),
        (["--record", "a.gif", "--size", "9x9"], "leave out --size"),
        (["--record", "a.gif", "--frames", 2001], "2,000 frames"),
        (["--record", "a.gif", "--cell-size", 100], "4096 pixels a side"),
    ],
)
def test_invalid_cell_size_options_write_no_file(run, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in run("life", "oscillators", "--cell-size", 4, *options).refusal
    assert not list(tmp_path.iterdir())
