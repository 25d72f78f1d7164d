"""Scenes that are prepared once and set in one step, and adventures made of them."""
