"""The commands that search for the best tree or the best guesses."""
