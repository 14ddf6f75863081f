"""LiNGAM Explorer. Start it with `lingam-explorer` or `streamlit run app.py`."""

from pages._ui import navigation

navigation.run()
