"""A character: its creation problems, its worked-out stats, its advances, and random ones."""
