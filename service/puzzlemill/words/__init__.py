"""Word lists: reading them as people save them, and the bundled ones."""
