"""Reads Markdown files into the one model of a book. Start at book.py.

    project.py (settings) -> outline.py (order) -> texts.py (trees) -> chapters.py -> links.py

What is the game master's is decided here, so a players' book holds none of it and no output has
anything to filter: book_folder.py keeps back files and passages, and edition.py the rest.
"""
