"""Problem packages for online judges: a package for each problem that the puzzles pose."""
