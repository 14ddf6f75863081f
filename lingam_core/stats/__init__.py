"""Numerical kernels: arrays in, arrays out. Nothing here knows a column by name."""
