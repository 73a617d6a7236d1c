"""Roots, confined reads, safe writes and pictures."""
