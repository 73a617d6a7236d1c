"""Rules and values in words, in the reader's language."""
