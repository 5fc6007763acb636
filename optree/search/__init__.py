"""Running a search: from a problem to tasks for the engine, and back to a tree."""
