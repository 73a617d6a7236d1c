"""Reads and writes file formats: TOML, spreadsheets, PDF forms and links. It knows no game."""
