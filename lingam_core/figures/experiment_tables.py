"""An experiment's summary, laid out for reading as the papers' tables are."""

import numpy as np
import pandas as pd

from lingam_core.experiments import Results
from lingam_core.figures.experiments import MEASURES


def readable_table(results: Results, measure: str | None = None) -> pd.DataFrame:
    """Designs down the side; across the top, the methods or our rates and the published ones."""
    study, summary = results.study, results.summary
    places = [*study.panels, study.x]
    if "method" not in summary:
        return pd.concat(
            [summary[places], *(_rates(summary, rate) for rate in study.measures)], axis=1
        )
    measure = measure or study.measures[0]
    cells = map(_cell, summary[measure], summary[f"{measure}_margin"])
    groups = summary.assign(cell=list(cells)).groupby([*places, "method"], sort=False)
    return groups.cell.first().unstack(sort=False).rename_axis(columns=None).reset_index()


def _rates(summary: pd.DataFrame, rate: str) -> pd.DataFrame:
    percent = 100 * summary[[rate, f"{rate}_margin", f"{rate}_published"]]
    ours, margin, published = (column.map("{:.1f}".format) for _, column in percent.items())
    columns = {
        MEASURES[rate]: (ours + "% ± " + margin).str.removesuffix(" ± nan").replace("nan%", ""),
        f"{MEASURES[rate]}, published": published + "%",
    }
    return pd.DataFrame(columns)


def _cell(mean: float, margin: float) -> str:
    """A mean to three figures, with its margin.

    >>> _cell(0.91234, 0.0123), _cell(0.000456, 0.00001), _cell(np.nan, np.nan)
    ('0.912 ± 0.012', '0.000456 ± 0.000010', 'cannot run')
    """
    if np.isnan(mean):
        return "cannot run"
    decimals = max(2 - int(np.floor(np.log10(abs(mean) or 1))), 0)
    return f"{mean:.{decimals}f}" + ("" if np.isnan(margin) else f" ± {margin:.{decimals}f}")
