"""The steps of making a character. Each file draws one kind of step, and has its actions."""
