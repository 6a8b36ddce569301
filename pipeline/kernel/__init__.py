"""Driving the real Soar kernel, which the extra `epmill[soar]` installs."""
