"""Rules as a book and as a web site."""
