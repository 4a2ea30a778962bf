"""Banks are built and used while faults strike, and are then audited."""
