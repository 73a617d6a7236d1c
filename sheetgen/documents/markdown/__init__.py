"""Markdown as people keep it, into a safe tree of HTML."""
