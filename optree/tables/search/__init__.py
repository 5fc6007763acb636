"""What the search needs of a table: its encoding and its greedy rules."""
