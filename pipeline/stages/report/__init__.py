"""Growth analytics."""
