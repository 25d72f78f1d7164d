"""Answers to `ask`, which read a table and never change it."""
