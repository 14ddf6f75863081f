import csv
import io

import numpy as np
import pandas as pd
import pytest

from lingam_core.export.spreadsheet import to_csv


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", ["=1+1", "+a", "-2+3", "@SUM(A1)", "\t=1", " =1", "\r=1", "＝1"])
@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_a_formula_stays_text_in_headers_cells_and_the_index(name, dtype):
    frame = pd.DataFrame({name: [name]}, index=pd.Index([name], name=name), dtype=dtype)
    assert cells(to_csv(frame, index=True)) == [[f"'{name}"] * 2] * 2
    assert frame.iloc[0, 0] == frame.columns[0] == name


def test_numbers_stay_exact_numbers_and_gaps_stay_empty():
    frame = pd.DataFrame(
        {"温度": [-1 / 3, np.nan], "mixed": pd.Series([-1e-9, None], dtype=object), "n": [-1, 2]}
    )
    back = pd.read_csv(io.BytesIO(to_csv(frame)))
    pd.testing.assert_frame_equal(back, frame.astype({"mixed": float}), check_exact=True)
