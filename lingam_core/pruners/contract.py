"""What the table of pruners says about each one."""

from collections.abc import Callable
from dataclasses import dataclass

from lingam_core.model.evidence import Judge
from lingam_core.model.fit import Fit


@dataclass(frozen=True)
class Pruner:
    """A line of the table of pruners.

    `judge(fit)` must return at once, or raise InputError if the pruner cannot work on this fit;
    slow shared work belongs in its first call. Edges outside `fit.allowed` are dropped from its
    rulings, and required ones added.
    """

    label: str
    judge: Callable[..., Judge]  # (fit, **options)
    summary: str
    has_alpha: bool = True
    default_alpha: Callable[[Fit], float] = lambda fit: 0.05
    # A rough forecast of one level's time, so that the app can ask before a long run.
    seconds: Callable[..., float] = lambda fit: 0.0
    shares_levels: bool = False  # after the first level, the others take next to no time
    familywise: bool = False  # α is the chance of any false edge, not the level of one test
