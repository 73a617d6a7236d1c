"""The tables and pictures that a game's chapters ask for, such as `{{ difficulty_table() }}`."""
