"""Checking a tree by replaying it, with rules written apart from the solver's."""
