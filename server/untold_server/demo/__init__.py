"""A table of each game that is ready to play, with its maps and its bot."""
