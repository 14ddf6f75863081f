import io

import numpy as np
import pandas as pd
import pytest

import lingam_core as lc
from lingam_core.data import EXAMPLES, prepare, read_table
from pages._ui.datasets import from_recipe
from tests.pages.harness import open_page, rerun, words

FRAME = lc.simulate(3, 60, noise="uniform").frame.set_axis(list("abc"), axis="columns").round(2)
VIEWS = ["Table", "Histograms", "Scatter matrix", "Known graph", "Columns and logs"]


class Page:
    """The Data page on given tabs, which AppTest would forget between runs."""

    def __init__(self, source, view="Table", **options):
        self.tabs = {"data.source": source, "data.view": view}
        self.app = open_page("data", state=self.tabs, **options)

    @property
    def dataset(self):
        return self.app.session_state["dataset"]

    def run(self):
        for key, tab in self.tabs.items():
            self.app.session_state[key] = tab
        self.app = rerun(self.app)
        return self

    def view(self, view):
        self.tabs["data.view"] = view
        return self.run()

    def set(self, kind, label, value):
        next(one for one in self.app.get(kind) if one.label == label).set_value(value)
        return self.run()

    def click(self, label):
        return self.set("button", label, True)

    def upload(self, data, key="data.file"):
        data = data.to_csv(index=False) if isinstance(data, pd.DataFrame) else data
        data = data.encode() if isinstance(data, str) else data
        self.app.file_uploader(key=key).set_value(("mine.csv", data, "text/csv"))
        return self.run()


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("size", [2, 200])
def test_every_view_copes_with_odd_names_and_any_width(view, size):
    made = lc.simulate(size, 210)
    names = ["**$a$** <i>", "_index", *made.frame.columns[2:]]
    truth = lc.Graph(names=tuple(names), adjacency=made.graph.adjacency, matrix=made.graph.matrix)
    page = Page("Upload", view, frame=made.frame.set_axis(names, axis="columns"), truth=truth)
    assert not page.app.error
    assert page.app.get("plotly_chart") or page.app.dataframe or page.app.multiselect


def test_the_controls_follow_a_link_and_change_the_simulation():
    page = Page("Simulate", query={"variables": "5", "seed": "7"})
    assert page.app.number_input(key="data.simulate.variables").value == 5
    page.set("toggle", "Hidden common cause", True).set("toggle", "Gaussian noise", True)
    expected = lc.simulate(5, seed=7, hidden_cause=True, noise="gaussian")
    assert page.dataset.frame.equals(expected.frame)
    assert from_recipe(page.dataset.recipe).frame.equals(expected.frame)
    assert expected.broken[0] in words(page.app)
    page.set("number_input", "Rows", 3)
    assert "at least 10 rows" in words(page.app)
    assert len(page.dataset.frame) == 1000


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_shows_its_story_and_credit(key):
    page = Page("Gallery", "Known graph", query={"example": key})
    assert EXAMPLES[key].story in words(page.app)
    assert EXAMPLES[key].credit in words(page.app)


def test_an_edited_model_is_simulated_and_a_cycle_is_refused_and_drawn():
    page = Page("Build a model").click("Simulate this model")
    assert page.dataset.truth.n_edges == 3
    cycle = pd.DataFrame({"cause": list("abc"), "effect": list("bca"), "weight": 1.0})
    page.app.session_state["data.edges.start"] = cycle
    page.set("number_input", "Seed", 1)
    assert "form a cycle" in words(page.app)
    assert len(page.app.get("plotly_chart")) == 1
    assert "study" in page.dataset.frame


@pytest.mark.parametrize("bad", [b"", b"\x00\xff\x81", b"a\n1\n2\n", b"a,b\n1,2\n", b"PK\x03\x04"])
def test_a_failed_upload_leaves_the_data_and_its_results(bad):
    page = Page("Upload").upload(FRAME)
    dataset, results = page.dataset, page.app.session_state["cache"]
    page.upload(bad)
    assert "The data in use is unchanged" in words(page.app)
    assert page.dataset is dataset
    assert page.app.session_state["cache"] is results


def test_remedies_columns_and_logs_can_be_replayed_from_the_file_and_undone():
    frame = FRAME.assign(d=np.exp(np.sin(np.arange(60) ** 2)), who="x", **{"**k**": 1})
    frame.loc[5, "a"] = -999
    page = Page("Upload").upload(frame)
    assert "Set aside '**k**'" in words(page.app)
    page.click("Treat -999 as missing").view("Columns and logs")
    page.app.multiselect[0].unselect("b")
    page.app.multiselect[1].select("d")
    page.click("Apply")
    assert (list(page.dataset.frame), len(page.dataset.frame)) == (["a", "c", "log(d)"], 59)
    source = page.dataset.source
    again = prepare(read_table(frame.to_csv(index=False), **source.read).frame, **source.prepare)
    assert again.frame.equals(page.dataset.frame)
    assert page.click("Undo all changes").dataset.frame.shape == (60, 4)


def test_a_binary_column_can_be_declared_to_have_no_causes():
    page = Page("Gallery", query={"example": "galton"}).click("Declare no causes")
    assert page.app.session_state["settings"].knowledge.roots == ("male",)
    assert not page.app.info


def test_an_ambiguous_file_is_settled_by_one_click():
    rows = "".join(f"{1 + row**2 % 7},{row**3 % 900 + 100};{row * 5 % 11}\n" for row in range(20))
    page = Page("Upload").upload("a;b\n" + rows)
    assert "could be 1100 or 1.1" in words(page.app)
    assert page.click("It is 1.1").dataset.frame.a[0] == 1.1
    assert page.set("selectbox", "Decimal mark", ".").dataset.frame.a[0] == 1100


def test_another_sheet_can_be_chosen_when_the_first_is_refused():
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer) as book:
        FRAME.assign(on="01/02/2020").to_excel(book, sheet_name="first", index=False)
        FRAME.to_excel(book, sheet_name="second", index=False)
    page = Page("Upload").upload(buffer.getvalue())
    assert page.set("selectbox", "Sheet", "second").dataset.frame.equals(FRAME)


def test_a_table_with_too_many_columns_offers_a_choice():
    page = Page("Upload").upload(pd.DataFrame(np.random.default_rng(0).random((30, 250))))
    assert "up to 200 variables" in words(page.app)
    assert page.click("Use these columns").dataset.frame.shape == (30, 10)


def test_pasted_cells_are_read_and_a_pasted_path_is_only_text(tmp_path):
    FRAME.to_csv(tmp_path / "table.csv")
    page = Page("Paste")
    page.app.text_area[0].set_value(str(tmp_path / "table.csv"))
    assert page.click("Read").dataset.recipe is not None
    page.app.text_area[0].set_value(FRAME.to_csv(sep="\t", index=False))
    assert page.click("Read").dataset.frame.equals(FRAME)


def test_a_known_graph_is_attached_to_uploaded_data():
    page = Page("Upload").upload(FRAME.assign(k=1)).view("Known graph")
    assert page.upload("cause,effect\na,b\nk,c\n", "data.truth").dataset.truth.n_edges == 1
    assert "'z', which the table" in words(page.upload("a,z\n", "data.truth").app)
    assert page.dataset.truth.names == ("a", "b", "c")


def test_a_single_series_is_pointed_to_its_own_page():
    page = Page("Upload").upload(FRAME[["a"]])
    assert any("Time series" in link.proto.label for link in page.app.get("page_link"))
