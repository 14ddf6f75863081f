"""The likelihood search, from DirectLiNGAM's order to its own."""

import lingam_core as lc
from lingam_core.estimators.search import SearchSteps
from lingam_core.figures.search_steps import SearchPictures
from lingam_core.model.messages import listed
from lingam_core.model.table import counted
from lingam_core.stats.order_search import TIE
from pages._ui.walks.direct import full_graph_step
from pages._ui.walks.stepper import PICTURE_HEIGHT, Step


def steps(fit: lc.Fit) -> list[Step]:
    record = fit.steps
    if not isinstance(record, SearchSteps):  # the knowledge left only one order
        return [full_graph_step(fit)]
    draw = SearchPictures(fit, PICTURE_HEIGHT)
    return [
        _start(fit, record, draw),
        Step(
            "Cost",
            r"\sum_i n\, H(r_i) + \text{price} \times \text{edges}",
            "A graph costs the entropy H of its residuals, which is minus their log-likelihood, "
            "plus a price for each edge. A residual has less entropy when it is narrow, and also "
            "when it is far from Gaussian, as it is when the directions are right.",
            lambda: {
                "The least Gaussian residual": draw.error_shape(),
                "Each variable, in the starting order": draw.savings(),
            },
        ),
        _slide(fit, record, draw),
        _shake(record, draw),
        _weak_edges(record, draw),
        full_graph_step(fit),
    ]


def _start(fit: lc.Fit, record: SearchSteps, draw: SearchPictures) -> Step:
    start = record.first.start
    far = f", without {counted(len(record.far), 'row')} far from the rest" * bool(len(record.far))
    return Step(
        "Start",
        r"\text{parents}(i) \subseteq \{\, j : j \text{ before } i \,\}",
        f"The search starts from DirectLiNGAM's order{far}: "
        f"{listed(fit.names[column] for column in start.order)}. Each variable takes as parents "
        f"the earlier ones that clearly help to predict it, which makes "
        f"{counted(int(start.adjacency.sum()), 'edge')}.",
        lambda: {"The best graph for the starting order": draw.graph(start)},
    )


def _slide(fit: lc.Fit, record: SearchSteps, draw: SearchPictures) -> Step:
    slide = draw.slide
    name = fit.names[slide.variable]
    moves = sum(one.change < 0 for one in record.first.slides)
    outcome = (
        f"Moving {name} saved most, {-slide.change:,.1f}, and it took {counted(moves, 'move')} "
        "before no slide helped."
        if moves
        else f"Here no slide helps: {name}, like all the others, is already in its best place."
    )
    return Step(
        "Slide",
        r"\text{place} = \arg\min_k \; \text{cost}(\text{order with } x_i \text{ at } k)",
        "Each variable in turn is slid along the whole order, with parents chosen again at each "
        f"step, and left where the cost is least. {outcome}",
        lambda: {
            f"{name} at every place": draw.places(),
            "After all the slides": draw.graph(
                record.first.climbed, since=record.first.start, lit=slide.variable
            ),
        },
    )


def _shake(record: SearchSteps, draw: SearchPictures) -> Step:
    first = record.first
    saved = first.climbed.cost - first.end.cost
    outcome = f"saved a further {saved:,.1f}" if saved > TIE else "found nothing better"
    return Step(
        "Shake",
        r"\text{keep the new order if its cost is no higher}",
        "Some better orders need several moves at once. So one variable and its parents are "
        f"turned back to front, and the slides start again: {counted(len(first.shakes), 'shake')} "
        f"{outcome}.",
        lambda: {
            "The course of the search": draw.course(),
            "After the shakes": draw.graph(first.end, since=first.climbed),
        },
    )


def _weak_edges(record: SearchSteps, draw: SearchPictures) -> Step:
    back = len(record.far) - len(record.strays)
    return Step(
        "Weak edges",
        r"y_i = \hat x_i + \psi(r_i) \,/\, \overline{\psi'}, \quad \psi = -f'/f",
        "Tests that use each error's density f see weaker edges than least squares, and see them "
        "best in the right direction. The clear edges now stay as they are, while the rest of the "
        "order is searched again with those tests.",
        lambda: {
            f"By least squares, with {counted(back, 'far row')} back in"
            if back
            else "By least squares": draw.graph(record.last.end),
            "With the efficient tests": draw.graph(record.weak.end, since=record.last.end),
        },
    )
