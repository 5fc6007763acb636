"""From a user's file or DataFrame to a table: its cells, and what each column means."""
