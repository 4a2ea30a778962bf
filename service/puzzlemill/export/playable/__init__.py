"""Puzzles that play with no server: the play page's own modules, packed with what they show."""
