"""A whole bank as one file: the backup, and the way from one database to another."""
