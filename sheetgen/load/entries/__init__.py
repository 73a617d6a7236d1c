"""Splits a file into its characters, NPCs and cards."""
