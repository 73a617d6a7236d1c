"""Nodes into games, characters and settings, and back to TOML."""
