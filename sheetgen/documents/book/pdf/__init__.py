"""A book as a PDF."""
