"""Turns players' forms and spreadsheets into character files."""
