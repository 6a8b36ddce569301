"""Histories from histories: by path, by episode, and from two."""
