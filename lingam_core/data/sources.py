"""From a path, bytes, an open file or pasted text to the text of a table."""

import os
import re
from typing import IO, Any

from lingam_core.data.limits import MAX_BYTES, require_bytes
from lingam_core.model.messages import InputError
from lingam_core.model.table import quoted

Source = str | os.PathLike[str] | bytes | bytearray | IO[Any]

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 (little-endian, no mark)",
    "utf_16_be": "UTF-16 (big-endian, no mark)",
    "cp1252": "Windows-1252",
    "gbk": "GBK",
    "cp932": "Shift-JIS",
}
_FORMATS = "Save the table as CSV, TSV, xlsx, xls, ods or Parquet."
_OTHER_FORMATS = {
    r"LiNGAM Explorer analysis": "a saved analysis, which has its own control for opening it",
    r"%PDF-": "a PDF document",
    r"(?i:<\?xml|<!doctype|<html|<table[^>]*>\s*<)": "a web page or XML",
    r'\[\s*\[\s*[-\d"]|(?:\[\s*)?\{\s*"[^"]*"\s*:': "JSON",
    r"[^\0]*\0": "not text, or not in the encoding that it was read in",
}


def load(source: Source) -> bytes | str:
    """The content of a source. A string is pasted text if it has a line break, or else a path."""
    content: bytes | str
    if isinstance(source, bytes | bytearray):
        content = bytes(source)
    elif isinstance(source, str) and ("\n" in source or "\r" in source):
        content = source
    elif isinstance(source, str | os.PathLike):
        content = _read_path(os.path.expanduser(source))
    elif hasattr(source, "read"):
        if hasattr(source, "seekable") and source.seekable():
            source.seek(0)
        content = source.read(MAX_BYTES + 1)
    else:
        raise InputError(
            f"A table is read from a path, bytes, an open file or text, not a "
            f"{type(source).__name__}. For a DataFrame, go straight to `prepare`."
        )
    require_bytes(len(content))
    return content


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that gave it."""
    encoding = encoding or _guess_encoding(data)
    try:
        return data.decode(encoding), encoding
    except (UnicodeError, LookupError):
        raise InputError(
            f"This file cannot be read as {ENCODINGS.get(encoding, quoted(encoding))}. "
            "Choose another encoding."
        ) from None


def _guess_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table of numbers is mostly punctuation, which the default threshold takes for noise.
    best = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=10).best()
    if best is None:
        raise InputError(
            "This file is not text in UTF-8, UTF-16, Windows-1252, GBK or Shift-JIS. If it is "
            "compressed, unpack it. Otherwise choose its encoding, or save the table as CSV, "
            "xlsx or Parquet."
        )
    return best.encoding


def table_text(text: str) -> bytes:
    """Text as UTF-8 for the splitter, unless it is plainly something else than a table."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    head = text[:4096].lstrip()
    for pattern, what in _OTHER_FORMATS.items():
        if re.match(pattern, head):
            raise InputError(f"This file is {what}. {_FORMATS}")
    return text.encode(errors="replace")


def _read_path(path: str) -> bytes:
    try:
        require_bytes(os.path.getsize(path))
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"The file {quoted(path, 200)} cannot be opened: {error.strerror}. Check the path."
        ) from None
