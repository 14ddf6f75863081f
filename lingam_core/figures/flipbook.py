"""Small plots with one frame for each stop of a slider, for the browser to flip through."""

from base64 import b64encode
from typing import Any

import numpy as np

from lingam_core.demonstrations.direction import GAUSSIAN_STOP, BothWays, OneWay
from lingam_core.demonstrations.rotation import ANGLES, Turning
from lingam_core.figures import theme
from lingam_core.stats.arrays import FloatArray

Layer = dict[str, str]
Book = dict[str, Any]


def _layer(kind: str, colour: str, x: FloatArray, y: FloatArray, reach: float = 1) -> Layer:
    """Points within ±reach as byte pairs: a plot is about 256 pixels wide. Others are left out."""
    points = np.column_stack([x, -y]) / reach
    points = points[(np.abs(points) <= 1).all(axis=1)] if kind == "dots" else points.clip(-1, 1)
    packed = np.round((points + 1) * 127.5).astype(np.uint8)
    return {"kind": kind, "colour": colour, "points": b64encode(packed.tobytes()).decode()}


def direction_book(results: list[BothWays]) -> Book:
    reach = 3.8

    def residuals(fit: OneWay) -> dict[str, Any]:
        colour = theme.BLUE if fit.independent else theme.ORANGE
        centres, spread = fit.spread()
        layers = [_layer("dots", colour, fit.predictor, fit.residual, reach)]
        layers += [
            _layer("line", "currentColor", centres, side * spread, reach) for side in (1, -1)
        ]
        return {
            "layers": layers,
            "note": "an even band" if fit.independent else "its width changes",
        }

    return {
        "label": "Noise",
        "ticks": {0: "uniform", GAUSSIAN_STOP: "Gaussian", len(results) - 1: "heavy-tailed"},
        "plots": [
            {"title": "The data", "x": "x", "y": "y"},
            {"title": "Predict y from x", "x": "x", "y": "residual of y"},
            {"title": "Predict x from y", "x": "y", "y": "residual of x"},
        ],
        "frames": [
            {
                "value": result.noise,
                "finding": result.finding,
                "plots": [
                    {"layers": [_layer("dots", theme.GREY, result.x, result.y, reach)], "note": ""},
                    residuals(result.forward),
                    residuals(result.backward),
                ],
            }
            for result in results
        ],
    }


def rotation_book(turning: Turning) -> Book:
    reach, bins = 2.8, np.linspace(-2.8, 2.8, 22)
    middles = (bins[1:] + bins[:-1]) / 2
    bell = np.exp(-(middles**2) / 2) / np.sqrt(2 * np.pi)
    along, height = 1.9 * (ANGLES / ANGLES[-1] - 0.5), 1.8 * turning.contrast - 0.95

    def density(kind: str, colour: str, x: FloatArray, y: FloatArray) -> Layer:
        return _layer(kind, colour, x / reach, 4 * y - 1)

    def plots(angle: int) -> list[dict[str, Any]]:
        cloud, at = turning.clouds[angle], slice(angle, angle + 1)
        shares = np.histogram(cloud[0], bins, density=True)[0]
        bars = density("area", theme.BLUE, np.repeat(bins, 2), np.r_[0, np.repeat(shares, 2), 0])
        curve = _layer("line", theme.GREY, along, height)
        return [
            {"layers": [_layer("dots", theme.BLUE, cloud[0], cloud[1], reach)], "note": ""},
            {
                "layers": [bars, density("line", "currentColor", middles, bell)],
                "note": "line: Gaussian",
            },
            {"layers": [curve, _layer("mark", theme.ORANGE, along[at], height[at])], "note": ""},
        ]

    return {
        "label": "Angle",
        "ticks": {angle: f"{angle}°" for angle in (0, 30, 60, int(ANGLES[-1]))},
        "button": "Run FastICA",
        "plots": [
            {"title": "The whitened cloud", "x": "first axis", "y": "second axis"},
            {"title": "The first axis alone", "x": "first axis", "y": "share of rows"},
            {"title": "Both axes, scored", "x": "angle", "y": "non-Gaussianity"},
        ],
        "frames": [
            {
                "value": f"{angle}°",
                "finding": turning.finding(angle),
                "next": turning.fastica[angle],
                "plots": plots(angle),
            }
            for angle in ANGLES.tolist()
        ],
    }
