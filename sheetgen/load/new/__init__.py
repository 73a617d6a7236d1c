"""Writes new characters and NPCs."""
