"""A study of your own: vary one thing, and compare any estimators and pruners."""

from collections.abc import Sequence
from math import inf
from typing import Any

from lingam_core.estimators import ESTIMATORS
from lingam_core.experiments.comparison import (
    MOST_SECONDS,
    SCORES,
    Comparison,
    Method,
    comparison_study,
)
from lingam_core.experiments.study import Study
from lingam_core.model.messages import InputError, choose
from lingam_core.model.screening import MAX_CELLS
from lingam_core.pruners import PRUNERS
from lingam_core.simulate import simulate

BROKEN = {
    "nothing": {},
    "hidden cause": {"hidden_cause": True},
    "curve": {"nonlinear": True},
    "outliers": {"outliers": True},
}
DEFAULTS: dict[str, Any] = {
    "rows": 1000,
    "variables": 10,
    "density": 2,
    "alpha": None,
    "noise": None,
    "generator": "2006",
    "broken": "nothing",
}

MOST_VALUES, MOST_METHODS, MOST_TRIALS = 8, 11, 200
MOST_VARIABLES, MOST_CELLS = 100, 1_000_000
LIMITS = (
    f"Up to {MOST_VALUES} values, {MOST_METHODS} methods and {MOST_TRIALS} trials, on tables of up "
    f"to {MOST_VARIABLES} variables and {MOST_CELLS:,} cells. A step that would take over "
    f"{MOST_SECONDS:g} s a table is left out."
)


def sweep(
    vary: str,
    values: Sequence[Any],
    *,
    estimators: Sequence[str] = ("ica",),
    pruners: Sequence[str] = ("modelfit", "pac"),
    trials: int = 20,
    true_order: bool = False,
    limited: bool = False,
    **fixed: Any,
) -> Study:
    """Compare every estimator with every pruner, at each value of one setting.

    Parameters
    ----------
    vary : a key of `DEFAULTS`. The other keys may be given as keywords.
    limited : apply `LIMITS`, as the app does on a server that others share.

    >>> sweep("rows", [100, 1000], variables=5, trials=10).size
    20
    """
    for name in (vary, *fixed):
        choose(DEFAULTS, name, kind="setting")
    values, methods = list(dict.fromkeys(values)), _methods(estimators, pruners)
    counts = {"values": len(values), "methods": len(methods), "trials": trials}
    for (kind, count), most in zip(
        counts.items(), (MOST_VALUES, MOST_METHODS, MOST_TRIALS), strict=True
    ):
        if count < 1:
            raise InputError(f"A sweep cannot have {count} {kind}. Choose at least one.")
        if limited and count > most:
            raise InputError(
                f"A sweep here can have up to {most} {kind}, and this one has {count}. Choose "
                "fewer, or run it from Python."
            )
    settings = DEFAULTS | fixed
    points = [
        Comparison(
            place={vary: "default" if value is None else value},
            simulation=_simulation(settings | {vary: value}, limited),
            methods=methods,
            true_order=true_order,
            alpha=_level(value if vary == "alpha" else settings["alpha"]),
            timed=("fit", "prune"),
            most_seconds=MOST_SECONDS if limited else inf,
        )
        for value in values
    ]
    order = "given" if true_order else "estimated"
    held = [
        f"{name} {value}"
        for name, value in settings.items()
        if name != vary and value not in (None, "nothing")
    ]
    return comparison_study(
        points,
        measures=(*SCORES, "seconds"),
        title=f"A sweep over {'broken assumptions' if vary == 'broken' else vary}",
        design=f"Held fixed: {', '.join(held)}. The order is {order}.",
        trials=trials,
    )


def _methods(estimators: Sequence[str], pruners: Sequence[str]) -> list[Method]:
    first = {key: choose(ESTIMATORS, key, kind="method").label for key in estimators}
    second = {key: choose(PRUNERS, key, kind="pruner").label for key in pruners}
    return [
        Method(f"{first[estimator]} + {label}" if len(first) > 1 else label, estimator, pruner)
        for estimator in first
        for pruner, label in second.items()
    ]


def _level(alpha: float | None) -> float | None:
    if alpha is not None and not 0 < alpha < 1:
        raise InputError(f"Each α of a sweep must lie between 0 and 1, but one is {alpha:g}.")
    return alpha


def _simulation(settings: dict[str, Any], limited: bool) -> dict[str, Any]:
    """The arguments of `simulate`, checked now so that no worker has to refuse them."""
    variables, rows = settings["variables"], settings["rows"]
    if not (float(variables).is_integer() and float(rows).is_integer()):
        raise InputError(f"Variables and rows must be whole numbers, not {variables} and {rows}.")
    most_cells = MOST_CELLS if limited else MAX_CELLS
    if limited and variables > MOST_VARIABLES:
        raise InputError(
            f"A sweep here can have up to {MOST_VARIABLES} variables, and this one has "
            f"{variables:,.0f}. Choose fewer, or run it from Python."
        )
    if rows < 10 or variables * rows > most_cells:
        raise InputError(
            f"A table needs at least 10 rows and at most {most_cells:,} cells, but one has "
            f"{rows:,.0f} rows of {variables:,.0f} variables. Change one of the two."
        )
    arguments = {name: settings[name] for name in ("density", "noise", "generator")}
    arguments |= choose(BROKEN, settings["broken"], kind="broken assumption")
    simulate(int(variables), 10, **arguments)
    return arguments | {"variables": int(variables), "rows": int(rows)}
