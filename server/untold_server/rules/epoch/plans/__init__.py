"""Drafted Turns: keeping them, pricing them for each viewer, and playing them."""
