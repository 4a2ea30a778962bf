"""What all kinds of puzzle share: randomness, geometry, records, pictures, the engine interface."""
