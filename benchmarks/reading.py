"""How long `read_table` and `prepare` take, for each format and as files grow."""

import io
import os
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
import pandas as pd

from lingam_core.data import prepare, read_table
from lingam_core.simulate import simulate

T = TypeVar("T")


def files() -> Iterator[tuple[str, bytes]]:
    frame = simulate(20, 130_000).frame
    text = frame.to_csv(index=False).encode()
    yield "CSV, full precision, a tenth", text[: text.index(b"\n", len(text) // 10)]
    yield "CSV, full precision", text
    yield "Semicolons and decimal commas", text.replace(b",", b";").replace(b".", b",")
    yield "Every cell quoted", b'"' + text.replace(b",", b'","').replace(b"\n", b'"\n"')[:-1]
    short = frame.round(2).to_csv(index=False).encode()
    yield "CSV, two decimals", short + short.partition(b"\n")[2] * 3
    mixed = frame.iloc[:, :8].round(3)
    mixed["when"] = pd.date_range("2020", periods=len(frame), freq="h").strftime("%d/%m/%Y %H:%M")
    mixed["who"] = [f"Größe {row}" for row in range(len(frame))]
    mixed.loc[np.arange(len(frame)) % 50 == 0, "x1"] = np.nan
    text = mixed.to_csv(index=False, na_rep="n/a").encode("cp1252")
    yield "Dates, text and gaps in Windows-1252", text + text.partition(b"\n")[2] * 4
    yield "Parquet", frame.to_parquet()
    workbook = io.BytesIO()
    frame.head(20_000).to_excel(workbook, index=False)
    yield "xlsx", workbook.getvalue()


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    """The result and its processor seconds, with those of the process that reads workbooks."""
    start = sum(os.times()[:4])
    result = work(*arguments)
    return result, sum(os.times()[:4]) - start


def main() -> None:
    print("| File | MB | Million cells | `read_table` (s) | `prepare` (s) |\n|---|--:|--:|--:|--:|")
    for name, data in files():
        table, reading = timed(read_table, data)
        _, preparing = timed(prepare, table)
        size = f"{len(data) / 1e6:.0f} | {table.frame.size / 1e6:.1f}"
        print(f"| {name} | {size} | {reading:.2f} | {preparing:.2f} |")


if __name__ == "__main__":
    main()
