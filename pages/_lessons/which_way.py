"""Regress both ways, and slide the noise."""

from lingam_core.demonstrations.direction import GAUSSIAN_STOP, TRUTH, both_ways
from lingam_core.figures.flipbook import direction_book
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import cache
from pages._ui.datasets import Dataset


def play(seed: int) -> Handover:
    results = cache.remember(("both ways", seed), lambda: both_ways(seed))
    book = cache.remember(("both ways book", seed), lambda: direction_book(results))
    shown = results[parts.flipbook(book, "tails", GAUSSIAN_STOP)]
    return Handover(
        lambda: Dataset(name=f"Lesson: {shown.noise} noise", frame=shown.frame, truth=TRUTH)
    )


LESSON = Lesson(
    title="Which way does the arrow point?",
    predict=Question(
        "Here x causes y. A regression fits equally well in both directions. Can its residuals "
        "give the true direction away?",
        ("Never", "Only if the noise is Gaussian", "Only if the noise is not Gaussian"),
        2,
        "In the true direction the residual is the noise itself, which has nothing to do with x: "
        "the band has the same width everywhere. The wrong way round, the residual is still "
        "uncorrelated with y, but its width changes with y. Only for Gaussian noise does that "
        "trace vanish. This is the whole idea of LiNGAM.",
    ),
    task="Drag the noise to both ends, and watch the width of the two bands.",
    formulas=r"""The truth is $y = x + e$, with $x$ and $e$ independent.

$$r_{y|x} = y - \frac{\operatorname{cov}(x,y)}{\operatorname{var}(x)}\,x = e, \qquad
r_{x|y} = \tfrac12 (x - e)$$

Two sums that share independent parts, such as $x + e$ and $x - e$, can be independent only if
those parts are Gaussian (the Darmois–Skitovich theorem). The lines are at ±2 standard
deviations.""",
    check=Question(
        "Regressing B on A leaves residuals that fan out as A grows. Regressing A on B leaves an "
        "even band. Which arrow does LiNGAM draw?",
        ("A → B", "B → A", "Neither"),
        1,
        "The residual is independent only when the predictor is the cause, and the even band came "
        "from predicting with B.",
    ),
    play=play,
)
