"""The generator `newspaper`: full grids that keep to the rules of a newspaper's editor."""
