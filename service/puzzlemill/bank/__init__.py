"""The bank: jobs and their puzzles in SQL."""
