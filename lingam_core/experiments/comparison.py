"""One trial of a comparison: simulate a table, then score every method on that same table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import inf, nan
from time import thread_time
from typing import Any, NamedTuple, TypeVar

from lingam_core.analysis.scores import score
from lingam_core.estimators import ESTIMATORS, fit
from lingam_core.experiments.intervals import means
from lingam_core.experiments.study import Row, Study
from lingam_core.model.fit import Fit
from lingam_core.model.messages import InputError
from lingam_core.pruners import PRUNERS, open_path, prune
from lingam_core.simulate import Simulation, simulate

T = TypeVar("T")

SCORES = ("f1", "precision", "recall", "shd")
MOST_SECONDS = 5.0  # a step forecast to take longer is left out, as in the paper's table of times
CLOCK_SECONDS = 0.003  # quicker steps are repeated, so that even a coarse clock sees them


class Method(NamedTuple):
    name: str
    estimator: str
    pruner: str


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """One design. Calling it with a seed runs one trial."""

    place: Mapping[str, Any]  # what tells this design's rows from the others'
    simulation: Mapping[str, Any]  # arguments of `simulate`
    methods: Sequence[Method]
    true_order: bool = False
    alpha: float | None = None  # None leaves each pruner its own default
    timed: Sequence[str] = ()  # the steps that count: "fit", "prune"
    most_seconds: float = inf

    def __call__(self, seed: int) -> list[Row]:
        simulation = simulate(**self.simulation, seed=seed)
        fitted = cache(partial(self._fit, simulation, seed))
        rows = []
        for method in self.methods:
            try:
                outcome = self._judge(simulation, method.pruner, *fitted(method.estimator))
            except InputError as refusal:
                measures = (*SCORES, "seconds") if self.timed else SCORES
                outcome = {**dict.fromkeys(measures, nan), "refusal": str(refusal)}
            rows.append({**self.place, "method": method.name} | outcome)
        return rows

    def _fit(self, simulation: Simulation, seed: int, estimator: str) -> tuple[Fit, float]:
        self._require_quick(ESTIMATORS[estimator].seconds(*simulation.frame.shape))
        order = simulation.order if self.true_order else None
        return self._step("fit", lambda: fit(simulation.frame, estimator, order=order, seed=seed))

    def _judge(self, simulation: Simulation, pruner: str, fitted: Fit, fit_seconds: float) -> Row:
        if (forecast := PRUNERS[pruner].seconds(fitted)) > self.most_seconds:
            open_path(fitted, pruner)  # if it cannot work at all, that is the better reason
            self._require_quick(forecast)
        graph, seconds = self._step("prune", lambda: prune(fitted, pruner, self.alpha))
        scores = score(graph, simulation.graph)
        outcome = {name: getattr(scores, name) for name in SCORES}
        return outcome | {"seconds": fit_seconds + seconds} if self.timed else outcome

    def _require_quick(self, forecast: float) -> None:
        if forecast > self.most_seconds:
            raise InputError(
                f"One table would take about {forecast:,.0f} s, and this study allows "
                f"{self.most_seconds:g} s a step."
            )

    def _step(self, name: str, call: Callable[[], T]) -> tuple[T, float]:
        """A step's result, and its processor time if that counts."""
        if name not in self.timed:
            return call(), 0.0
        start, result, runs = thread_time(), call(), 1
        while thread_time() - start < CLOCK_SECONDS:
            result, runs = call(), runs + 1
        return result, (thread_time() - start) / runs


def after_ica(pruners: Sequence[str]) -> tuple[Method, ...]:
    return tuple(Method(PRUNERS[pruner].label, "ica", pruner) for pruner in pruners)


def comparison_study(
    points: Sequence[Comparison], *, measures: tuple[str, ...] = SCORES, **study: Any
) -> Study:
    """A study of designs whose last label varies along the chart, and the others between panels."""
    *panels, x = points[0].place
    summarise = partial(means, by=(*panels, x, "method"), measures=measures)
    return Study(
        points=tuple(points),
        summarise=summarise,
        x=x,
        panels=tuple(panels),
        measures=measures,
        **study,
    )
