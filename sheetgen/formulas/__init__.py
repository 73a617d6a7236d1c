"""Expressions, dice and their distributions."""
