"""Whole tables, in and out: export, import, backup and verification."""
