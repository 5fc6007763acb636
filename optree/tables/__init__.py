"""Tables: the answers are rows, the guesses are tests, and play ends when the target is known."""
