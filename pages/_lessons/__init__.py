"""The course. A lesson is one file with a `LESSON`, and one line here."""

from pages._lessons import (
    arrow_of_time,
    be_the_ica,
    break_it,
    from_w,
    modelfit_against_pac,
    real_data,
    seeing_and_doing,
    which_way,
    why_prune,
)

_IN_ORDER = (
    seeing_and_doing,
    which_way,
    be_the_ica,
    from_w,
    why_prune,
    modelfit_against_pac,
    break_it,
    arrow_of_time,
    real_data,
)
LESSONS = {number: module.LESSON for number, module in enumerate(_IN_ORDER, start=1)}
