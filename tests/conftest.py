import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).parents[1]

# Tests run in parallel processes, where BLAS threads only compete.
threadpool_limits(1)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real data that is kept outside the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("The real data in ../shared/data is not here.")
    return folder


@pytest.fixture(params=["p4_n1000", "p6_n1500"], scope="session")
def reference(request):
    """A table, what the authors' package returned for it, and a Fit holding their W."""
    from dataclasses import replace

    import lingam_core as lc

    stem = ROOT / "tests" / "reference" / request.param
    stored = json.loads(stem.with_suffix(".json").read_text())
    frame = pd.read_csv(stem.with_suffix(".csv"), header=None).add_prefix("v")
    own = lc.fit(frame, order=[frame.columns[column] for column in stored["order_0based"]])
    sd = own.sample.sd
    theirs = replace(
        own,
        unmixing=np.array(stored["W"]) * sd,
        coefficients=np.array(stored["B"]) * sd / sd[:, None],
        error_sd=np.array(stored["error_sd"]) / sd,
    )
    return SimpleNamespace(**stored, frame=frame, own_fit=own, fit=theirs)
