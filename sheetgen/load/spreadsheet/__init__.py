"""Reads a spreadsheet's row as the keys that a TOML file would have."""
