"""The list of pages, and what happens before and after each of them."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

from pages._ui import assets, link, live, messages
from pages._ui.turns import TURNS

PAGES = {
    "explore": "Explore",
    "data": "Data",
    "steps": "Steps",
    "checks": "Checks",
    "effects": "Effects",
    "export": "Export",
    "time_series": "Time series",
    "experiments": "Experiments",
    "learn": "Learn",
}
_FOLDER = Path(__file__).parents[1]
_inside = ContextVar("inside_navigation", default=False)

# Visitors already run side by side, and BLAS threads that wait on each other slow them all.
threadpool_limits(1)


def run() -> None:
    """Show the navigation and the chosen page."""
    st.set_page_config("LiNGAM Explorer", assets.FOLDER / "icon.svg", layout="wide")
    pages = [
        st.Page(_FOLDER / f"{name}.py", title=title, url_path=name, default=name == "explore")
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    st.html(f"<style>{assets.text('app.css')}</style>")
    mark = _inside.set(True)
    try:
        with TURNS.taken(), live.filling(), link.following(), messages.input_errors(stop=False):
            page.run()
    finally:
        _inside.reset(mark)


def enter() -> None:
    """Every page's first line: on a deep link, Streamlit may run a page without `app.py`."""
    if not _inside.get():
        run()
        st.stop()
