"""A book as a web site."""
