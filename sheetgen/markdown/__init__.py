"""Markdown's dialects into a safe tree."""
