import pytest

from lingam_core import InputError
from lingam_core.data import EXAMPLES, read_graph
from lingam_core.export.spreadsheet import to_csv
from lingam_core.model.graph import Graph

NAMES = ["rain", "mud", "2020", "wind"]


@pytest.mark.parametrize(
    "text",
    [
        "cause,effect\nrain,mud\nmud,2020\n",
        "rain,mud\nmud,2020\n",
        "Target;Source;weight\nmud;rain;0,5\n2020;mud;2\n",
        "first\tsecond\nRAIN\tmud \nmud\t2020\nmud\t2020\n",
        "rain mud\nmud 2020\n",
        "rain -> mud\nmud → 2020\n",
        ",cause,effect\n0,rain,mud\n1,mud,2020\n",
    ],
)
def test_ways_to_write_an_edge_list(text):
    graph = read_graph(text, NAMES)
    assert graph.names == tuple(NAMES)
    assert set(graph.to_networkx().edges) == {("rain", "mud"), ("mud", "2020")}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cause,effect\nrain,snow\n", "'snow', which the table does not have"),
        ("rain,mud\nmud,rain\n", "cycle: .* → .* → "),
        (",rain,mud\nrain,0,1\nmud,0,0\n", "matrix"),
        ("rain,mud,strong\n", "weight must be a number"),
        ("\n", "has none"),
    ],
)
def test_a_wrong_list_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_graph(text, NAMES)


@pytest.mark.parametrize(
    "graph", [EXAMPLES["sachs"].load().graph, Graph.from_edges([("=1+1", "NA", -1.234)])]
)
def test_a_downloaded_graph_reads_back(graph):
    assert read_graph(to_csv(graph.edges), graph.names).edges.equals(graph.edges)
