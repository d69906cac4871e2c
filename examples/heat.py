"""Three flames wandering over a metal plate. Run it with `termgrid play heat --glyphs blocks`."""

import numpy as np

WIDTH, HEIGHT = 76, 38
fps = 20


def frames():
    plate = np.full((HEIGHT, WIDTH), 20.0)
    ys, xs = np.indices(plate.shape)
    for step in range(400):
        for flame in (1, 2, 3):
            x = WIDTH * (0.5 + 0.4 * np.sin(step * (0.02 + 0.011 * flame) + 2 * flame))
            y = HEIGHT * (0.5 + 0.35 * np.cos(step * (0.07 - 0.013 * flame) + flame))
            plate += (400 - plate) * 0.5 * np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / 9)
        around = np.pad(plate, 1, "edge")
        mean = (around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]) / 4
        plate += 0.8 * (mean - plate) - 0.025 * (plate - 20)
        yield plate, f"Degrees after {step / fps:.1f} s"
