"""Worked-out sheets and games into pages: `play` and `books` say what, `press` prints it."""
