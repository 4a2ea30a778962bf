"""What all kinds of puzzle share: chance, geometry, records, pictures, the engine interface."""
