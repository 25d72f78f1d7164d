"""What a pack's effects need in any game: areas, limits, triggers, prompts and what lasts.

How damage lands, and what a condition is, stay with each game.
"""
