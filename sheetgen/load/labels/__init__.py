"""The `[labels]` of sheetgen.toml, which rename what is printed."""
