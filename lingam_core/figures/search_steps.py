"""Pictures of the likelihood search. Costs are in nats: minus a log-likelihood."""

from functools import cached_property

import numpy as np
import plotly.graph_objects as go

from lingam_core.estimators.search import SearchSteps
from lingam_core.figures import theme
from lingam_core.figures.curves import line_width
from lingam_core.figures.dag import Arrow, draw
from lingam_core.figures.full_graph import MOST_ARROWS
from lingam_core.figures.layout import layout_of
from lingam_core.figures.text import plotly_text, shorten, tick_labels
from lingam_core.model.fit import Fit
from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.stats.entropy import negentropy, spread_ties
from lingam_core.stats.order_search import Slide, State
from lingam_core.stats.regression import regress_on_parents

MOST_ROWS = 10_000


class SearchPictures:
    """One method a picture."""

    def __init__(self, fit: Fit, height: int = 380) -> None:
        assert isinstance(fit.steps, SearchSteps)
        self._fit, self._steps, self._height = fit, fit.steps, height

    @cached_property
    def slide(self) -> Slide:
        """The move that gained most or, if none gained, the variable with most at stake."""
        return min(self._steps.first.slides, key=lambda slide: (slide.change, -len(slide.changes)))

    @cached_property
    def _errors(self) -> FloatArray:
        """The residuals of the starting graph, one a row, with sd 1."""
        sample = self._fit.sample
        rows = np.delete(np.arange(sample.n_rows), self._steps.strays)
        columns = sample.standardised[rows[:: -(-len(rows) // MOST_ROWS)]].T
        columns -= columns.mean(axis=1, keepdims=True)
        weights = np.zeros_like(sample.correlation)
        for effect, family in enumerate(self._steps.first.start.families):
            fitted = np.linalg.lstsq(columns[family.parents].T, columns[effect])[0]
            weights[effect, family.parents] = fitted
        errors = spread_ties(columns) - weights @ columns
        return errors / errors.std(axis=1, keepdims=True)

    @cached_property
    def _shapes(self) -> FloatArray:
        return np.maximum([negentropy(error) for error in self._errors], 0)

    def error_shape(self) -> go.Figure:
        """The least Gaussian residual, beside the Gaussian of the same variance."""
        column = int(self._shapes.argmax())
        density, edges = np.histogram(self._errors[column], 40, (-4, 4), density=True)
        u = np.linspace(-4, 4, 161)
        bars = {"type": "bar", "x": edges[:-1] + 0.1, "y": density, "name": "residual"}
        bell = {"x": u, "y": np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi), "name": "Gaussian"}
        name = plotly_text(shorten(self._fit.names[column], 40))
        return theme.figure(
            [bars | {"marker": {"color": theme.BLUE}}, bell | {"line": {"color": theme.ORANGE}}],
            height=self._height,
            xaxis={"title": f"residual of {name}, in sds"},
            yaxis={"title": "density"},
            bargap=0.05,
        )

    def savings(self) -> go.Figure:
        """What each variable saves on a Gaussian one with no parents."""
        start = self._steps.first.start
        unexplained = np.array([family.unexplained for family in start.families])
        parts = {
            "by its parents": (-np.log(unexplained) / 2, theme.GREY),
            "by its error's shape": (self._shapes, theme.BLUE),
        }
        bars = [
            {"type": "bar", "y": saved[start.order], "name": name, "marker": {"color": colour}}
            for name, (saved, colour) in parts.items()
        ]
        return theme.figure(
            bars,
            height=self._height,
            barmode="stack",
            xaxis=theme.named_axis([self._fit.names[column] for column in start.order]),
            yaxis={"title": "entropy saved, nats a row"},
        )

    def places(self) -> go.Figure:
        """The change in cost as one variable slides past each of the others."""
        slide = self.slide
        home, changes = slide.order.index(slide.variable), np.zeros(len(slide.order))
        for place in sorted(slide.changes, key=lambda place: abs(place - home)):
            changes[slice(place + 1) if place < home else slice(place, None)] = slide.changes[place]
        changes[~self._within_reach(slide)] = np.nan
        best = next((at for at, change in slide.changes.items() if change == slide.change), home)
        names = [self._fit.names[column] for column in slide.order]
        line = {"y": changes, "line": {"color": theme.GREY}, "showlegend": False}
        hover = {
            "text": tick_labels(names, 60),
            "hovertemplate": "%{text}: %{y:.1f}<extra></extra>",
        }
        marks = [
            {"x": [at], "y": [changes[at]], "mode": "markers", "name": name, "marker": marker}
            for at, name, marker in (
                (home, "where it was", {"color": theme.BLUE, "size": 18}),
                (best, "its best place", {"color": theme.YELLOW, "size": 12}),
            )
        ]
        return theme.figure(
            [line | hover | {"mode": "lines+markers"}, *marks],
            height=self._height,
            xaxis=theme.named_axis(names, title="moved just past"),
            yaxis={"title": "change in cost"},
        )

    def course(self) -> go.Figure:
        """The cost after each slide, and what each shake came to."""
        first = self._steps.first
        climb = np.cumsum([0, *(slide.change for slide in first.slides)])
        shakes = np.array(first.shakes) - first.start.cost
        best = np.minimum.accumulate([*climb, *shakes])
        tries = {"x": len(climb) + np.arange(len(shakes)), "y": shakes, "mode": "markers"}
        line = {"color": theme.BLUE, "shape": "hv", "width": 3}
        return theme.figure(
            [
                {"y": best, "mode": "lines", "name": "best so far", "line": line},
                tries | {"name": "after a shake", "marker": {"color": theme.ORANGE}},
            ],
            height=self._height,
            xaxis={"title": "slides, then shakes"},
            yaxis={"title": "cost, against the start"},
        )

    def graph(
        self, state: State, *, since: State | None = None, lit: int | None = None
    ) -> go.Figure:
        """A state's graph, marking what differs from an earlier one."""
        now = state.adjacency
        then = now if since is None else since.adjacency
        groups: dict[str, tuple[BoolArray, str, str]] = {
            "removed": (then & ~now & ~now.T, theme.ORANGE, "dot"),
            "turned": (now & then.T, theme.PINK, "solid"),
            "added": (now & ~then & ~then.T, theme.GREEN, "solid"),
            "": (now & then, theme.GREY, "solid"),
        }
        strength = np.abs(regress_on_parents(self._fit.sample.correlation, now))
        arrows = [
            Arrow(i, j, colour, max(float(line_width(strength[i, j])), 2), dash, legend=legend)
            for legend, (mask, colour, dash) in groups.items()
            for i, j in np.argwhere(mask)[np.argsort(-strength[mask])].tolist()
        ]
        marked = {} if lit is None else {self._fit.names[lit]: theme.YELLOW}
        return draw(layout_of(self._fit), arrows[:MOST_ARROWS], lit=marked, height=self._height)

    def _within_reach(self, slide: Slide) -> BoolArray:
        """The places that the knowledge lets the variable take."""
        after, order = self._fit.constraints.after, list(slide.order)
        leads, follows = after[slide.variable, order], after[order, slide.variable]
        return (leads[::-1].cumsum()[::-1] == 0) & (follows.cumsum() == 0)
