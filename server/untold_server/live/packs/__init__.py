"""Content that is loaded into a running table from a file."""
