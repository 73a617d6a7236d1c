"""Makes new characters and NPCs, finishes those that a player has begun, and writes their files."""
