"""optree's own JSON: a problem, and a tree with its problem."""
