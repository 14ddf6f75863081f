"""The parts of the Time series page."""
