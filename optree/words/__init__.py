"""Word games, peg games and users' own: a guess gets a reply, and wins if it is the answer."""
