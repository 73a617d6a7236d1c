"""Reads game.toml into a Game."""
