"""The games that come with optree, and their lists."""
