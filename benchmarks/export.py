"""How long each file takes to make, and how large it is. Run: python -m benchmarks.export"""

import os
from collections.abc import Callable, Sized
from functools import partial

import lingam_core as lc
from lingam_core.export.finding import Finding
from lingam_core.export.formats import FORMATS
from lingam_core.export.report import report

SIZES = ((10, 1000), (50, 2000), (200, 10_000), (20, 1_000_000))


def measured(make: Callable[[], object]) -> str:
    """Processor time, that of the PNG's own process included, and the size of the result."""
    start = sum(os.times()[:4])
    made = make()
    size = f", {len(made) / 1000:,.0f} kB" if isinstance(made, Sized) else ""
    return f"{sum(os.times()[:4]) - start:.2f} s{size}"


def column(variables: int, rows: int) -> dict[str, str]:
    frame = lc.simulate(variables, rows).frame
    graph = lc.prune(lc.fit(frame))
    finding, analysis = Finding(graph, lc.check(graph)), lc.Analysis(frame=frame)
    work: dict[str, Callable[[], object]] = {
        entry.label: partial(entry.write, finding) for entry in FORMATS.values()
    }
    work["Report"] = partial(report, finding, name="Simulation")
    work["Save"] = analysis.to_bytes
    work["Open"] = partial(lc.open_analysis, analysis.to_bytes())
    return {"Edges": f"{graph.n_edges:,}"} | {name: measured(make) for name, make in work.items()}


def main() -> None:
    column(3, 100)  # loads the libraries
    columns = [column(*size) for size in SIZES]
    print("| |", " | ".join(f"{variables} × {rows:,}" for variables, rows in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(cells[name] for cells in columns), "|")


if __name__ == "__main__":
    main()
