"""Ready-made characters: varied by chance, and shaped by one of the game's concepts."""
