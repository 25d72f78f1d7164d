"""Walls, doors, light and the party's sight. None of it counts on a map with `vision` off."""
