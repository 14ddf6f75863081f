"""Pictures of DirectLiNGAM's rounds, on the standardised table."""

import numpy as np
import plotly.graph_objects as go

from lingam_core.estimators.direct import Round
from lingam_core.figures import theme
from lingam_core.figures.matrix import matrix_figure
from lingam_core.figures.scatter import cloud, spaced
from lingam_core.figures.text import tick_labels
from lingam_core.model.fit import Fit
from lingam_core.stats.arrays import reorder

MOST_BARS = 15


def telling_pair(fit: Fit) -> tuple[int, int]:
    """The first variable in the order, and the one most correlated with it."""
    root, later = fit.sequence[0], fit.sequence[1:]
    return int(root), int(later[np.abs(fit.sample.correlation[root, later]).argmax()])


def residual_cloud(fit: Fit, cause: int, effect: int, colour: str, height: int) -> go.Figure:
    """What is left of one variable, against the other."""
    rows = fit.sample.standardised[spaced(fit.sample.n_rows)]
    residual = rows[:, effect] - fit.sample.correlation[effect, cause] * rows[:, cause]
    titles = fit.names[cause], f"residual of {fit.names[effect]}"
    return cloud(rows[:, cause], residual, *titles, square=False, colour=colour, height=height)


def ratio_matrix(fit: Fit, turn: Round, height: int) -> go.Figure:
    """D for every pair still in play, with the winner's row outlined."""
    left = np.flatnonzero(turn.left)
    names = [fit.names[column] for column in left]
    return matrix_figure(
        100 * np.nan_to_num(reorder(turn.ratios, left)),
        names,
        names,
        row_title="supposed cause",
        column_title="supposed effect",
        outlined=np.outer(left == turn.winner, left != turn.winner),
        height=height,
    )


def evidence_bars(fit: Fit, turn: Round, height: int) -> go.Figure:
    """The best candidates for the next place. The root of the sum keeps small bars visible."""
    candidates = np.flatnonzero(turn.candidates)
    shown = candidates[np.argsort(turn.against[candidates])][:MOST_BARS]
    sizes, names = 100 * np.sqrt(turn.against[shown]), [fit.names[column] for column in shown]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": sizes,
        "y": np.arange(len(shown)),
        "marker": {"color": theme.GREY},
        "customdata": tick_labels(names, 60),
        "hovertemplate": "%{customdata}: %{x:.3g}<extra></extra>",
    }
    least = {"x": sizes[0], "y": 0, "text": f"{sizes[0]:.2g}: the least, so it goes next"}
    return theme.figure(
        [bars],
        annotations=[least | {"showarrow": False, "xanchor": "left", "xshift": 4}],
        height=height,
        xaxis={"title": "100 × √(evidence against)", "rangemode": "nonnegative"},
        yaxis=theme.named_axis(names, autorange="reversed"),
        margin={"t": 24},
    )


def correlations(fit: Fit, height: int, *, without_root: bool) -> go.Figure:
    """The correlation matrix, before or after the first variable is regressed out of the rest."""
    values, root = fit.sample.correlation, fit.sequence[0]
    if without_root:
        slopes = np.where(np.arange(len(values)) == root, 0, values[root])
        left = np.sqrt(1 - slopes**2)
        values = (values - np.outer(slopes, slopes)) / np.outer(left, left)
        values[root, slopes != 0] = values[slopes != 0, root] = 0
    return matrix_figure(values, fit.names, fit.names, limit=1, height=height)
