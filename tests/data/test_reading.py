"""Text files, as people save them."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lingam_core import InputError
from lingam_core.data import grid, read_table
from lingam_core.data.limits import AmbiguityError

ROWS = ["1.5,20,-3.25", "2.25,31,4", "0.5,17,8.5", "7,44,-1.75", "3.5,9,6", "4.75,28,0.25"]
BODY = "\n".join(ROWS) + "\n"
PLAIN = "a,b,c\n" + BODY
VALUES = np.array([row.split(",") for row in ROWS], dtype=float)
GERMAN = PLAIN.replace(",", ";").replace(".", ",")


def codes(table):
    return {note.code for note in table.notes}


def column(*cells, **options):
    text = "v;w\n" + "".join(f'"{cell}";{at}\n' for at, cell in enumerate(cells))
    return read_table(text, **options).frame["v"]


SAME_TABLE = {
    "plain": (PLAIN, None),
    "tabs": (PLAIN.replace(",", "\t"), "separator"),
    "bars": (PLAIN.replace(",", "|"), "separator"),
    "aligned": (PLAIN.replace(",", "  \t ").replace("\n", " \n  "), "separator"),
    "decimal commas": (GERMAN, "decimal-comma"),
    "decimal commas and spaces": (GERMAN.replace(";", " "), "decimal-comma"),
    "decimal commas and tabs": (GERMAN.replace(";", "\t"), "decimal-comma"),
    "quoted decimal commas": ('"' + GERMAN.replace(";", '","').replace("\n", '"\n"')[:-1], None),
    "space after comma": (PLAIN.replace(",", ", "), None),
    "Windows": (PLAIN.replace("\n", "\r\n") + "\x1a", None),
    "old Mac": (PLAIN.replace("\n", "\r"), None),
    "doubled returns": (PLAIN.replace("\n", "\r\r\n"), None),
    "byte-order mark": ("\ufeff" + PLAIN, None),
    "sep line": ("sep=;\n" + GERMAN, "title"),
    "title": ("Survey, spring 2020\n\n" + PLAIN, "title"),
    "padded title": ("Survey,,\n,,\n" + PLAIN, "title"),
    "title as wide as the table": ("Survey, wave two, final\n" + PLAIN, "title"),
    "details": ("Source,lab,\nRows,6,\nDate,2020-01-31,\n" + PLAIN, "title"),
    "long preamble": ("".join(f"key{n}={n}\n" for n in range(120)) + PLAIN, "title"),
    "comments": ("# made by a logger, model 7\n# x y\n" + PLAIN, "title"),
    "NumPy header": ("# " + PLAIN.replace(",", " "), None),
    "NumPy header with commas": ("# " + PLAIN, None),
    "units": ("a,b,c\nkg,[m],°C\n" + BODY, "units"),
    "dashes for units": ("a,b,c\n-,,-\n" + BODY, "units"),
    "full-width commas": (PLAIN.replace(",", "，"), "separator"),
    "unlabelled means": (PLAIN + "3.25,24.83,2.29\n", "totals"),
    "group row": ("inputs,,outputs\n" + PLAIN, "title"),
    "footer": (PLAIN + "\nSource: the lab, 2020\nRows:,6\n", "footer"),
    "footer with many commas": (PLAIN + "Thanks to A, B, C, D and E\n", "footer"),
    "total": (PLAIN + "Total,149,14.75\n", "totals"),
    "unlabelled total": (PLAIN + "19.5,149,14.75\n", "totals"),
    "summaries": (PLAIN + "\nMean,24.8,2.5\nSD,12,4.6\nMax,44,8.5\n", "totals"),
    "subtotal": ("\n".join(["a,b,c", *ROWS[:3], "Subtotal,68,9.25", *ROWS[3:]]), "totals"),
    "repeated header": (
        "\n".join(["a,b,c", *ROWS[:3], "\ufeffa,b,c", *ROWS[3:]]),
        "repeated-header",
    ),
    "section": ("\n".join(["a,b,c", *ROWS[:3], "Second site", *ROWS[3:]]), "heading"),
    "empty rows": ("\n".join(["a,b,c", *ROWS[:3], ",,", " ", *ROWS[3:]]), "empty-rows"),
    "empty columns": ("," + PLAIN.replace(",", ",,").replace("\n", ",\n,"), "empty-columns"),
    "separator after each row": ("a,b,c\n" + BODY.replace("\n", ",\n"), None),
    "separator after the names": ("a,b,c,\n" + BODY, None),
    "overlong row": ("\n".join(["a,b,c", *ROWS[:3], "1,5,2,3", *ROWS[3:]]), "overlong"),
    "Unicode minus": (PLAIN.replace("-", "−"), None),
    "percent": ("a,b,c\n" + BODY.replace("\n", "%\n"), "percent"),
    "MATLAB header": ("% " + PLAIN.replace(",", " "), None),
    "numbered columns": ("a,b,c\n(1),(2),(3)\n" + BODY, "units"),
    "total first": ("a,b,c\n19.5,149,14.75\n" + BODY, "totals"),
    "each row in one cell": ("".join(f'"{line}"\n' for line in PLAIN.split()), "packed"),
    "footnote marks": (PLAIN.replace("20", "20*").replace("8.5", "8.5 p"), "flags"),
    "Markdown": (
        "|a|b|c|\n|---|---|---|\n" + "".join(f"|{r.replace(',', '|')}|\n" for r in ROWS),
        None,
    ),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_the_same_table_comes_out_however_it_was_saved(form):
    text, code = SAME_TABLE[form]
    table = read_table(text.encode())
    assert table.names == ("a", "b", "c")
    assert_array_equal(table.frame, VALUES)
    assert code is None or code in codes(table)
    assert read_table(text.encode(), **table.options).frame.equals(table.frame)


@pytest.mark.parametrize("seed", range(60))
def test_any_mix_of_habits_gives_back_the_numbers(seed):
    rng = np.random.default_rng(seed)
    pick = lambda *choices: choices[rng.integers(len(choices))]  # noqa: E731
    size, separator, decimal = rng.integers(2, 9), pick(",", ";", "\t", " "), pick(".", ",")
    values = (
        rng.laplace(size=(rng.integers(8, 60), size)) * 10.0 ** rng.integers(5, size=size)
    ).round(2)
    values[rng.random(values.shape) < pick(0, 0.05)] = np.nan
    group, gap = pick("", "'", {".": ",", ",": "."}[decimal]), pick("NA", "?", "None", "#N/A")

    def cell(value):
        text = f"{value:,.2f}".translate({44: group, 46: decimal}) if value == value else gap
        return f'"{text}"' if separator in text else text

    lines = [separator.join(map(cell, row)) for row in values]
    lines[:0] = pick([], [separator.join(f"v{at}" for at in range(size))])
    lines = pick([], ["Results", ""]) + lines + pick([], ["", "Preliminary"])
    data = pick("\n", "\r\n").join(lines).encode(pick("utf-8", "utf-8-sig", "utf-16"))
    assert_array_equal(read_table(data).frame, values)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u202f234,567", 1234.567),
        ("1'234.50", 1234.5),
        ("12,34,567", 1234567),
        ("1.234.567", 1234567),
        ("0,125", 0.125),
        ("(12.5)", -12.5),
        ("($1,200.00)", -1200),
        ("-$5", -5),
        ("12,5 €", 12.5),
        ("12.5-", -12.5),
        ("+1.5E+03", 1500),
        ("1,5e-2", 0.015),
        ("1.5D+02", 150),
        ("１２．５", 12.5),
        ("-Inf", -np.inf),
        ("#DIV/0!", np.nan),
        ("▲1,200.5", -1200.5),
        ('=""0.50""', 0.5),
        ("10²", np.nan),
        ("1 2", np.nan),
        ("<0.5", np.nan),
        ("1-2", np.nan),
    ],
)
def test_spellings_of_numbers(cell, value):
    assert_array_equal(column(3, 9, cell, 4, 8), [3, 9, value, 4, 8])


@pytest.mark.parametrize(
    ("cell", "date"),
    [
        ("2020-01-31", "2020-01-31"),
        ("2020/1/31 7:05", "2020-01-31 07:05"),
        ("2020-01-31T12:00:00+01:30", "2020-01-31 10:30"),
        ("31/01/2020", "2020-01-31"),
        ("1/31/20 12:15 AM", "2020-01-31 00:15"),
        ("01.02.2020", "2020-02-01"),
        ("31-Jan-72", "1972-01-31"),
        ("31JAN2020", "2020-01-31"),
        ("January 31, 2020", "2020-01-31"),
        ("Fri, 31st January 2020", "2020-01-31"),
        ("3. März 2020", "2020-03-03"),
        ("2020年1月31日", "2020-01-31"),
        ("Feb-49", "1949-02-01"),
        ("2020. 1. 31.", "2020-01-31"),
        ("2020/01/31(金)", "2020-01-31"),
        ("2020年1月31日7:05", "2020-01-31 07:05"),
        ("31JAN2020:07:05:00", "2020-01-31 07:05"),
        ("31.01.2020 07:05:00,5", "2020-01-31 07:05:00.5"),
        ("2020-02", "2020-02-01"),
        ("2020 Q3", "2020-07-01"),
    ],
)
def test_spellings_of_dates(cell, date):
    assert column(cell, "", cell).tolist() == [pd.Timestamp(date), pd.NaT, pd.Timestamp(date)]


def test_an_ambiguous_number_is_refused_until_something_settles_it():
    with pytest.raises(AmbiguityError, match=r"'1,234' on line 2 could be 1234 or 1\.234"):
        column("1,234", "987")
    assert column("1,234", "987", decimal=".")[0] == 1234
    assert column("1,234", "987", decimal=",")[0] == 1.234
    assert column("1,234", "9,87")[0] == 1.234
    assert read_table('a,b\n"1,234",0.5\n987,2\n').frame.a[0] == 1234
    assert read_table("a;b\n1.234;0,5\n987;2\n").frame.a[0] == 1234
    assert read_table("a,b\n1.234,5\n987,2\n").frame.a[0] == 1.234


def test_an_ambiguous_date_is_refused_until_something_settles_it():
    with pytest.raises(AmbiguityError, match="'01/02/2020' on line 2 could have the day or"):
        column("01/02/2020", "03/04/2020")
    assert column("01/02/2020", "03/04/2020", day_first=False)[0].month == 1
    assert column("01/02/2020", "13/04/2020")[0].month == 2
    assert column("01/02/2020", "04/13/2020")[0].month == 1


def test_whole_hundreds_among_many_points_put_the_decimals_in_doubt():
    text = "v\tw\n" + "".join(f"{at}.{at}40\t{at}\n" for at in range(1, 10)) * 2
    assert read_table(text).frame.v[0] == 1.14
    for doubt in ("867\t1\n", "1.500\t2,500\n"):
        with pytest.raises(AmbiguityError, match="thousands or the decimals"):
            read_table(text + doubt)


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y"])
@pytest.mark.parametrize("step", ["MS", "QS"])
def test_months_that_run_on_for_over_a_year_settle_the_order(form, step):
    dates = pd.date_range("2020-01-01", periods=14, freq=step)
    assert column(*dates.strftime(form)).tolist() == dates.tolist()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("v\n1\n\n3\n4\n\n\nSource: us\n", [1, None, 3, 4]),
        ('v\n""\n2\n""\n""\n5\n', [None, 2, None, None, 5]),
        ("Title\n\n1\n2\n\n4\n", [None, 1, 2, None, 4]),
        ("\n\n1\n2\n\n4\n\n", [1, 2, None, 4]),
        ("NA\n2\n3\n", [None, 2, 3]),
        ("v\n-\n2\n-\n4\n", [None, 2, None, 4]),
        ('"v\n(cm)"\n1\n2\n', [1, 2]),
        ("v\r\r\n1\r\r\n2\r\r\n\r\r\n4\r\r\n", [1, 2, None, 4]),
    ],
)
def test_in_one_column_no_gap_shifts_the_values_below_it(text, values):
    assert_array_equal(read_table(text).frame.iloc[:, 0], np.array(values, dtype=float))


def test_the_numbers_tell_a_summary_from_a_case_with_such_a_name():
    values = pd.DataFrame(np.random.default_rng(0).uniform(1, 9, (30, 3)).round(2))
    sites = values.rename(index="site {}".format, columns="v{}".format).to_csv()
    mean, sd = (",".join(map(str, values.agg(name).round(2))) for name in ("mean", "std"))
    for label in ("SD", "Total SA", "Average"):
        assert len(read_table(f"{sites}{label},3.9,6.6,7.7\n").frame) == 31
    assert len(read_table(f"{sites}SD,{sd}\n").frame) == 30
    assert len(read_table(sites.replace("site", "Total")).frame) == 30
    bare = values.to_csv(index=False, header=False)
    assert len(read_table(f"{bare}\n{mean}\n{sd}\n").frame) == 30
    assert len(read_table(f"{bare}\n3.9,6.6,7.7\n").frame) == 31
    assert len(read_table("v\n2\n-9\n8\n-1\n4\n-3\n3\n").frame) == 7  # 2 is the others' sum


@pytest.mark.parametrize("n_rows", [12, 300])
@pytest.mark.parametrize(
    "ending",
    [
        {"Ø": "mean"},
        {"": "mean"},
        {"M": "mean", "s": "std", "e": "sem"},
        {"Min": "min", "Max": "max"},
    ],
)
def test_closing_statistics_are_known_by_their_numbers(ending, n_rows):
    values = pd.DataFrame(np.random.default_rng(0).uniform(1, 9, (n_rows, 3)) * [1, 10, 999])
    cases = values.round(2).rename(index="site {}".format, columns="v{}".format)
    summaries = cases.agg(list(ending.values())).round(2).set_axis(list(ending))
    assert_array_equal(read_table(pd.concat([cases, summaries]).to_csv()).frame.iloc[:, 1:], cases)


def test_a_middling_last_case_is_no_row_of_means():
    ratings = np.vstack([np.random.default_rng(0).integers(1, 6, (40, 20)), np.full(20, 3)])
    assert_array_equal(
        read_table(pd.DataFrame(ratings).add_prefix("q").to_csv(index=False)).frame, ratings
    )


def test_one_column_of_decimal_commas_is_not_cut_in_two():
    assert read_table("17,5\n18\n16,2\n19,9\n").frame.x1.tolist() == [17.5, 18, 16.2, 19.9]
    assert read_table("1,5\n-0,3\n2,0\n").frame.x1.tolist() == [1.5, -0.3, 2]
    text = "".join(f"17,{digit}\n" for digit in range(10))
    with pytest.raises(AmbiguityError, match="'17,0' could be one number") as refusal:
        read_table(text)
    one, two = (read_table(text, separator=mark).frame for mark in refusal.value.choices.values())
    assert (one.iloc[3].tolist(), two.iloc[3].tolist()) == ([17.3], [17, 3])


@pytest.mark.parametrize("form", ["%y/%m/%d", "%d/%m/%y", "%m/%d/%y"])
@pytest.mark.parametrize("step", ["D", "-1D", "MS"])
def test_the_order_of_the_rows_shows_a_short_year_that_comes_first(form, step):
    dates = pd.date_range("2020-03-01", periods=70, freq=step)
    assert column(*dates.strftime(form)).tolist() == dates.tolist()


def test_dates_that_lost_their_format_are_known_by_their_name():
    assert read_table("sales to date\n43861\n43000\n").frame.iloc[0, 0] == 43861
    frame = read_table("date,due date,price\n43861,20200131,43861\n43862,20200201,43000\n").frame
    assert frame.iloc[0].tolist() == [pd.Timestamp("2020-01-31")] * 2 + [43861]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ("Größe", "温度")),
        ("utf-16", ("Größe", "温度")),
        ("utf-16-le", ("height", "weight")),
        ("cp1252", ("Température de l'été", "Durée")),
        ("cp1252", ("Größe", "Gewicht")),
        ("utf-16", ("ઊંચાઈ", "上海上")),
        ("gbk", ("温度", "相对湿度")),
        ("shift_jis", ("気温", "売り上げ")),
    ],
)
def test_encodings(encoding, names):
    data = ("\t".join([*names, "c"]) + "\n" + BODY.replace(",", "\t") * 20).encode(encoding)
    assert read_table(data).names[:2] == names
    assert read_table(data, encoding=encoding).names[:2] == names


@pytest.mark.parametrize(
    ("text", "names", "n_rows"),
    [
        (BODY, ("x1", "x2", "x3"), 6),
        ("1,2,3\n2,2,1\n5,4,3\n1,1,4\n", ("x1", "x2", "x3"), 4),
        ("0,1,2\n" + BODY, ("0", "1", "2"), 6),
        ("land,2019,2020\nPeru,5,7\nChad,3,4\nFiji,9,1\n", ("land", "2019", "2020"), 3),
        ("id,2019,2020\n1,5,7\n2,3,4\n3,9,1\n", ("id", "2019", "2020"), 3),
        (
            "2020-01-01,2020-02-01,2020-03-01\n" + BODY,
            ("2020-01-01", "2020-02-01", "2020-03-01"),
            6,
        ),
        (",0,1\n0,5,7\n1,3,4\n2,9,1\n", ("column 1", "0", "1"), 3),
        (",2019,2020\nPeru,5,7\nChad,3,4\nFiji,9,1\n", ("column 1", "2019", "2020"), 3),
        ('"a" "b"\n"7" 1.5 2\n"2" 2.5 3\n"4" 4 1\n', ("column 1", "a", "b"), 3),
        ("<0.5,2.5,7,1\n" + "1,3.5,2,4\n" * 4, ("x1", "x2", "x3", "x4"), 5),
        ("id,x,note\n1,5,late\n2,3,\n3,4,\n3a,9,\n", ("id", "x", "note"), 4),
        ("7,25\n55,05\n3,5\n", ("x1",), 3),
        ("7,25\n55,0\n3,5\n", ("x1", "x2"), 3),
        ("x,y\n7,25\n55,05\n3,5\n", ("x", "y"), 3),
        ("knee,x\n" + "part,3.5\nnone,1\npart,4\npart,6\ntotal,2\n" * 2, ("knee", "x"), 10),
        ("town,x\n" + "A,3.5\nB,1\nC,4\nD,6\nTotal,14.5\n" * 2, ("town", "x"), 8),
        ("450,520,700\n" + BODY * 2, ("450", "520", "700"), 12),
        ("-999,-999,-999\n" + BODY * 2, ("x1", "x2", "x3"), 13),
        ("2020-01-30 12.50\n2020-01-31 11.25\n2020-02-01 14.05\n", ("x1", "x2"), 3),
        ("2020-01-30 12:50:00,5\n2020-01-30 12:51:00,7\n2020-01-30 12:52:00,2\n", ("x1", "x2"), 3),
        ("age,body,\n,height,weight\n" + BODY, ("age", "height", "weight"), 6),
        ("body,,age\nheight,weight,\n" + BODY, ("height", "weight", "age"), 6),
        ("a,b,left,\n,,x,y\n1,2,3,5\n4,3,9,1\n", ("a", "b", "left x", "left y"), 2),
        ("3.0,4.0,5.0\n" + BODY, ("x1", "x2", "x3"), 7),
        ("Na\n1.5\n2.5\n", ("Na",), 2),
        ("a,,a\n" + BODY, ("a", "column 2", "a (2)"), 6),
        ("Na,None,K\n" + BODY, ("Na", "None", "K"), 6),
        (",a,b\n0,1.5,2\n1,2.5,3\n", ("column 1", "a", "b"), 2),
        ('"a" "b"\n"1" 1.5 2\n"2" 2.5 3\n"3" 4 1\n', ("column 1", "a", "b"), 3),
        (
            "left,,right,\nx,y,x,y\n1,2,3,5\n4,3,9,1\n",
            ("left x", "left y", "right x", "right y"),
            2,
        ),
        ('"a\n(cm)",note\n1.5,"two\nlines, too"\n2.5,x\n', ("a (cm)", "note"), 2),
        ("a\n1,5\n2,25\n3,5\n", ("a",), 3),
        ("a\n2\nabout 1.5\n3.5\n4\n6\n", ("a",), 5),
        ("a,b\nn/a,?\n1,2\n3,5\n", ("a", "b"), 3),
        ("a,b\nabout 1,7\n1,2\n3,5\n4,4\n", ("a", "b"), 4),
        ("Site,North\nRows,3\n\nx,y\n1,2\n3,5\n4,4\n6,1\n7,7\n", ("x", "y"), 5),
        ("site\tx\ty\nSite 1\t1\t2\nSite 2\t3\t5\n", ("site", "x", "y"), 2),
        ("name,x,y\nAnn,1,9\nBo,5,3\nCy,2,2\nMax,7,4\n", ("name", "x", "y"), 4),
        ("kind,x\ntotal,1\npart,5\ntotal,2\npart,7\n", ("kind", "x"), 4),
        ('part,x\n5" nail,1\n6" nail,2\n', ("part", "x"), 2),
        ("air temp   wind speed\n1.5   2\n2.5   3\n", ("air temp", "wind speed"), 2),
        ("x,y,note\n1,2\n3,5,late\n4,4\n6,1\n", ("x", "y", "note"), 4),
        ("x,y,z,note,more\n1,2,3\n3,5,1,late\n4,4,2\n", ("x", "y", "z", "note", "more"), 3),
        ("x,y,\n1,2,\n3,5,late\n4,4,\n", ("x", "y", "column 3"), 3),
        ("a,b,c,d\n1,2,x,y\n3,5,z,w\n", ("a", "b", "c", "d"), 2),
        ("Q1 2020,Q2 2020\n1,2\n3,5\n", ("Q1 2020", "Q2 2020"), 2),
        ("who,x,y\nAl,1,2\nBo,ill,NA\nCy,3,5\nDi,4,4\n", ("who", "x", "y"), 3),
        ("'=a,'-b,c\n" + BODY, ("=a", "-b", "c"), 6),
        ("m,s,g\n" + BODY, ("m", "s", "g"), 6),
        ("dose,10%,20%,50%\n1.5,2.5,3.5,1.25\n2.5,3.5,1.5,6.5\n", ("dose", "10%", "20%", "50%"), 2),
        ("[a],{b},<c>\n" + BODY, ("[a]", "{b}", "<c>"), 6),
        ("<table>,b,c\n" + BODY, ("<table>", "b", "c"), 6),
    ],
)
def test_names_and_rows(text, names, n_rows):
    table = read_table(text)
    assert (table.names, len(table.frame)) == (names, n_rows)


def test_a_bad_cell_and_a_short_row_are_gaps_with_their_lines():
    table = read_table(PLAIN + "1,abc,3\n4,5\n6,7,8\n")
    assert table.frame.isna().sum().tolist() == [0, 1, 1]
    text = " ".join(note.text for note in table.notes)
    assert "'abc' on line 8" in text
    assert "line 9" in text


def test_the_user_can_overrule_the_lines():
    text = PLAIN + "19.5,149,14.75\n"
    assert len(read_table(text, last_row=8).frame) == 7
    assert len(read_table(text, last_row=4).frame) == 3
    assert read_table(text, header_row=2).names == ("1.5", "20", "-3.25")
    assert read_table("0,1,2\n" + BODY, header_row=0).frame.shape == (7, 3)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"a,b\n1,5,2,5\n3,5,4,25\n", "Line 1 has 2 names.*4 cells"),
        (b"a,b\n1,5,2\n3,4\n1,2,5\n7,7\n2,2\n", "line 2 has 3 cells"),
        (b'a,b\n1,2\n"3,4\n5,6\n', "quotation mark.*line 3"),
        (b'a,b\n1,2\n"3,4\n5,6\n7,8\n9",1\n', "quotation mark.*line 3"),
        ((PLAIN + "\nc,a,b\n" + BODY).encode(), "second table.*line 9"),
        ((PLAIN + "\nu,v,w,z\n1,2,3,4\n").encode(), "second table.*line 9"),
        ((PLAIN + "\nu,v\n1,2\n3,5\n").encode(), "second table.*line 9"),
        (b'[{"a": 1}]', "JSON"),
        (b"<html><table>", "web page"),
        (b"\x1f\x8b\x08\x00\x00\x00\x00\x00\xff\x81", "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_table(data)


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "table.xlsx"  # the content decides, not the name
    path.write_text(PLAIN)
    for source in (path, str(path), PLAIN, io.StringIO(PLAIN), io.BytesIO(PLAIN.encode())):
        assert_array_equal(read_table(source).frame, VALUES)
    with pytest.raises(InputError, match="cannot be opened"):
        read_table(tmp_path / "absent.csv")


def test_quoted_line_breaks_survive_the_edges_of_batches(monkeypatch):
    monkeypatch.setattr(grid, "BATCH_CHARACTERS", 23)
    frame = pd.DataFrame({"x": np.arange(40) * 1.5, "note": ["one", "two\nor, three"] * 20})
    assert read_table(frame.to_csv(index=False)).frame.equals(frame)


@pytest.mark.parametrize("seed", range(150))
def test_damaged_text_is_read_or_refused_but_never_crashes(seed):
    rng = np.random.default_rng(seed)
    data = bytearray(list(SAME_TABLE.values())[seed % len(SAME_TABLE)][0].encode())
    pieces = [b'"', b"\n", b",", b";", b"\t", b" ", b"\0", b"\xff", b"1e999", b"1/2/20", b"#", b""]
    for _ in range(rng.integers(1, 12)):
        at = rng.integers(len(data) + 1)
        data[at : at + rng.integers(12)] = pieces[rng.integers(len(pieces))]
    try:
        frame = read_table(bytes(data)).frame
    except InputError:
        return
    assert frame.size
    assert frame.columns.is_unique


def test_real_files_match_their_known_readings(shared_data):
    for name, right in json.loads((shared_data / "messy" / "expected.json").read_text()).items():
        numbers = read_table(shared_data / "messy" / name).frame.select_dtypes("number")
        assert numbers.shape == (right["rows"], right["n_numeric"])
        assert_allclose(numbers.mean(), right["column_means"], rtol=1e-7)  # 8 digits are given
