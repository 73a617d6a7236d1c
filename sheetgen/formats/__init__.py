"""TOML, CSV and workbooks into located nodes. Knows no game."""
