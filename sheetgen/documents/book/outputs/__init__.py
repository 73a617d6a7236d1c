"""A module for each further output of a book, named by its ending. Its `write(context, book)` gives
the file's bytes. `-o`, sheetgen.toml and `build` know of whatever is here."""
