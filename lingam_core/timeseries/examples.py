"""Real series, each with its story and its credit."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from lingam_core.launcher import APP_FOLDER
from lingam_core.model.messages import choose
from lingam_core.timeseries.paper import PAPER_FILES
from lingam_core.timeseries.timeline import Timeline, in_time_order

TSDL = "Hyndman's Time Series Data Library"
ICELAND = "Tong 1990, from the R package tseries (GPL-2)"


class RealSeries(NamedTuple):
    title: str
    story: str
    credit: str
    load: Callable[[], Timeline]


def _iceland(*columns: str) -> Timeline:
    path = APP_FOLDER / "assets" / "series" / "ice_river.csv"
    return in_time_order(pd.read_csv(path, parse_dates=["date"])[["date", *columns]])


def _statsmodels(name: str, columns: dict[str, str]) -> Timeline:
    frame = import_module(f"statsmodels.datasets.{name}").load_pandas().data
    return in_time_order(frame[list(columns)].rename(columns=columns))


REAL_SERIES = {
    "eastport": RealSeries(
        "Eastport precipitation",
        "Monthly precipitation in mm at Eastport, Maine, 1887 to 1950.",
        f"Hipel and McLeod 1994, from {TSDL}",
        PAPER_FILES["eastport"].load,
    ),
    "ibm": RealSeries(
        "IBM share price",
        "The daily closing price of IBM, January 1980 to October 1992.",
        TSDL,
        PAPER_FILES["ibm"].load,
    ),
    "hveravellir": RealSeries(
        "Hveravellir precipitation",
        "Daily precipitation in mm at Hveravellir, Iceland, 1972 to 1974.",
        ICELAND,
        partial(_iceland, "precipitation"),
    ),
    "mauna-loa": RealSeries(
        "Mauna Loa CO₂, monthly",
        "Monthly CO₂ in ppm above Mauna Loa, Hawaii, 1959 to 1990.",
        f"Keeling, Scripps Institution of Oceanography, from {TSDL}",
        PAPER_FILES["mauna-loa"].load,
    ),
    "co2-weekly": RealSeries(
        "Mauna Loa CO₂, weekly",
        "Weekly CO₂ in ppm above Mauna Loa, 1958 to 2001, with the gaps of a real record.",
        "Keeling and Whorf 2004, from statsmodels (public domain)",
        partial(_statsmodels, "co2", {"co2": "CO₂"}),
    ),
    "sunspots": RealSeries(
        "Sunspots",
        "The yearly sunspot number, 1700 to 2008: a cycle that rises faster than it falls.",
        "National Geophysical Data Center, from statsmodels (public domain)",
        partial(_statsmodels, "sunspots", {"YEAR": "year", "SUNACTIVITY": "sunspots"}),
    ),
    "nile": RealSeries(
        "Nile flow",
        "The Nile's yearly flow at Aswan, 1871 to 1970: short, and with a drop near 1898.",
        "Cobb 1978, from statsmodels (public domain)",
        partial(_statsmodels, "nile", {"year": "year", "volume": "volume"}),
    ),
    "iceland": RealSeries(
        "Icelandic weather and rivers",
        "Daily weather and the flow of two rivers, 1972 to 1974. Rivers do not cause weather.",
        ICELAND,
        partial(_iceland, "temperature", "precipitation", "flow_vatnsdalsa", "flow_jokulsa"),
    ),
    "us-economy": RealSeries(
        "US economy",
        "Quarterly real GDP, consumption and investment, 1959 to 2009. Try logs and differences.",
        "Federal Reserve Bank of St. Louis, from statsmodels (public domain)",
        partial(
            _statsmodels,
            "macrodata",
            {"year": "year", "quarter": "quarter"}
            | {"realgdp": "GDP", "realcons": "consumption", "realinv": "investment"},
        ),
    ),
}


def load_series(key: str, *, download: bool = False, folder: str | Path | None = None) -> Timeline:
    """One of `REAL_SERIES`. Three of the paper's need `download=True` once, or a `folder`.

    >>> load_series("hveravellir").frame.shape
    (1096, 1)
    """
    example = choose(REAL_SERIES, key, kind="series")
    if key in PAPER_FILES:
        return PAPER_FILES[key].load(download=download, folder=folder)
    return example.load()
