"""Adventure files: written from a table, and loaded into another."""
