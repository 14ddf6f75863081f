import ast
import subprocess
import sys
from math import inf, nan

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import lingam_core as lc
from lingam_core.export.script import script
from lingam_core.export.source import FileSource
from lingam_core.model.settings import Settings
from tests.export.names import ODD


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(text):
    exec(text, variables := {})
    return variables


def test_it_runs_as_a_program_and_prints_the_edges(folder):
    recipe = {"variables": 4, "rows": 500, "seed": 7}
    simulation = lc.simulate(**recipe)
    analysis = lc.Analysis(frame=simulation.frame, truth=simulation.graph)
    (folder / "a.py").write_text(text := script(analysis, recipe), encoding="utf-8")
    done = subprocess.run([sys.executable, "a.py"], capture_output=True, text=True, check=True)
    edges = lc.prune(lc.fit(simulation.frame), "pac", 0.05).edges
    printed = [line.split()[:2] for line in done.stdout.splitlines()[2 : 2 + len(edges)]]
    assert printed == edges[["cause", "effect"]].to_numpy().tolist() != []
    assert len(text.splitlines()) < 30


@pytest.mark.parametrize("pruner", lc.PRUNERS)
def test_it_uses_every_setting(pruner):
    recipe = {"variables": 4, "rows": 400, "density": inf, "outliers": True, "seed": np.int64(2)}
    frame = lc.simulate(**recipe).frame
    knowledge = lc.Knowledge(tiers=[["x4"], ["x2"]], sinks=["x1"], required=[("x3", "x1")])
    settings = Settings(left=pruner, follow="left", alpha=0.3, unit_free=False, knowledge=knowledge)
    found = run(script(lc.Analysis(frame=frame, settings=settings), recipe))
    expected = lc.prune(lc.fit(frame, knowledge=knowledge, unit_free=False), pruner, 0.3)
    assert_frame_equal(found["graph"].edges, expected.edges)
    assert (found["fit"].knowledge, found["fit"].steps.unit_free) == (knowledge, False)
    assert (found["graph"].pruner, found["graph"].alpha) == (pruner, expected.alpha)


@pytest.mark.parametrize("method", lc.ESTIMATORS)
def test_it_loads_an_example_and_bootstraps(method):
    example = lc.EXAMPLES["chain"].load()
    analysis = lc.Analysis(frame=example.frame, settings=Settings(method=method))
    found = run(script(analysis, {"example": "chain"}, bootstrap={"resamples": 20, "seed": 3}))
    assert_frame_equal(found["frame"], example.frame)
    assert found["fit"].method == method
    assert (found["stability"].resamples, found["stability"].seed) == (20, 3)


def test_it_reads_and_prepares_a_file_as_the_page_did(folder):
    raw = lc.simulate(4, 300).frame.abs().assign(id="a")
    raw.loc[5, "x2"] = -999
    raw.to_csv(folder / 'it\'s "mine".csv', sep=";", decimal=",", index=False)
    options = {"missing": [("x2", -999.0)], "logs": ("x1",), "drop_rows": [1], "columns": None}
    table = lc.read_table('it\'s "mine".csv')
    frame = lc.prepare(table.frame, **options).frame
    truth = lc.Graph.from_edges([("x2", "x3", nan)], list(frame))
    source = FileSource(name='../it\'s "mine".csv', read=table.options, prepare=options)
    found = run(script(lc.Analysis(frame=frame, truth=truth), source))
    assert frame.shape == (298, 4)
    assert_frame_equal(found["frame"], frame)
    assert_frame_equal(found["truth"].weights, truth.weights)


def test_names_are_never_code(odd_graph):
    names = [*ODD[:-2], '"""\nimport os #', "'); import os; ('\\"]
    frame = odd_graph.fit.sample.frame.set_axis(names, axis=1)
    knowledge = lc.Knowledge(tiers=[names[:1], names[1:]], forbidden=[names[-2:]])
    analysis = lc.Analysis(frame=frame, name=names[-1], settings=Settings(knowledge=knowledge))
    analysis.save("a.lingam")
    text = script(analysis, "a.lingam")
    assert sum(isinstance(node, ast.Import) for node in ast.walk(ast.parse(text))) == 1
    assert run(text)["fit"].knowledge == knowledge
