from hashlib import sha256

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import lingam_core as lc
from lingam_core.timeseries import downloads
from lingam_core.timeseries.examples import REAL_SERIES
from lingam_core.timeseries.paper import PAPER_FILES, REPORTED, against_the_paper
from tests.timeseries.loopback import library_server

CONTENT = b"1.5\n2.5\n"
FILE = downloads.RemoteFile("data/small.dat", sha256(CONTENT).hexdigest())


@pytest.fixture
def server(monkeypatch, tmp_path):
    with library_server(monkeypatch, tmp_path) as running:
        yield running


def test_a_download_is_silent_and_is_then_found_in_the_folder(server, capfd):
    server.files["/data/small.dat"] = CONTENT
    assert downloads.stored(FILE) is None
    assert downloads.download(FILE) == downloads.stored(FILE) == CONTENT
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("files", "why"), [({"/data/small.dat": b"other"}, "SHA-256 differs"), ({}, "refused")]
)
def test_a_failed_download_keeps_nothing(server, tmp_path, files, why):
    server.files.update(files)
    with pytest.raises(lc.InputError, match=why):
        downloads.download(FILE)
    assert not list(tmp_path.iterdir())


def test_offline_it_says_so_and_names_the_other_ways(server):
    server.hang_up = True
    with pytest.raises(lc.InputError, match=r"no connection.*upload it.*LINGAM_SERIES_DIR"):
        lc.load_series("ibm", download=True)
    assert len(server.requests) == 1


def test_nothing_is_fetched_unasked_and_a_damaged_copy_is_not_used(server, tmp_path):
    (tmp_path / "peas.dat").write_bytes(CONTENT)
    with pytest.raises(lc.InputError, match="download=True"):
        lc.load_series("eastport")
    assert not server.requests


def test_the_papers_file_is_downloaded_once(server, shared_data):
    server.files["/monthly/peas.dat"] = (shared_data / "series" / "peas.dat").read_bytes()
    for _ in range(2):
        assert len(lc.load_series("eastport", download=True).frame) == 768
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("key", "name", "length", "start", "last"),
    [
        ("eastport", "peas.dat", 768, [197.6, 95.0], 154.7),
        ("ibm", "dailyibm.dat", 3333, [64.37, 62.5], 79.37),
        ("hveravellir", "Hveravellir_rain.dat", 1096, [8.1, 4.4], 8.1),
        ("mauna-loa", "mlco2.dat", 384, [315.42, 316.32], 353.91),
    ],
)
def test_the_papers_files_load_by_path_and_by_folder(shared_data, key, name, length, start, last):
    folder = shared_data / "series"
    values = lc.read_series(folder / name).frame.to_numpy().ravel()
    assert (len(values), values[:2].tolist(), values[-1]) == (length, start, last)
    assert_array_equal(lc.load_series(key, folder=folder).frame.to_numpy().ravel(), values)
    windows_copy = (folder / name).read_bytes().replace(b"\n", b"\r\n")
    assert lc.read_series(windows_copy).frame.shape == (length, 1)


def test_the_papers_outcomes(shared_data):
    series = {key: lc.load_series(key, folder=shared_data / "series") for key in REPORTED}
    table = against_the_paper(series)
    assert table.index[table["reported"] != table["window 3"]].tolist() == ["hveravellir"]
    eastport = lc.correlogram(series["eastport"])
    assert np.flatnonzero(eastport.pacf_significant).tolist() == [1, 2, 10, 11, 24]
    assert eastport.order == 2


@pytest.mark.parametrize("key", sorted(REAL_SERIES.keys() - PAPER_FILES.keys()))
def test_bundled_series_load_with_their_dates(key):
    timeline = lc.load_series(key)
    assert len(timeline.frame) >= 100
    assert {note.code for note in timeline.notes} <= {"missing"}


def test_a_grid_is_read_row_by_row():
    text = "year,a,b,c\n2003,7.5,,\n2002,4.5,5.5,6.5\n2001,1.5,2.5,3.5\n"
    assert lc.read_series(text, by_rows=True).frame["x"].tolist() == list(np.arange(1.5, 8))


def test_a_code_for_missing_values_is_pointed_out_and_can_become_gaps():
    table = lc.simulate_ar([0.5], 100).frame
    table.iloc[[10, 50]] = -999
    assert "-999 looks like a code" in lc.read_series(table.to_csv()).notes[-1].text
    assert lc.read_series(table.to_csv(), missing=[-999]).frame["x"].isna().sum() == 2


def test_dates_and_clock_times_in_two_columns_are_joined(shared_data):
    timeline = lc.read_series(shared_data / "messy" / "air_quality_semicolon_decimal_comma.csv")
    assert (timeline.frame.shape, timeline.step) == ((9357, 13), "hour")
