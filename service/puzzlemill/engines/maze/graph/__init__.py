"""Mazes on any tiling, stored as graphs. The only tiling known here by name is `square`."""
