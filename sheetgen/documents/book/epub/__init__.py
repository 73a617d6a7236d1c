"""The parts of an e-book. outputs/epub.py puts them together."""
