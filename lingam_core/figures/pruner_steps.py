"""MODELFIT and PaC caught in the middle of their work."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from lingam_core.analysis.replay import PacTest
from lingam_core.figures import theme
from lingam_core.figures.dag import Arrow, draw
from lingam_core.figures.layout import layout_of
from lingam_core.model.fit import Fit
from lingam_core.pruners.modelfit import Trial
from lingam_core.pruners.pac import PacTrace
from lingam_core.stats.arrays import BoolArray, rank_of

MOST_FAINT = 200


def _arrows(edges: BoolArray, legend: str, colour: str, *, faded: bool = False) -> list[Arrow]:
    cells = np.argwhere(edges).tolist()
    return [Arrow(i, j, colour, legend=legend, faded=faded) for i, j in cells]


def modelfit_graph(fit: Fit, trials: Sequence[Trial], at: int, height: int) -> go.Figure:
    """The graph as MODELFIT comes to trial number `at`."""
    waiting, settled = np.zeros_like(fit.allowed), fit.allowed.copy()
    for number, trial in enumerate(trials):
        waiting[trial.effect, trial.cause] = number > at
        settled[trial.effect, trial.cause] = number < at and not trial.cut
    arrows = _arrows(waiting, "still to try", theme.GREY, faded=True)[:MOST_FAINT]
    arrows += _arrows(settled, "kept", theme.BLUE)
    arrows.append(Arrow(*trials[at][:2], colour=theme.YELLOW, width=6, legend="on trial"))
    return draw(layout_of(fit), arrows, height=height)


def modelfit_tests(trials: Sequence[Trial], at: int, alpha: float, height: int) -> go.Figure:
    """Both p-values of every trial so far. A cut needs both above the line."""
    tests = {"difference test": "difference_p", "fit test": "fit_p"}
    traces = [
        {
            "x": np.arange(at + 1) + 1,
            "y": [max(getattr(trial, field), alpha / 100) for trial in trials[: at + 1]],
            "name": name,
            "mode": "markers",
            "marker": {"color": colour, "symbol": symbol, "size": [8] * at + [15]},
        }
        for (name, field), colour, symbol in zip(
            tests.items(), (theme.VIOLET, theme.GREEN), ("circle", "diamond"), strict=True
        )
    ]
    ends = [0.5, len(trials) + 0.5]
    line = {"color": theme.GREY, "dash": "dash"}
    return theme.figure(
        [*traces, {"x": ends, "y": [alpha] * 2, "mode": "lines", "line": line, "name": "α"}],
        height=height,
        xaxis={"title": "trial", "range": ends},
        yaxis=_p_axis(alpha),
    )


def pac_graph(
    fit: Fit, trace: PacTrace, test: PacTest, given: Sequence[str], height: int
) -> go.Figure:
    """The graph on the earlier variables, with the tested pair and the variables held fixed."""
    rank, names = rank_of(trace.sequence), fit.names
    arrows = _arrows(trace.kept & (rank < rank[test.effect])[:, None], "graph so far", theme.BLUE)
    arrows.append(Arrow(test.effect, test.cause, colour=theme.YELLOW, width=6, legend="tested"))
    lit = dict.fromkeys(given, theme.GREEN)
    lit |= dict.fromkeys((names[test.effect], names[test.cause]), theme.YELLOW)
    later = fit.order[rank[test.effect] + 1 :]
    return draw(layout_of(fit), arrows, lit=lit, hidden=later, height=height)


def pac_p_values(fit: Fit, tests: Sequence[PacTest], alpha: float, height: int) -> go.Figure:
    """The p-values of one effect's tests of one kind, the last of them being the current one."""
    traces = [
        {
            "x": (places := [at for at, test in enumerate(tests) if test.passed == passed]),
            "y": [max(tests[at].p_value, alpha / 100) for at in places],
            "name": "passes" if passed else "cut",
            "mode": "markers",
            "marker": {
                "color": colour,
                "size": [15 if at == len(tests) - 1 else 9 for at in places],
            },
        }
        for passed, colour in ((True, theme.BLUE), (False, theme.ORANGE))
    ]
    ends = [-0.5, len(tests) - 0.5]
    line = {"color": theme.GREY, "dash": "dash"}
    return theme.figure(
        [*traces, {"x": ends, "y": [alpha] * 2, "mode": "lines", "line": line, "name": "α"}],
        height=height,
        xaxis=theme.named_axis(
            [fit.names[test.cause] for test in tests], title="cause", range=ends
        ),
        yaxis=_p_axis(alpha),
    )


def _p_axis(alpha: float) -> dict[str, object]:
    ticks = [alpha / 100, alpha / 10, alpha, 1]
    return {
        "title": "p-value",
        "type": "log",
        "range": [np.log10(alpha / 150), 0.2],
        "tickvals": ticks,
        "ticktext": [f"≤ {ticks[0]:.2g}", *(f"{tick:.3g}" for tick in ticks[1:])],
    }
