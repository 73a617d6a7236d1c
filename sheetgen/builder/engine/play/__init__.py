"""A finished character in play: its sheet for a phone, and what happens to it in an evening."""
