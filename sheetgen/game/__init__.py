"""What a game is. These records are the format of game.toml (docs/games.md)."""
