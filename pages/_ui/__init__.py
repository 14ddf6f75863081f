"""The Streamlit code that pages share. Only loose files in `pages/` become pages."""
