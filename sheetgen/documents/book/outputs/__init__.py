"""A module for each further output of a book, named after its files' ending.

Its `write(context, book)` returns the file's bytes. `-o`, sheetgen.toml and `build` know of
whatever is here.
"""
