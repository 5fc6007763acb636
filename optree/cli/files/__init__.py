"""The commands that list games, make word lists and convert trees."""
