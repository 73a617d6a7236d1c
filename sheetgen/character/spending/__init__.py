"""How a new character's ratings, picks and things are paid for."""
