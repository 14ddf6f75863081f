"""How results show themselves in a notebook: a heading, the caveats, and tables."""

from html import escape
from typing import ClassVar

import pandas as pd

MOST_ROWS, MOST_COLUMNS = 60, 20


class Displayed:
    """Shows the attributes that `_shown` names: each is a DataFrame, a sentence or several."""

    _shown: ClassVar[tuple[str, ...]] = ()

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{escape(repr(self).removeprefix('<').removesuffix('>'))}</b></p>"]
        parts += [f"<p>⚠ {escape(caveat.text)}</p>" for caveat in getattr(self, "caveats", ())]
        parts += [_html(getattr(self, name)) for name in self._shown]
        # Without these classes, a notebook reads the text between two dollar signs as TeX.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _html(value: object) -> str:
    if isinstance(value, pd.Series):
        value = value.to_frame()
    if isinstance(value, pd.DataFrame):
        return value.to_html(
            index=value.index.name is not None or not isinstance(value.index, pd.RangeIndex),
            float_format="{:.4g}".format,
            na_rep="",
            border=0,
            max_rows=MOST_ROWS,
            max_cols=MOST_COLUMNS,
            show_dimensions="truncate",
        )
    if isinstance(value, tuple | list):
        return "".join(map(_html, value))
    return f"<p>{escape(str(getattr(value, 'text', value)))}</p>"
