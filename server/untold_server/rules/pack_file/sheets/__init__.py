"""Packs as spreadsheets: a row is an entry, and the pack's own types say what a column can be."""
