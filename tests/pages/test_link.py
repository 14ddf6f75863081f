import random
from math import inf

import pytest

import lingam_core as lc
from lingam_core.model.settings import Settings
from pages._ui import link
from pages._ui.datasets import OPENING, Dataset, from_recipe
from tests.pages.harness import open_page, rerun, words


@pytest.mark.parametrize(
    "recipe",
    [OPENING, {"example": "sachs"}, {"variables": 5, "density": inf, "nonlinear": True, "seed": 7}],
)
def test_an_address_gives_back_its_data_and_settings(recipe):
    settings = Settings(
        method="direct", left="wald", alpha=0.00225, show_truth=True, unit_free=False
    )
    assert link.parse(link.query_of(recipe, settings)) == (recipe, settings)


def test_the_address_follows_the_controls_and_a_reload_gives_the_same_screen():
    app = open_page("explore", query={"variables": "6", "seed": "3"})
    rerun(app.selectbox("setting.left").select("wald"))
    again = open_page("explore", query=dict(app.query_params))
    assert again.session_state["settings"] == Settings(left="wald")
    assert again.session_state["dataset"].frame.equals(lc.simulate(6, seed=3).frame)


def test_a_users_own_data_never_enters_the_address():
    frame = lc.simulate(3, 200).frame.add_prefix("secret")
    app = open_page("explore", frame=frame, knowledge=lc.Knowledge(roots=["secretx1"]))
    assert list(app.query_params) == ["data"]
    assert "never hold" in words(open_page("explore", query=dict(app.query_params)))


def test_the_notice_that_this_is_the_example_goes_when_other_data_is_loaded():
    app = open_page("explore", query={"data": "own"})
    assert "never hold" in words(rerun(app))
    app.session_state["dataset"] = Dataset(name="mine.csv", frame=lc.simulate(3, 200).frame)
    assert "never hold" not in words(rerun(app))


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("explore", {"alpha": "nan", "left": "wald"}),
        ("explore", {"variables": "201"}),
        ("explore", {"variables": "200", "rows": "100001"}),
        ("explore", {"rows": "3"}),
        ("explore", {"example": "![](http://localhost/x.png)"}),
        ("learn", {"lesson": "10"}),
        ("learn", {"lesson": "5", "n": "99999999"}),
    ],
)
def test_a_damaged_link_gets_a_message_and_the_defaults(page, query):
    app = open_page(page, query=query)
    assert "This link is damaged" in words(app)
    assert app.session_state["settings"] == Settings()
    assert app.session_state["dataset"].recipe == OPENING
    assert not any("![](" in warning.value for warning in app.warning)


def test_any_query_opens_or_is_refused_in_words():
    rng = random.Random(0)
    keys = "example variables rows generator density noise hidden_cause nonlinear outliers seed "
    keys += "method unit_free left right follow alpha show_truth data other"
    values = ["", " ", "0", "1", "2", "12", "-1", "0.05", "1e999", "nan", "inf", "٣", "9" * 5000]
    values += ["1_0", "\0", "sachs", "pac", "hubs", "2011", "gaussian", "left", "search", "<b>"]
    opened = 0
    for _ in range(4000):
        query = {key: rng.choice(values) for key in rng.sample(keys.split(), rng.randint(1, 3))}
        try:
            recipe, settings = link.parse(query)
            from_recipe(recipe)
        except lc.InputError:
            continue
        assert settings.alpha in lc.ALPHAS
        opened += 1
    assert opened > 100
