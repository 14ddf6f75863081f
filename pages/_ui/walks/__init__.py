"""Walks through each method for the Steps page. An estimator's file has `steps(fit)`."""
