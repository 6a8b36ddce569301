"""Looking inside a history, and comparing two."""
