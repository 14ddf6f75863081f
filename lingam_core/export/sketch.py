"""A check's picture as SVG paths, for a report that may run no script."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lingam_core.analysis.checks.result import Check

WIDTH, HEIGHT = 300, 170


class Sketch(NamedTuple):
    """Each path has the class that the report's style sheet draws it by."""

    paths: list[tuple[str, str]]
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    name: str = ""  # of the variable, for a histogram


def sketches(check: Check) -> list[Sketch]:
    """One for each error's histogram, or a single one for any other check."""
    points, guide = check.picture.points, check.picture.guide
    if points.empty:
        return []
    if check.code == "gaussian":
        return [
            _sketch(
                ("bars flagged" if bars.near_gaussian.iloc[0] else "bars", _skyline(bars)),
                ("guide", guide),
                name=str(name),
            )
            for name, bars in points.groupby("variable", sort=False)
        ]
    if "sd" in guide:
        sd = guide.sd.fillna(0)
        band = pd.concat([guide.assign(y=guide.y + sd), guide.assign(y=guide.y - sd)[::-1]])
        return [_sketch(("cloud", points), ("band", band), ("line", guide))]
    return [_sketch(("guide", guide), ("line" if check.code == "rows" else "dots", points))]


def _skyline(bars: pd.DataFrame) -> pd.DataFrame:
    half = (bars.x.iloc[1] - bars.x.iloc[0]) / 2
    sides = np.append(bars.x - half, bars.x.iloc[-1] + half)
    return pd.DataFrame({"x": sides.repeat(2), "y": np.pad(np.repeat(bars.y, 2), 1)})


def _sketch(*layers: tuple[str, pd.DataFrame], name: str = "") -> Sketch:
    every = pd.concat(layer for _, layer in layers)
    x_range, y_range = ((every[axis].min(), every[axis].max()) for axis in "xy")
    paths = []
    for kind, layer in layers:
        across = np.interp(layer.x, x_range, (4, WIDTH - 4))
        down = np.interp(layer.y, y_range, (HEIGHT - 4, 4))
        places = [f"{x:.1f} {y:.1f}" for x, y in zip(across, down, strict=True)]
        # A stroke of no length, with round ends, is a dot.
        is_dots = kind in ("cloud", "dots")
        paths.append((kind, f"M{'h0M'.join(places)}h0" if is_dots else f"M{' '.join(places)}"))
    return Sketch(paths, x_range, y_range, name)
