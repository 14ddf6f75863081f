"""ICA by hand: a whitened cloud of two mixed errors, at every angle."""

from dataclasses import dataclass

import numpy as np

from lingam_core.model.graph import Graph
from lingam_core.model.sample import Sample
from lingam_core.simulate import Simulation, simulate_from
from lingam_core.stats.arrays import FloatArray
from lingam_core.stats.ica import fastica_step, inverse_root, non_gaussianity

ROWS = 1500
ANGLES = np.arange(90)  # degrees; a quarter turn only swaps the two axes


@dataclass(frozen=True, kw_only=True, eq=False)
class Turning:
    simulation: Simulation
    clouds: FloatArray  # [angle, axis, row]
    contrast: FloatArray  # the summed non-Gaussianity of the two axes, with the peak at 1
    fastica: list[int]  # the angle to which one FastICA iteration leads from each

    @property
    def peak(self) -> int:
        return int(self.contrast.argmax())

    def finding(self, angle: int) -> str:
        share = self.contrast[angle]
        if share > 0.98:
            return "This is the peak. The cloud stands square, and each axis is one error alone."
        if share > 0.7:
            return f"Close: {share:.0%} of the peak. Each axis is mostly one error."
        return (
            f"{share:.0%} of the peak. Each axis mixes both errors, so it looks more bell-shaped."
        )


def turning(seed: int = 0) -> Turning:
    weight = np.random.default_rng(seed).uniform(1.5, 2.5)
    truth = Graph.from_edges([("x", "y", weight)])
    simulation = simulate_from(truth, ROWS, noise="uniform", seed=seed)
    sample = Sample.of(simulation.frame.to_numpy(), truth.names)
    white = inverse_root(sample.correlation) @ sample.standardised.T
    cos, sin = np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))
    rotations = np.array([[cos, -sin], [sin, cos]]).transpose(2, 0, 1)
    clouds = rotations @ white
    contrast = non_gaussianity(clouds).sum(axis=1)
    rows = np.array([fastica_step([white], rotation)[0] for rotation in rotations])
    moved = np.degrees(np.arctan2(-rows[:, 1], rows[:, 0])).round().astype(int) % len(ANGLES)
    return Turning(
        simulation=simulation,
        clouds=clouds,
        contrast=contrast / contrast.max(),
        fastica=moved.tolist(),
    )
