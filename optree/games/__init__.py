"""Games: their lists, and the rules that turn a guess and an answer into a reply."""
