"""Results in, plotly figures or SVG out. No statistics are computed here."""
