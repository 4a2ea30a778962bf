"""Word lists: reading users' files, spelling words into cells, and the bundled lists."""
