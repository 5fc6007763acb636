"""How a guess is scored: by tiles, by pegs, or by a user's table of replies."""
