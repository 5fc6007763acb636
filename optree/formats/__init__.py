"""Trees in files: our own format, and the ones that others publish."""
