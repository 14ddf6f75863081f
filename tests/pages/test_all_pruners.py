from streamlit.testing.v1 import AppTest

import lingam_core as lc
from tests.pages.harness import rerun, words


def view(variables, rows, alpha, known):
    import lingam_core as lc
    from pages._ui import all_pruners, cache, state

    simulation = lc.simulate(variables, rows, density=known, seed=0)
    state.update(alpha=alpha)
    fit = cache.remember("fit", lambda: lc.fit(simulation.frame))
    all_pruners.show(fit, simulation.graph if known else None)


def opened(variables, rows, alpha=0.05, known=True):
    return rerun(
        AppTest.from_function(view, args=(variables, rows, alpha, known), default_timeout=120)
    )


def test_each_pruner_has_scores_or_a_reason():
    app = opened(6, 60)
    scores = app.dataframe[0].value
    assert len(scores) == len(lc.PRUNERS) - 1
    assert scores.f1.between(0, 1).all()
    assert "Adaptive lasso (no α)" in set(scores.pruner)
    assert "Resampling cuts the rows into 10 blocks" in words(app)


def test_more_resamples_are_offered_at_a_small_alpha():
    app = opened(2, 200, alpha=0.0005, known=False)
    assert "keeps any edge" in words(app)
    assert "f1" not in app.dataframe[0].value
    assert "cannot resolve α below 0.002. Use 20,000" in app.toggle[0].label
    assert len(rerun(app.toggle[0].set_value(True)).dataframe[0].value) == len(lc.PRUNERS)


def test_a_slow_pruner_waits_to_be_asked_for():
    app = opened(45, 1100)
    assert [button.label.split(" (")[0] for button in app.button] == ["Run MODELFIT too"]
    assert "MODELFIT" not in set(app.dataframe[0].value.pruner)
