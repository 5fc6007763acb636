"""Reading a tree in any format, and writing the formats that others publish."""
