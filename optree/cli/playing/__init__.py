"""The commands for playing, in a terminal or in a page."""
