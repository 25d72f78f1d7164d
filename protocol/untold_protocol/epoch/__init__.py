"""Untold Epoch: its pack, commands and views."""
