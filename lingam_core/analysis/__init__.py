"""What a graph is worth and what it implies: scores, checks, stability and effects."""
