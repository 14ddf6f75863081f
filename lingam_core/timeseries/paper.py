"""The four series that Shimizu et al. (2006) describe, what they report, and what comes out now."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from lingam_core.data import read_table
from lingam_core.model.messages import choose
from lingam_core.pruners import prune
from lingam_core.simulate.series import SimulatedSeries, simulate_ar, simulate_seasonal
from lingam_core.timeseries import downloads
from lingam_core.timeseries.arrow import arrow_of_time
from lingam_core.timeseries.downloads import NotDownloadedError, RemoteFile
from lingam_core.timeseries.timeline import Timeline, in_time_order
from lingam_core.timeseries.windows import fit_windows

PAPER_WINDOWS = (3, 5, 7)
# For each series: the verdict reported, and what to make of it.
REPORTED = {
    "eastport": ("forward", "The paper reads it as AR(2), and finds the order of time."),
    "ibm": (
        "reversed",
        "It is close to a random walk, and simulated walks come out reversed about as often as "
        "forward, so this is what chance gives.",
    ),
    "hveravellir": (
        "no edges",
        "The paper finds no PACF and weights near 0. It counts 792 values and this file has "
        "1,096, so it may have used another file.",
    ),
    "mauna-loa": (
        "inconsistent",
        "The trend and the season are hidden causes of every value, which LiNGAM does not allow.",
    ),
}


@dataclass(frozen=True)
class PaperFile:
    """A file of bare numbers, read row by row, and a simulation of the same kind."""

    remote: RemoteFile
    column: str
    first_month: str | None  # None if the steps are only counted
    stand_in: Callable[[], SimulatedSeries]
    kind: str

    def read(self, content: bytes) -> Timeline:
        values = read_table(content).frame.to_numpy().ravel()
        frame = pd.DataFrame({self.column: values})
        if self.first_month is None:
            return Timeline(frame=frame.rename_axis("trading day"))
        months = pd.date_range(self.first_month, periods=len(frame), freq="MS", name="month")
        return in_time_order(frame.set_axis(months))

    def load(self, *, download: bool = False, folder: str | Path | None = None) -> Timeline:
        """Read the stored copy. The network is used only if there is none and `download` is set."""
        content = downloads.stored(self.remote, folder)
        if content is None and not download:
            raise NotDownloadedError(
                f"{self.remote.name} is not on this computer. Pass download=True to fetch it from "
                f"{self.remote.url}, or folder= for a folder that has it."
            )
        return self.read(content or downloads.download(self.remote, folder))


PAPER_FILES = {
    "eastport": PaperFile(
        RemoteFile(
            "monthly/peas.dat", "602b647c84f6c2862e54ff70205eed7b73ea6293837bdd7fc4941696aebdb1d4"
        ),
        "precipitation",
        "1887-01",
        partial(simulate_ar, [0.2, 0.15], 768, noise="exponential"),
        "a weak AR(2) with skewed noise",
    ),
    "ibm": PaperFile(
        RemoteFile(
            "korsan/dailyibm.dat",
            "a341f224c7eb9d4260c8759a8cf96f16915227c69c51b6a3834d6767bc77a2fc",
        ),
        "closing price",
        None,
        partial(simulate_ar, [1.0], 3333, noise="student-t"),
        "a random walk with heavy-tailed steps",
    ),
    "mauna-loa": PaperFile(
        RemoteFile(
            "data/mlco2.dat", "c1092a765e6688fe1f53f102b5e1a5bbd2dc4132d8b61877a5dcfc624e872d98"
        ),
        "CO₂",
        "1959-01",
        simulate_seasonal,
        "a trend with a yearly season",
    ),
}


def recognise(content: bytes) -> str | None:
    """The key of the paper's file that has this content, if any."""
    return next((key for key, file in PAPER_FILES.items() if file.remote.matches(content)), None)


def against_the_paper(
    series: Mapping[str, Timeline],
    *,
    method: str = "ica",
    pruner: str = "modelfit",
    alpha: float = 0.05,
) -> pd.DataFrame:
    """One row for each of the paper's series given: its reported verdict, and ours by window."""
    rows = {
        key: {"reported": choose(REPORTED, key, kind="series in the paper")[0]}
        | {
            f"window {window}": arrow_of_time(
                prune(fit_windows(timeline, window, method=method), pruner, alpha)
            )
            for window in PAPER_WINDOWS
        }
        for key, timeline in series.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index")
