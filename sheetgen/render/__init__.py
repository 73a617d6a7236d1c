"""Templates into pages."""
