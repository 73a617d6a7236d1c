"""A block for each kind of frame. It knows how much room the frame needs, and how to fill it."""
