"""Writing puzzles out of a bank, one module for each format."""
