"""What every game has: seats, talk, dice, characters, undo and the map."""
