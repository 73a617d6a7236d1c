"""Reads one character or NPC from its table of keys."""
