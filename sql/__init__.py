"""The logic of the stages, as DuckDB SQL. Read through `importlib.resources`."""
