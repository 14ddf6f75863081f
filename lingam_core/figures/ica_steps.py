"""Pictures of ICA-LiNGAM's intermediate results, on the standardised table."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from lingam_core.estimators.ica import IcaSteps
from lingam_core.figures import theme
from lingam_core.figures.matrix import diagonal_figure, matrix_figure, triangle_figure
from lingam_core.figures.scatter import cloud, spaced
from lingam_core.model.fit import Fit
from lingam_core.stats.arrays import FloatArray, reorder
from lingam_core.stats.ica import non_gaussianity


class IcaPictures:
    """One method a picture. Clouds show the two most strongly correlated variables."""

    def __init__(self, fit: Fit, height: int = 380) -> None:
        assert isinstance(fit.steps, IcaSteps)
        self._fit, self._steps, self._height = fit, fit.steps, height
        self._rows = fit.sample.standardised[spaced(fit.sample.n_rows)].T
        strongest = np.abs(np.triu(fit.sample.correlation, 1)).argmax()
        self._pair = np.array(divmod(strongest, len(fit.names)))
        self._diagonal = np.eye(len(fit.names), dtype=bool)

    def data(self) -> go.Figure:
        return self._cloud(self._rows, "{}")

    def whitened(self) -> go.Figure:
        return self._cloud(self._steps.whitening @ self._rows, "whitened {}")

    def rotated(self) -> go.Figure:
        return self._cloud(self._steps.matched @ self._rows, "component for {}")

    def contrast(self) -> go.Figure:
        stages = {"whitened": self._steps.whitening, "rotated": self._steps.unmixing}
        bars = [
            {
                "type": "bar",
                "x": np.arange(len(matrix)) + 1,
                "y": np.sort(non_gaussianity(matrix @ self._rows))[::-1],
                "name": name,
                "marker": {"color": colour},
            }
            for (name, matrix), colour in zip(stages.items(), (theme.GREY, theme.BLUE), strict=True)
        ]
        axes = {"xaxis": {"title": "axis, by rank"}, "yaxis": {"title": "non-Gaussianity"}}
        return theme.figure(bars, height=self._height, **axes)

    def whitening(self) -> go.Figure:
        return self._matrix(self._steps.whitening, "whitened axis")

    def unmixing(self, *, outline: bool = False) -> go.Figure:
        numbers = [str(row + 1) for row in range(len(self._diagonal))]
        chosen = self._diagonal[self._steps.rows].T if outline else None
        return self._matrix(self._steps.unmixing, "component", rows=numbers, outlined=chosen)

    def matched(self) -> go.Figure:
        return self._with_diagonal(self._steps.matched)

    def scaled(self) -> go.Figure:
        return self._with_diagonal(self._steps.scaled)

    def effects(self) -> go.Figure:
        return self._matrix(self._steps.effects, "effect", column_title="cause")

    def ordered(self) -> go.Figure:
        effects = reorder(self._steps.effects, self._steps.sequence)
        return triangle_figure(effects, self._fit.order, self._height)

    def _cloud(self, values: FloatArray, title: str) -> go.Figure:
        first, second = (title.format(self._fit.names[column]) for column in self._pair)
        return cloud(
            values[self._pair[0]], values[self._pair[1]], first, second, height=self._height
        )

    def _with_diagonal(self, values: FloatArray) -> go.Figure:
        return diagonal_figure(values, self._fit.names, self._fit.names, self._height, "error of")

    def _matrix(self, values: FloatArray, row_title: str, **options: Any) -> go.Figure:
        names = self._fit.names
        options = {"rows": names, "column_title": "variable"} | options
        return matrix_figure(
            values, columns=names, row_title=row_title, height=self._height, **options
        )
