"""Turns Markdown, in its many dialects, into a tree of harmless HTML. Start at parser.py."""
