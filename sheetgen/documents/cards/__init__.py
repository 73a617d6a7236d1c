"""Cards, and how they lie on the paper."""
