"""Words and figures on the page. Text from the library or the user is always escaped here."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.figures.text import markdown_text
from pages._ui import glossary


@contextmanager
def input_errors(*, stop: bool = True) -> Iterator[None]:
    """Show an InputError as a message, and by default end the page. Bugs still raise."""
    try:
        yield
    except lc.InputError as error:
        st.error(markdown_text(str(error)), icon=":material/error:")
        if stop:
            st.stop()


def prose(markdown: str) -> None:
    """The app's own Markdown, with help on each glossary term. Escape any name put into it."""
    st.markdown(glossary.annotate(markdown), unsafe_allow_html=True)


def say(text: str) -> None:
    """Plain text that may hold users' names, with help on each glossary term."""
    prose(markdown_text(text))


def note(markdown: str) -> None:
    """Like `prose`, in small print."""
    st.caption(glossary.annotate(markdown), unsafe_allow_html=True)


def show_caveats(caveats: Iterable[lc.Caveat]) -> None:
    for caveat in dict.fromkeys(caveats):
        st.warning(markdown_text(caveat.text), icon=":material/warning:")


def chart(figure: Any, **options: Any) -> Any:
    """Show a plotly figure. `options` go to `st.plotly_chart`."""
    config = {
        "displaylogo": False,
        "modeBarButtonsToRemove": ["select2d", "lasso2d", "autoScale2d", "sendChartToCloud"],
    }
    return st.plotly_chart(figure, config=config, **options)
