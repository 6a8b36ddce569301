"""What every stage stands on: the DuckDB workspace, histories, stores and safe outputs."""
