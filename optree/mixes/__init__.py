"""Strategies that play at random: a mix of trees, its file, its replay and the best mix."""
