"""A scene in each format that people look at."""
