"""The stages. Each takes a history and orders the SQL that does the work."""
