"""One model of a book, and a writer for each of its outputs."""
