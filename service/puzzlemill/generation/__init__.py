"""Making, checking and replaying records, with no database: pure functions of a recipe."""
