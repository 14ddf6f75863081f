import json
import zlib
from dataclasses import fields, replace
from math import inf, nan
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import lingam_core as lc
from lingam_core.export import saved
from lingam_core.model.settings import Settings
from tests.export.names import ODD

FORMAT_1 = Path(__file__).with_name("format_1.lingam")
NAMES = ["rain", "泥", 'a "fall"', "=1+1"]
EXPECTED = lc.Analysis(
    name="Paths.csv",
    # Whole numbers and one division, so that any machine gives the same bits.
    frame=pd.DataFrame(np.arange(120).reshape(30, 4) ** 3 % 101 / 7 - 3, columns=NAMES),
    notes=("Set aside 'id'.", "Two\nlines."),
    truth=lc.Graph.from_edges([("rain", "泥", 0.8), ("unseen", "泥", nan)], [*NAMES, "unseen"]),
    settings=Settings(
        method="direct",
        unit_free=False,
        left="wald",
        right="pc",
        follow="left",
        alpha=0.0115,
        show_truth=True,
        knowledge=lc.Knowledge(
            tiers=[["rain", "泥"], ['a "fall"']],
            roots=["rain"],
            sinks=["=1+1"],
            forbidden=[("rain", 'a "fall"')],
            required=[("rain", "泥")],
        ),
    ),
)


def assert_same(found, expected):
    assert (found.name, found.notes) == (expected.name, expected.notes)
    assert found.settings == expected.settings
    assert list(found.frame) == list(expected.frame)
    assert found.frame.to_numpy().tobytes() == expected.frame.to_numpy().tobytes()
    assert found.truth.names == expected.truth.names
    assert_array_equal(found.truth.adjacency, expected.truth.adjacency)
    assert_array_equal(found.truth.matrix, expected.truth.matrix)


def parts():
    first, header, values = FORMAT_1.read_bytes()[:-4].split(b"\n", 2)
    return first, json.loads(header), values


def sealed(first, header, values):
    """A file with a true checksum, so that the reader gets as far as its contents."""
    line = header if isinstance(header, bytes) else json.dumps(header).encode()
    body = b"\n".join([first, line, values])
    return body + zlib.crc32(body).to_bytes(4, "little")


def test_a_file_of_format_1_opens_whole():
    assert_same(lc.open_analysis(FORMAT_1), EXPECTED)


def test_the_example_leaves_no_setting_at_its_default():
    for chosen, default in ((s := EXPECTED.settings, Settings()), (s.knowledge, lc.Knowledge())):
        for field in fields(default):
            assert getattr(chosen, field.name) != getattr(default, field.name)


def test_saving_and_opening_changes_nothing(tmp_path):
    simulation = lc.simulate(len(ODD), 200, seed=5)
    frame = simulation.frame.set_axis(ODD, axis=1) * np.logspace(-30, 30, len(ODD))
    odd = lc.Analysis(frame=frame, truth=replace(simulation.graph, names=tuple(ODD)), name=ODD[3])
    for analysis in (EXPECTED, odd):
        analysis.save(tmp_path / "a.lingam")
        assert_same(lc.open_analysis(tmp_path / "a.lingam"), analysis)


def test_a_setting_that_a_file_lacks_takes_its_default():
    first, header, values = parts()
    del header["settings"]["alpha"]
    found = lc.open_analysis(sealed(first, header, values))
    assert found.settings == replace(EXPECTED.settings, alpha=Settings().alpha)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "not a saved analysis"),
        (b"a,b\n1,2\n", "not a saved analysis"),
        (b"LiNGAM Explorer analysis, format 2\nanything", "format 2.*Update"),
        (b"LiNGAM Explorer analysis, format 1\n", "cut short"),
    ],
)
def test_other_files_are_told_apart(data, words):
    with pytest.raises(lc.InputError, match=words):
        lc.open_analysis(data)


def test_an_oversized_or_missing_file_is_refused_unread(tmp_path):
    with pytest.raises(lc.InputError, match="cannot be read"):
        lc.open_analysis(path := tmp_path / "a.lingam")
    with path.open("wb") as file:
        file.truncate(saved.MAX_BYTES + 1)
    with pytest.raises(lc.InputError, match="at most 168 MB"):
        lc.open_analysis(path)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rows": 10**12}, "cells"),
        ({"rows": 31}, "4 columns of 31 rows"),
        ({"columns": ["a"] * 4}, "repeated"),
        ({"name": "\ud800"}, "Unicode"),
        ({"code": "print(1)"}, "no field 'code'"),
        ({"settings": {"method": "magic"}}, "no method 'magic'"),
        ({"settings": {"alpha": nan}}, "α must lie"),
        ({"settings": {"alpha": 5e-324}}, "α must lie"),
        ({"settings": {"knowledge": {"required": [[0, 1], [1, 0]]}}}, "cycle"),
        ({"truth": {"names": ["a"], "edges": [[0, 0, 1.0]]}}, "cycle"),
    ],
)
def test_a_refusal_says_what_is_wrong(change, words):
    first, header, values = parts()
    with pytest.raises(lc.InputError, match=words):
        lc.open_analysis(sealed(first, header | change, values))


@pytest.mark.parametrize("line", [b"[" * 100_000, b"9" * 10_000, b"\xff", b"", b"null"])
def test_a_header_that_is_not_one_is_refused(line):
    first, _, values = parts()
    with pytest.raises(lc.InputError, match="cannot be used"):
        lc.open_analysis(sealed(first, line, values))


@pytest.mark.parametrize("value", [nan, inf, 1e308])
def test_values_that_no_fit_can_use_are_refused(value):
    first, header, values = parts()
    with pytest.raises(lc.InputError, match="'rain'"):
        lc.open_analysis(sealed(first, header, np.float64(value).tobytes() + values[8:]))


def test_every_cut_and_every_changed_byte_is_noticed():
    data = FORMAT_1.read_bytes()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]):
            with pytest.raises(lc.InputError):
                lc.open_analysis(damaged)


JUNK = [None, True, -1, 0, 3, 10**400, 0.5, nan, -inf, "", "x" * 9999, "\udc00", [], [[]], {}]
JUNK += [[0, 1], [[0, 1, 2]], [0] * 999, {"\udc00": 1}]


def variants(value):
    """The value with each of its parts in turn replaced by junk, or left out."""
    yield from JUNK
    if isinstance(value, dict):
        for key, part in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: new} for new in variants(part))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield value[:at] + value[at + 1 :]
            yield from ([*value[:at], new, *value[at + 1 :]] for new in variants(part))


def test_any_header_gives_a_short_refusal_or_an_analysis_that_works():
    first, header, values = parts()
    opened, refusals = 0, []
    for variant in variants(header):
        try:
            found = lc.open_analysis(sealed(first, variant, values))
        except lc.InputError as error:
            refusals.append(str(error).encode())
            continue
        settings, opened = found.settings, opened + 1
        lc.fit(found.frame, settings.method, knowledge=settings.knowledge)
        assert lc.open_analysis(found.to_bytes()).settings == settings
    assert opened > 20
    assert len(refusals) > 500
    assert max(map(len, refusals)) < 600


def test_what_could_not_be_opened_is_not_saved():
    with pytest.raises(lc.InputError, match="no pruner"):
        replace(EXPECTED, settings=Settings(left="magic")).to_bytes()
    with pytest.raises(lc.InputError, match="Shorten"):
        replace(EXPECTED, name="x" * saved.MAX_HEADER).to_bytes()
