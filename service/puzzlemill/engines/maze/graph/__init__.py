"""Mazes on any tiling, stored as graphs. Nothing here knows a tiling by name."""
