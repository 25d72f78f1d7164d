"""Trying a fight out, in a process of its own."""
