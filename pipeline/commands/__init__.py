"""The commands that `cli.py` assembles. They import the library late, so that --help is quick."""
