"""Rotate a whitened cloud by hand, then let FastICA do it."""

from lingam_core.demonstrations.rotation import turning
from lingam_core.figures.flipbook import rotation_book
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import cache


def play(seed: int) -> Handover:
    result = cache.remember(("turning", seed), lambda: turning(seed))
    parts.flipbook(cache.remember(("turning book", seed), lambda: rotation_book(result)), "angle")
    return parts.handover("Lesson: two mixed errors", result.simulation)


LESSON = Lesson(
    title="Be the ICA",
    predict=Question(
        "This cloud mixes two flat, independent errors. It has been whitened, so its axes are "
        "uncorrelated at every angle. At the angle that unmixes the errors, how will one axis "
        "look?",
        ("Most like a bell curve", "Least like a bell curve", "The same as at any other angle"),
        1,
        "Adding independent things makes the sum more bell-shaped. So an axis that mixes both "
        "errors is nearer to Gaussian, and an axis that holds just one is furthest from it. ICA "
        "looks for that peak of non-Gaussianity. FastICA gets there in a few iterations, and "
        "works in the same way with many variables.",
    ),
    task="Drag the angle to the peak. Then move away, and run FastICA.",
    formulas=r"""An axis $y$ with variance 1 scores

$$J(y) = \big(\,\overline{\log\cosh y} - 0.375\,\big)^2,$$

where 0.375 is the Gaussian's value. From a direction $w$ in the whitened cloud $z$, FastICA
jumps to

$$w \leftarrow \overline{z \tanh(w^\top z)} - \overline{\tanh'(w^\top z)}\; w.$$""",
    check=Question(
        "What would the score against angle look like if both errors were Gaussian?",
        ("Flat, apart from chance", "One sharp peak", "Upside down"),
        0,
        "A whitened Gaussian cloud is round, so every angle looks the same. ICA then has nothing "
        "to find, and LiNGAM cannot tell cause from effect.",
    ),
    play=play,
)
