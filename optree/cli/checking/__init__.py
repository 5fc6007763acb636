"""The commands that check a tree or a certificate."""
