"""What the search needs of a word game: its encoding, its legality and its greedy rules."""
