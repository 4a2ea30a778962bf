"""The Python interface. Import its names from `puzzlemill` itself."""
