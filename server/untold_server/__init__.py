"""The Untold Table server."""
