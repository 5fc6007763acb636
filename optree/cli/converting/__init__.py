"""The commands that turn a dictionary into a word list, and a tree into another format."""
