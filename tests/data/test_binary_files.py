"""Workbooks and Parquet, and the limits on every kind of file."""

import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlwt
from pandas.testing import assert_frame_equal

from lingam_core import InputError
from lingam_core.data import read_table
from lingam_core.data.limits import MAX_BYTES
from lingam_core.data.workbooks import sheet_names

FRAME = pd.DataFrame(
    {
        "day": pd.date_range("2020-01-01", periods=6, unit="us"),
        "size": [1.234, 2.345, 3.456, 9.876, 4.321, 1.111],
        "count": [1e20, 2, np.nan, 1 / 3, 5, -1e-9],
        "名前": ["a", "b, c", 'd "e"', "f", "g", "h"],
    }
)


def saved(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    return saved(book.save)


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for row, cells in enumerate([FRAME.columns, *FRAME.to_numpy()]):
        for at, cell in enumerate(cells):
            if cell == cell:
                sheet.write(
                    row, at, cell, xlwt.easyxf(num_format_str="General" if at else "D/M/YY")
                )
    return saved(book.save)


FILES = {
    "xlsx": lambda: saved(lambda to: FRAME.to_excel(to, index=False, startrow=2, startcol=1)),
    "ods": lambda: saved(lambda to: FRAME.to_excel(to, index=False, engine="odf")),
    "xls": xls,
    "parquet": FRAME.to_parquet,
}


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_table(kind):
    assert_frame_equal(read_table(FILES[kind]()).frame, FRAME, rtol=1e-15, atol=0)


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("seed", range(5))
def test_damaged_files_are_read_or_refused_but_never_crash(kind, seed):
    rng = np.random.default_rng(seed)
    data = np.frombuffer(FILES[kind](), np.uint8).copy()
    data[rng.integers(4, len(data), 8)] = rng.integers(256, size=8)
    try:
        assert read_table(data.tobytes()[: -50 if seed == 0 else None]).frame.size
    except InputError:
        return


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_chosen():
    cells = {f"{letter}{row}": row**2 % 7 + 0.5 for letter in "BC" for row in range(4, 12)}
    cells |= {"B3": "x", "C3": "y", "C5": "#DIV/0!", "B6": "n.b."}
    cover = {
        f"{letter}{row}": one for row in range(1, 9) for letter, one in (("A", row), ("B", "See"))
    }
    data = workbook(cover=cover, data=cells, small={"A1": "z", "A2": 1}, blank={})
    table = read_table(data)
    assert (table.names, table.options["header_row"]) == (("x", "y"), 3)
    assert table.frame.isna().sum().tolist() == [1, 1]
    assert table.sheets == sheet_names(data) == ("cover", "data", "small", "blank")
    assert read_table(data, sheet="small").names == ("z",)
    for sheet, message in {"blank": "'blank' is empty", "other": "no sheet 'other'"}.items():
        with pytest.raises(InputError, match=message):
            read_table(data, sheet=sheet)


def test_stored_numbers_do_not_settle_a_number_typed_as_text():
    data = workbook(data={"A1": "x", "A2": 0.5, "A3": "1,234", "A4": 1.234})
    with pytest.raises(InputError, match="'1,234' on line 3"):
        read_table(data)
    assert read_table(data, decimal=",").frame.x.tolist() == [0.5, 1.234, 1.234]


def test_text_in_parquet_is_typed_and_lists_are_skipped():
    table = pa.table({"x": ["1,5", None, "2"], "y": [[1], [2], []], "z": [1, None, 3]})
    read = read_table(saved(lambda to: pq.write_table(table, to)))
    assert_frame_equal(read.frame, pd.DataFrame({"x": [1.5, None, 2], "z": [1, None, 3]}))
    assert "'y'" in read.notes[0].text


@pytest.mark.parametrize("corner", ["XFD1048576", "Z900000"])
def test_a_sparse_giant_sheet_is_refused(corner):
    with pytest.raises(InputError, match="20 million cells"):
        read_table(workbook(data={"A1": 1, corner: 2}))


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    buffer = io.BytesIO(workbook(data={"A1": 1}))
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", bytes(MAX_BYTES + 1))
    with pytest.raises(InputError, match=r"200 MB.*unpacks"):
        read_table(buffer.getvalue())


def test_parquet_is_measured_unpacked():
    zeros = pa.table({name: np.zeros(7_000_000, np.int8) for name in "abc"})
    with pytest.raises(InputError, match="20 million cells"):
        read_table(saved(lambda to: pq.write_table(zeros, to)))
    essays = pa.table({"a": pa.DictionaryArray.from_arrays(np.zeros(9000, int), ["x" * 100_000])})
    with pytest.raises(InputError, match=r"200 MB.*unpacks"):
        read_table(saved(lambda to: pq.write_table(essays, to, store_schema=False)))


def test_text_past_a_limit_is_refused(tmp_path):
    with open(tmp_path / "large.csv", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="200 MB"):
        read_table(tmp_path / "large.csv")
    with pytest.raises(InputError, match="20 million cells"):
        read_table("1,2,3\n" * 7_000_000)
    with pytest.raises(InputError, match="16,384 columns"):
        read_table(("1," * 20_000 + "\n") * 3)
