import re
from html.parser import HTMLParser

import numpy as np
import pytest

import lingam_core as lc
from tests.export.names import ODD


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.pieces = set(), [], []
        self.feed(path.read_text(encoding="utf-8"))
        self.text = "".join(self.pieces)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.pieces += [data] if data.strip() else []

    def row(self, first, length):
        """The last run of text that starts with this cell."""
        start = len(self.pieces) - self.pieces[::-1].index(first)
        return self.pieces[start : start + length]


@pytest.fixture
def report(tmp_path):
    def write(graph, **options):
        lc.write_report(graph, tmp_path / "report.html", **options)
        return Page(tmp_path / "report.html")

    return write


def test_users_text_stays_text_and_nothing_is_fetched(report, odd_graph):
    page = report(odd_graph, name="</title><script>1</script>", notes=["<iframe src=x>"])
    assert not page.tags & {"script", "img", "iframe", "a", "object"}
    assert [pair for pair in page.attributes if pair[0] in ("src", "href")] == [("href", "data:,")]
    for text in (*ODD, "</title><script>1</script>", "<iframe src=x>"):
        assert text in page.text


def test_it_holds_the_caveats_the_checks_and_the_graph(report, gaussian_graph):
    page, checks = report(gaussian_graph), lc.check(gaussian_graph)
    for text in (checks.summary, "direction undecided", *(check.verdict for check in checks)):
        assert text in page.text
    assert page.text.index(gaussian_graph.caveats[0].text) < page.text.index("Causal order")
    assert page.attributes.count(("class", "edge")) == gaussian_graph.n_edges


def test_each_check_has_its_picture_with_the_points_in_place(report, gaussian_graph):
    page, checks = report(gaussian_graph), lc.check(gaussian_graph)
    assert all(check.picture.caption in page.text for check in checks)
    assert page.attributes.count(("class", "bars flagged")) >= 2
    path = page.attributes[page.attributes.index(("class", "dots")) + 1][1]
    drawn = np.array(re.findall(r"M([\d.]+) ([\d.]+)", path), dtype=float)
    points = checks["fit"].picture.points
    np.testing.assert_allclose(drawn, points[["x", "y"]] * [146, -81] + [150, 85], atol=0.06)


def test_the_data_summary_agrees_with_pandas(report):
    frame = lc.simulate(3, 400, seed=2).frame * [1e-4, 1, 1e4] + [0, 1013, 0]
    page = report(lc.prune(lc.fit(frame)))
    for name, column in frame.items():
        shown = [float(cell.replace(",", "")) for cell in page.row(name, 5)]
        expected = column.agg(["mean", "std", "min", "median", "max"])
        np.testing.assert_allclose(shown, expected, rtol=0, atol=0.005 * column.std())


def test_it_holds_the_settings_and_the_resampled_results(report):
    simulation = lc.simulate(4, 500, seed=1)
    knowledge = lc.Knowledge(required=[tuple(simulation.order[:2])])
    graph = lc.prune(lc.fit(simulation.frame, knowledge=knowledge, unit_free=False), "wald", 0.02)
    intervals = lc.effect_intervals(graph, resamples=50)
    stability = lc.bootstrap(graph, resamples=50)
    page = report(graph, stability=stability, intervals=intervals, truth=simulation.graph)
    assert page.row("Required edges", 1) == [" → ".join(simulation.order[:2])]
    assert page.row("Level α", 1) == ["0.02"]
    strongest = graph.edges.loc[graph.edges.standardised.abs().idxmax()]
    sentence = lc.effect(graph, strongest.cause, strongest.effect, intervals=intervals).sentence
    right = lc.score(graph, simulation.graph).right
    for text in ("published steps", "50 resamples", sentence, f"{right} right"):
        assert text in page.text


def test_a_graph_without_edges_or_level_has_a_report(report):
    frame = lc.simulate(2, 300, density=0).frame
    page = report(lc.prune(lc.fit(frame), "adaptive-lasso"))
    assert "kept no edge" in page.text
    assert "Level α" not in page.text


def test_results_of_another_graph_are_refused(report, odd_graph, gaussian_graph):
    with pytest.raises(lc.InputError, match="another graph"):
        report(odd_graph, stability=lc.bootstrap(gaussian_graph, resamples=20))
