"""Playing games. The search is imported only when a position has to be solved."""
