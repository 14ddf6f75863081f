"""How often each single test rejects a true null: python -m benchmarks.levels"""

import networkx as nx
import numpy as np

import lingam_core as lc
from lingam_core.pruners.pac import PacTrace
from lingam_core.stats.arrays import FloatArray, reorder
from lingam_core.stats.misfit import Misfit
from lingam_core.stats.regression import regress
from lingam_core.stats.tails import chi2_p, normal_p, t_p

TESTS = ("corrected Wald", "Fisher z", "t", "T2", "Resampling", "OLSBOOT")
SIZES = ((5, 200), (5, 2000), (10, 1000), (10, 5000))


def null_p_values(variables: int, rows: int, trials: int) -> dict[str, FloatArray]:
    """P-values of absent edges, on generator 2006 with two parents and the true order."""
    tables = [_one_table(variables, rows, seed) for seed in range(trials)]
    return {test: np.hstack(found) for test, *found in zip(TESTS, *tables, strict=True)}


def _one_table(variables: int, rows: int, seed: int) -> tuple[FloatArray, ...]:
    simulation = lc.simulate(variables, rows, density=2, seed=seed)
    fit = lc.fit(simulation.frame, order=simulation.order)
    absent, order = fit.allowed & ~simulation.graph.adjacency, fit.sequence

    def of(pruner: str) -> FloatArray:
        ruling = lc.prune(fit, pruner).ruling
        return np.array([ruling.explain(*edge).p_value for edge in np.argwhere(absent)])

    misfit = Misfit(
        fit.sample.standardised[:, order], reorder(fit.coefficients, order), fit.error_sd[order]
    )
    t2 = chi2_p(misfit.t2(reorder(absent, order)), absent.sum())
    return of("wald"), *_pac_tests(fit, simulation.graph), t2, of("resampling"), of("olsboot")


def _pac_tests(fit: lc.Fit, truth: lc.Graph) -> tuple[FloatArray, FloatArray]:
    """PaC's two tests on absent edges, given sets that do separate their ends."""
    trace, n_rows = lc.prune(fit, "pac").ruling.trace, fit.sample.n_rows
    assert isinstance(trace, PacTrace)
    graph, fisher, t = truth.to_networkx(), [], []
    for effect, cause in np.argwhere(fit.allowed & ~truth.adjacency):
        blanket = {fit.names[column] for column in trace.blanket(effect, cause)}
        if nx.is_d_separator(graph, fit.names[cause], fit.names[effect], blanket):
            fisher.append(trace.fisher_z[effect, cause])
        candidates = np.append(np.flatnonzero(truth.adjacency[effect]), cause)
        statistic = regress(fit.sample.correlation, effect, candidates).t_statistics(n_rows)[-1]
        t.append(t_p(statistic, n_rows - candidates.size - 1))
    return normal_p(fisher), np.array(t)


def main() -> None:
    print(f"| variables × rows | α | {' | '.join(TESTS)} |\n|---|---|{'---|' * len(TESTS)}")
    for variables, rows in SIZES:
        p_values = null_p_values(variables, rows, trials=500)
        for alpha in (0.01, 0.05):
            rates = " | ".join(f"{np.mean(p_values[test] <= alpha):.1%}" for test in TESTS)
            print(f"| {variables} × {rows} | {alpha} | {rates} |")


if __name__ == "__main__":
    main()
