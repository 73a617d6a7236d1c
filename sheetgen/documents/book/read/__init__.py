"""Reads Markdown files into the one model of a book."""
