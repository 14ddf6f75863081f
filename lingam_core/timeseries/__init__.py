"""Time series: the correlogram, LiNGAM on sliding windows, and VAR-LiNGAM."""
