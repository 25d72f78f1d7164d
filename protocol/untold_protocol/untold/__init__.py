"""Untold, the card game: its pack, commands and views."""
