"""What each cell of text is: a blank, a gap, a number, a date or plain text.

Cells are judged one by one, in bulk. Whether 1,234 is about one or about a thousand
depends on its neighbours, so such a cell is only marked here; `columns` decides.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lingam_core.data.dates import ANY_DATE
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray

BLANK, GAP, NUMBER, DATE, TEXT = range(5)

# Bits that say how a number was written.
POINT = 1  # with a decimal point
COMMA = 2  # with a decimal comma
UNSURE = 4  # but that mark could also part the thousands
PERCENT = 8
MONEY = 16
GROUPED = 32  # with its thousands parted
FLAGGED = 64  # with a footnote mark

_GAP = (  # but Na is sodium
    r"(?i)^(?:(?-i:NA|na)|n[./]+a\.?|-?nan|nat|<na>|none|null|nil|missing|unknown|n\.?/?d\.?"
    r"|k\.a\.|\\n|\?+|[-–—]+|\.{1,3}|…|\*+|:|#+|#(?:n/a|nv|name\?|(?:div/0|value|ref|num|null"
    r"|wert|zahl|bezug|valeur|spill|calc)!)|err:\d+|缺失|无|欠損)$"
)
# Sixteen digits with no fraction are a label, such as a card number: a float would round them.
_PLAIN = r"^-?(?:\d{1,15}|(?:\d+[.,]\d*|[.,]\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)$"
_UNSURE = r"^-?[1-9]\d{0,2}[.,]\d{3}$"
_NUMERAL = (
    r"(?i)^(?:[^\pL]|[ed][-+]?\d|r\$|us\$|inf|inity|chf|eur|usd|gbp|kr|zł|円|元)+(?: [bepr])?$"
)
_FLAG = r"(\d)(?: ?[*†‡]+| [bepr])$"  # the letters: break, estimate, provisional, revised
_MONEY = r"(?i)(?:r|us)?\p{Sc}|chf|eur|usd|gbp|kr|zł|円|元"
_RESPELLINGS = (
    (r'^="(.*)"$', r"\1"),  # keeps a spreadsheet from reformatting the number
    (r"[−–‒▲△]", "-"),
    (r"^\+ ?", ""),
    (r"^\((.*\d) ?\)$", r"-\1"),  # an accountant's negative
    (r"^([^-]*\d) ?-$", r"-\1"),
    (r"^- +", "-"),
    (r"(\d)[dD]([-+]\d+)$", r"\1e\2"),  # Fortran's exponent
)
# Each form of thousands: its pattern, what parts the groups, and what it shows of the decimals.
_GROUPINGS = (
    (r"^-?[1-9]\d{0,2}(?:[ '’]\d{3})+(?:[.,]\d+)?$", "[ '’]", 0),
    (r"^-?[1-9]\d{0,2}(?:(?:,\d{2,3})*,\d{3}\.\d*|(?:,\d{2,3})+,\d{3})$", ",", POINT),
    (r"^-?[1-9]\d{0,2}(?:(?:\.\d{3})+,\d*|(?:\.\d{3}){2,})$", r"\.", COMMA),
)


class Cells(NamedTuple):
    kind: IntArray
    number: FloatArray  # NaN unless a NUMBER; an UNSURE mark is read as a decimal one
    style: IntArray


def read_cells(cells: pa.Array) -> Cells:
    """Judge cells that have been trimmed of spaces.

    >>> read_cells(pa.array(["1,5", "(1 200)", "−3%", "n/a", "word"])).number.tolist()
    [1.5, -1200.0, -3.0, nan, nan]
    """
    # Tables repeat their values, so each spelling is judged once.
    coded = cells.dictionary_encode()
    read = _plain_numbers(coded.dictionary)
    if (others := np.flatnonzero(read.kind != NUMBER)).size:
        for whole, part in zip(read, _other_cells(coded.dictionary.take(others)), strict=True):
            whole[others] = part
    at = np.asarray(coded.indices).astype(np.intp)
    return Cells(read.kind[at], read.number[at], read.style[at])


def matches(cells: pa.Array, pattern: str) -> BoolArray:
    return np.asarray(pc.match_substring_regex(cells, pattern))


def _plain_numbers(cells: pa.Array) -> Cells:
    plain = matches(cells, _PLAIN)
    numerals = cells if plain.all() else cells.filter(plain)
    point, comma = (np.asarray(pc.find_substring(numerals, mark)) for mark in ".,")
    marks = (POINT * (point >= 0) + COMMA * (comma >= 0)).astype(np.int8)
    after_mark = np.asarray(pc.binary_length(numerals)) - np.maximum(point, comma) - 1
    threes = np.flatnonzero((marks > 0) & (after_mark == 3))
    marks[threes[matches(numerals.take(threes), _UNSURE)]] |= UNSURE
    if comma.max(initial=-1) >= 0:
        numerals = pc.replace_substring(numerals, ",", ".")
    number, style = np.full(len(cells), np.nan), np.zeros(len(cells), np.int8)
    number[plain], style[plain] = np.asarray(pc.cast(numerals, pa.float64())), marks
    return Cells(np.where(plain, np.int8(NUMBER), np.int8(TEXT)), number, style)


def _other_cells(cells: pa.Array) -> Cells:
    kind = np.full(len(cells), TEXT, np.int8)
    kind[matches(cells, _GAP)] = GAP
    kind[np.asarray(pc.binary_length(cells)) == 0] = BLANK
    with_digits = np.flatnonzero(matches(cells, r"(?i)\pN|inf|∞"))
    if with_digits.size:
        kind[with_digits[matches(cells.take(with_digits), ANY_DATE)]] = DATE
    read = Cells(kind, np.full(len(cells), np.nan), np.zeros(len(cells), np.int8))
    rest = with_digits[kind[with_digits] == TEXT]
    if rest.size:
        rest = rest[matches(cells.take(rest), _NUMERAL)]
        for whole, part in zip(read, _dressed_numbers(cells.take(rest)), strict=True):
            whole[rest] = part
    return read


def _dressed_numbers(cells: pa.Array) -> Cells:
    """Numbers with signs, symbols or grouped thousands."""
    # Normalising would make 10² into 102.
    cells = pc.utf8_normalize(pc.replace_substring_regex(cells, r"\p{No}", "^"), "NFKC")
    style = (PERCENT * matches(cells, "%") + MONEY * matches(cells, _MONEY)).astype(np.int8)
    if (flagged := matches(cells, _FLAG)).any():
        cells = pc.replace_substring_regex(cells, _FLAG, r"\1")
        style[flagged] |= FLAGGED
    if style.any():
        cells = pc.replace_substring_regex(cells, rf"^([-−(]?)(?:%|{_MONEY}) *", r"\1")
        cells = pc.replace_substring_regex(cells, rf" ?(?:%|{_MONEY})(\)?)$", r"\1")
    for pattern, replacement in _RESPELLINGS:
        if matches(cells, pattern).any():
            cells = pc.replace_substring_regex(cells, pattern, replacement)
    for pattern, between, mark in _GROUPINGS:
        if (fits := matches(cells, pattern)).any():
            cells = pc.if_else(fits, pc.replace_substring_regex(cells, between, ""), cells)
            style[fits] |= mark | GROUPED
    read = _plain_numbers(cells)
    read.style[style & GROUPED > 0] &= ~UNSURE
    read.style[:] = np.where(read.kind == NUMBER, read.style | style, 0)
    for sign, pattern in ((1, ""), (-1, "-")):
        infinite = matches(cells, f"(?i)^{pattern}(?:inf|infinity|∞)$")
        read.kind[infinite], read.number[infinite] = NUMBER, sign * np.inf
    return read
